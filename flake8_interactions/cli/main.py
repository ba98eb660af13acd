"""Parses the command line, and runs a subcommand. Each is imported only when it is asked for."""

import argparse
import contextlib
import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any

from flake8_interactions import __version__
from flake8_interactions.cli.formats import FORMATS
from flake8_interactions.cli.terminal import printable
from flake8_interactions.findings import UsageError

PROGRAM = "flake8-interactions"
EXIT_UNUSABLE = 2
EXIT_INTERRUPTED = 130
EXIT_PIPE_CLOSED = 141
HELP_WIDTH = 100


class Parser(argparse.ArgumentParser):
    """With no width, argparse imports shutil and three compressors to ask the terminal, on every run."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=HELP_WIDTH), **options)


def launch() -> int:
    """`main`, in a process of its own. Nearly all that a check makes lives to its end, so collecting is in vain."""
    if sys.argv[1:2] == ["check"]:
        gc.disable()
    status = main()
    gc.freeze()  # Python collects once more on its way out.
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        options = _parse([*(sys.argv[1:] if arguments is None else arguments)])
        status: int = import_module(f"flake8_interactions.cli.{options.command}").run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _stop(EXIT_INTERRUPTED, "interrupted")
    except BrokenPipeError:
        return _stop(EXIT_PIPE_CLOSED)
    except (UsageError, OSError) as error:
        return _stop(EXIT_UNUSABLE, f"error: {error}")
    except Exception as error:  # Python would exit with 1, which means findings.
        return _stop(EXIT_UNUSABLE, f"internal error: {error!r}")
    return status


def _prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # It was closed when we were started.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _stop(status: int, message: str | None = None) -> int:
    if message:
        with contextlib.suppress(OSError):
            print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes once more on its way out.
    return status


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser, check = _parsers()
    options, rest = parser.parse_known_args(arguments)
    if rest and arguments[0] == "check":  # Only a parser without subcommands takes paths on both sides of a flag.
        return check.parse_intermixed_args(arguments[1:], argparse.Namespace(command="check"))
    return parser.parse_args(arguments) if rest else options


def _parsers() -> tuple[argparse.ArgumentParser, argparse.ArgumentParser]:
    """That of the whole command line, and that of `check`."""
    parser = Parser(
        prog=PROGRAM, description="Find and fix broken uses of the Gemini Interactions API, such as its removed schema."
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    check = commands.add_parser("check", help="report, and optionally fix, what must change", allow_abbrev=False)
    _add_check_options(check)
    rule = commands.add_parser("rule", help="print a rule's page, or list the rules").add_mutually_exclusive_group()
    rule.add_argument("code", nargs="?", metavar="CODE")
    rule.add_argument("--all", action="store_true", help="print the page of every rule")
    pack = commands.add_parser("pack", help="write the ast-grep rule pack into a folder")
    pack.add_argument("folder", metavar="DIR")
    server = commands.add_parser("server", help="run the language server on standard input and output")
    server.add_argument("--stdio", action="store_true", help="accepted because many clients pass it")
    return parser, check


def _add_check_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders (default: .), or - for standard input")
    add("--stdin-filename", metavar="NAME", help="the path, and so the language, of what is on standard input")
    add("--select", action="append", metavar="CODES", help="report only these comma-separated codes or prefixes")
    add("--ignore", action="append", metavar="CODES", help="do not report these")
    add("--strict", action="store_true", help="also report the GIA9 rules")
    add("--docs", action="store_true", help="also check the code blocks of Markdown files")
    add("--exclude", action="append", metavar="GLOB", help="skip matching files and folders")
    add("--force-exclude", action="store_true", help="skip excluded files even if they are named")
    add("--fix", action="store_true", help="apply the safe fixes")
    add("--fix-only", action="store_true", help="apply them, report nothing that is left, and exit with 0")
    add("--show-fixes", action="store_true", help="list what was fixed, by file and code")
    add("--unsafe-fixes", action="store_true", help="include the fixes that need a review")
    add("--diff", action="store_true", help="print the fixes as a diff, and change nothing")
    add("--add-noqa", action="store_true", help="add a noqa comment to each line that has a finding")
    add("--show-files", action="store_true", help="list the files that would be checked, and stop")
    add("--quiet", "-q", action="store_true", help="print the findings, but no summary or progress")
    add("--output-format", choices=FORMATS, default="full", help="default: full")
    add("--statistics", action="store_true", help="count the findings by symptom and code, and mark what is fixable")
    add("--exit-zero", action="store_true", help="exit with 0 even if there are findings")
    add("--jobs", "-j", type=_positive, metavar="N", help="the most processes to use (default: one for each core)")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return int(text)
