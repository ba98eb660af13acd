"""A reply in the legacy schema."""

from tests.proof.service.deltas import deltas, opening

CREATED = "interaction.start"
COMPLETED = "interaction.complete"


def body(items, prompt):
    """The legacy service never repeated the prompt."""
    return {"role": "model", "outputs": items} if items else {"role": "model"}


def events(items):
    for index, item in enumerate(items):
        yield {"event_type": "content.start", "index": index, "content": opening(item)}
        for delta in deltas(item):
            yield {"event_type": "content.delta", "index": index, "delta": delta}
        yield {"event_type": "content.stop", "index": index}
