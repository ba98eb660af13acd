"""A larger run than the tests make. It prints each program whose safe fix is wrong, and then exits with 1."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.proof.generator.trial import GRAMMARS, tried

parser = ArgumentParser(prog="python -m tests.proof.generator", description=__doc__)
parser.add_argument("suffixes", nargs="*", default=list(GRAMMARS), metavar="SUFFIX", help=" ".join(GRAMMARS))
parser.add_argument("--count", type=int, default=1000, help="programs in each language")
parser.add_argument("--seed", type=int, default=1)
arguments = parser.parse_args()
has_failed = False
for suffix in arguments.suffixes:
    with TemporaryDirectory() as folder:
        cases = tried(suffix, arguments.count, arguments.seed, Path(folder))
    wrong, left = [case for case in cases if case.faults], [case for case in cases if case.is_left]
    print(*wrong, f"{suffix}: {len(cases)} programs, {len(left)} left with a finding, {len(wrong)} wrong", sep="\n")
    has_failed |= bool(wrong)
raise SystemExit(has_failed)
