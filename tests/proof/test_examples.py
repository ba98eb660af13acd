"""The worked examples that the command prints run on the current SDKs."""

from pathlib import Path

import pytest

import flake8_interactions
from tests.proof.running import Outcome, run
from tests.sdks import Era

EXAMPLES = Path(flake8_interactions.__file__).parent / "pages" / "examples"
OUTPUTS = {
    "streamed_tool_calls": "get_weather-0 get_weather Paris\nget_weather-1 get_weather Zürich\n",
    "streamed_json": "user: Summarize the plot of Hamlet.\n",
    "polling": "Heard <user: Name a river.>\n",
    "rate_limit": "Heard <user: Name a river.>\n",
}


@pytest.mark.parametrize("suffix", [".py", ".mjs"])
@pytest.mark.parametrize("name", OUTPUTS)
def test_example_prints_the_reply(name, suffix):
    outcome = run(EXAMPLES / f"{name}{suffix}", Era.CURRENT)
    assert outcome == Outcome(OUTPUTS[name]), outcome.errors
