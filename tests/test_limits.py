"""The manual lists every limit, with the value that the product has."""

import re
from pathlib import Path

from flake8_interactions import limits

MANUAL = Path(__file__).parent.parent / "docs" / "configuration.md"
ROW = re.compile(r"\| ([\d,]+)( MB)? \| `(\w+)` \|")
LIMITS = {name: value for name, value in vars(limits).items() if name.isupper() and name != "MEGABYTE"}


def test_the_manual_lists_every_limit():
    section = MANUAL.read_text(encoding="utf-8").partition("\n## Limits\n")[2].partition("\n## ")[0]
    rows = ROW.findall(section)
    listed = {name: int(number.replace(",", "")) * (limits.MEGABYTE if unit else 1) for number, unit, name in rows}
    assert listed == LIMITS


def test_every_limit_is_used():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(limits.__file__).parent.rglob("*.py"))
    assert LIMITS.keys() - set(re.findall(r"\blimits\.(\w+)", code)) == set()
