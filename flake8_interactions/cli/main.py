"""Parses the command line, and runs a subcommand. Each is imported only when it is asked for."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from flake8_interactions import __version__
from flake8_interactions.cli.formats import FORMATS
from flake8_interactions.cli.terminal import printable
from flake8_interactions.findings import UsageError

PROGRAM = "flake8-interactions"
EXIT_UNUSABLE = 2
EXIT_INTERRUPTED = 130
EXIT_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = _parser().parse_args(arguments)
        status: int = import_module(f"flake8_interactions.cli.{options.command}").run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(f"{PROGRAM}: interrupted", file=sys.stderr)
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more on its way out.
        return EXIT_PIPE_CLOSED
    except (UsageError, OSError) as error:
        print(f"{PROGRAM}: error: {printable(str(error))}", file=sys.stderr)
        return EXIT_UNUSABLE
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        PROGRAM, description="Find and fix code written for the removed schema of the Gemini Interactions API."
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    _add_check_options(
        commands.add_parser("check", help="report, and optionally fix, what must change", allow_abbrev=False)
    )
    commands.add_parser("rule", help="print a rule's page, or list the rules").add_argument(
        "code", nargs="?", metavar="CODE"
    )
    pack = commands.add_parser("pack", help="write the ast-grep rule pack into a folder")
    pack.add_argument("folder", metavar="DIR")
    server = commands.add_parser("server", help="run the language server on standard input and output")
    server.add_argument("--stdio", action="store_true", help="accepted because many clients pass it")
    return parser


def _add_check_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders (default: .), or - for standard input")
    add("--stdin-filename", metavar="NAME", help="the path, and so the language, of what is on standard input")
    add("--select", action="append", metavar="CODES", help="report only these comma-separated codes or prefixes")
    add("--ignore", action="append", metavar="CODES", help="do not report these")
    add("--strict", action="store_true", default=None, help="also report GIA901 to GIA904")
    add("--docs", action="store_true", default=None, help="also check the code blocks of Markdown files")
    add("--exclude", action="append", metavar="GLOB", help="skip matching files and folders")
    add("--fix", action="store_true", help="apply the safe fixes")
    add("--unsafe-fixes", action="store_true", default=None, help="include the fixes that need a review")
    add("--diff", action="store_true", help="print the fixes as a diff, and change nothing")
    add("--output-format", choices=FORMATS, default="full", help="default: full")
    add("--statistics", action="store_true", help="count the findings by symptom and code")
    add("--exit-zero", action="store_true", help="exit with 0 even if there are findings")
    add("--jobs", "-j", type=_positive, metavar="N", help="the most processes to use (default: one for each core)")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return int(text)
