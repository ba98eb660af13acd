"""The service is strict enough to fail a wrong fix."""

import pytest

from tests.proof.service.meaning import text_format, utterances
from tests.proof.service.refusals import refusal
from tests.proof.service.stories import IMAGE, THOUGHT

TEXT = {"type": "text", "text": "Hello"}
QUESTION = {"type": "user_input", "content": [TEXT]}
ANSWER = {"type": "model_output", "content": [TEXT]}
RESULT = {"type": "function_result", "call_id": "call-1", "result": "sunny"}
SCHEMA = {"type": "object"}


@pytest.mark.parametrize("value", ["Hello", TEXT, [TEXT, IMAGE], [RESULT], [QUESTION, THOUGHT, ANSWER, RESULT]])
def test_valid_input_is_accepted(value):
    assert refusal({"input": value}) is None


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ([{"role": "user", "content": "Hello"}], "turns"),
        ([QUESTION, {"role": "model", "content": [TEXT]}], "turns"),
        ([QUESTION, TEXT], "mixed"),
        ([RESULT, TEXT], "mixed"),
        ([QUESTION, [ANSWER]], "not an object"),
        (QUESTION, "outside a list"),
        ([{"type": "user_input", "content": "Hello"}], "not a list"),
        ([{"type": "model_output", "content": [THOUGHT]}], "other than content"),
    ],
)
def test_invalid_input_is_refused(value, reason):
    assert reason in refusal({"input": value})


def test_response_mime_type_is_refused():
    assert "response_mime_type" in refusal({"input": "Hello", "response_mime_type": "application/json"})


def test_turns_mean_what_their_steps_mean():
    turns = [{"role": "user", "content": "Hello"}, {"role": "model", "content": [THOUGHT, TEXT]}]
    assert utterances(turns) == utterances([QUESTION, THOUGHT, ANSWER])
    assert utterances(turns) != utterances([QUESTION, ANSWER])
    assert utterances(turns) != utterances([QUESTION, THOUGHT, QUESTION])


def test_a_format_means_the_same_once_it_is_wrapped():
    meant = text_format({"response_mime_type": "application/json", "response_format": SCHEMA})
    entry = {"type": "text", "mime_type": "application/json"}
    assert text_format({"response_format": entry | {"schema": SCHEMA}}) == meant
    assert text_format({"response_format": entry}) != meant
