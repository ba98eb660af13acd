"""Whatever an older SDK declares of the Interactions API and the newest lacks is in a rule's table, or is excused here.

To see what a new release takes away: NEWEST_SDK=3.13.0 pytest tests/test_sdk_losses.py
"""

import json
import os
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from flake8_interactions import schema
from flake8_interactions.flow.questions import type_names
from flake8_interactions.rules.fields import TOOL_DELTAS
from tests import sdks
from tests.sdks import Era
from tests.surfaces import typescript
from tests.surfaces.losses import losses

OLDEST = {"python": "1.55.0", "typescript": "1.33.0"}  # The first with the API.
NEWEST = os.environ.get("NEWEST_SDK") or Era.CURRENT


def one_of(names):
    return f"(?:{'|'.join(map(re.escape, sorted(names)))})"


def items_of(types):
    """The class of each of these types of item, or its delta."""
    classes = one_of(schema.MOVED_TYPES[name] for name in types)
    return rf"(?:{classes}Content(?:Param)?|ContentDelta\.delta\[{one_of(types)}\])"


OF_EVENT = r"Interaction\w*Event\.interaction"
OF_ANY_INTERACTION = f"(?:Interaction|{OF_EVENT})"
REPORTED = {
    "GIA101": [rf"{OF_ANY_INTERACTION}\.outputs"],
    "GIA103, GIA404 and GIA501": [rf"(?:Content(?:Param)?|Turn(?:Param)?\.content)\[{one_of(schema.MOVED_TYPES)}\]"],
    "GIA105": [
        *(rf"{items_of(types)}\.{field}(?:\.\w+)?" for field, types in schema.LOST_STEP_FIELDS.items()),
        rf"ContentDelta\.delta\[{one_of(TOOL_DELTAS)}\]\.{one_of(schema.START_ONLY_FIELDS)}",
        r"ContentDelta\.delta\[text\]\.annotations",
        rf"GoogleSearchResult(?:Param)?\.{one_of(schema.REMOVED_SEARCH_FIELDS)}",
        rf"Usage(?:Param)?\.{one_of(schema.RENAMED_FIELDS)}",
        rf"{OF_ANY_INTERACTION}\.(?:role|{one_of(schema.TIMESTAMP_FIELDS)}: datetime)",
        rf"{OF_EVENT}\.{one_of(schema.LOST_EVENT_FIELDS)}",
        r"interactions\.(?:get|cancel|delete)\.extra_body",
    ],
    "GIA201": [rf"\w+\.event_type={one_of(schema.RENAMED_EVENTS)}", rf"\w+\[{one_of(schema.RENAMED_EVENTS)}\]"],
    "GIA203": [r"ContentStart\.content"],
    "GIA204": [rf"ContentDelta\.delta\[{one_of(schema.RENAMED_DELTAS)}\].*"],
    "GIA402": [r"Turn(?:Param)?\.role"],
    # A nested type goes with the name in front of it.
    "GIA501": [rf"{one_of(type_names.RENAMED | type_names.DROPPED)}(?:\.[A-Z]\w*)*", type_names.TYPE_MODULE.pattern],
}
EXCUSED = {
    r"Webhook\w+Params\.\w+": "Webhooks are another resource, whose types only shared the module.",
    r"(?:InteractionCreateParams|Create\w+Params\w+)\.api_version": "Only the type lost it. `create` still takes it.",
    r"Interaction\.object": "It was always the string `interaction`, so a program had no reason to read it.",
    r".*\.result\.items": "A result may still be any object, so one with `items` is sent and comes back as it was.",
    r".*\[computer_use\]\.excludedPredefinedFunctions": "Not reported: no rule looks at the settings of one tool.",
}
PATTERNS = [*(pattern for patterns in REPORTED.values() for pattern in patterns), *EXCUSED]


@cache
def surface(language, version):
    if language == "typescript":
        return typescript.surface((sdks.node_sdk(version) / "@google/genai/dist/genai.d.ts").read_text("utf-8"))
    command = [*sdks.python_command(version), "-P", Path(__file__).parent / "surfaces" / "python.py"]
    return json.loads(subprocess.check_output(command))


def lost_in(language):
    successors = type_names.RENAMED | schema.RENAMED_EVENTS | schema.RENAMED_DELTAS
    olds = [surface(language, version) for version in (OLDEST[language], *Era)]
    return sorted({loss for old in olds for loss in losses(old, surface(language, NEWEST), successors)})


@pytest.mark.parametrize("language", OLDEST)
def test_every_loss_is_reported_or_excused(language):
    unexplained = [loss for loss in lost_in(language) if not any(re.fullmatch(known, loss) for known in PATTERNS)]
    assert not unexplained, "Add each to a table of schema.py, or excuse it:\n" + "\n".join(unexplained)


def test_every_pattern_stands_for_a_loss():
    """This also shows that the comparison sees each kind of loss."""
    lost = [loss for language in OLDEST for loss in lost_in(language)]
    assert [known for known in PATTERNS if not any(re.fullmatch(known, loss) for loss in lost)] == []


@pytest.mark.parametrize(
    ("language", "renamed", "dropped"),
    [
        ("python", type_names.RENAMED, schema.DROPPED_PYTHON_TYPES),
        ("typescript", type_names.RENAMED_IN_SCRIPTS, schema.DROPPED_SCRIPT_TYPES),
    ],
)
def test_the_newest_has_every_successor_and_no_name_that_is_reported(language, renamed, dropped):
    names = surface(language, NEWEST)["names"].keys()
    assert set(renamed.values()) - names == set()
    assert [name for name in names if name in renamed | dropped or type_names.TYPE_MODULE.fullmatch(name)] == []


@pytest.mark.parametrize(
    ("version", "has_package"), [("2.8.0", True), ("2.9.0", False), ("2.33.0", False), ("2.34.0", True)]
)
def test_which_python_releases_have_the_private_package(version, has_package):
    assert (sdks.python_sdk(version) / "google" / "genai" / "_interactions").is_dir() == has_package
