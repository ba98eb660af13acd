"""The interactions of one run, and their way from `in_progress` to their end."""

from dataclasses import dataclass
from types import ModuleType

from tests.proof.service.meaning import Utterance, utterances
from tests.proof.service.stories import reply

BACKGROUND_POLLS = 2
TIMESTAMP = "2026-05-01T12:00:00Z"
USAGE = {"total_input_tokens": 11, "total_output_tokens": 23, "total_thought_tokens": 5, "total_tokens": 39}


@dataclass
class Interaction:
    id: str
    schema: ModuleType
    prompt: list[dict]
    conversation: list[Utterance]
    items: list[dict]
    polls_left: int
    cancelled: bool = False
    is_cut_short: bool = False

    @property
    def final_status(self):
        if self.is_cut_short:
            return "requires_continuation"
        return "requires_action" if any(item["type"] == "function_call" for item in self.items) else "completed"

    def body(self, *, with_prompt=False):
        prompt = self.prompt if with_prompt else []
        if self.cancelled:
            return self._head("cancelled") | self.schema.body([], prompt)
        if self.polls_left:
            return self._head("in_progress") | self.schema.body([], prompt)
        return self._head(self.final_status) | {"usage": USAGE} | self.schema.body(self.items, prompt)

    def poll(self):
        self.polls_left = max(self.polls_left - 1, 0)
        return self.body(with_prompt=True)

    def cancel(self):
        self.cancelled = True
        return self.body()

    def events(self):
        self.polls_left = 0
        yield {"event_type": self.schema.CREATED, "interaction": self._head("in_progress")}
        yield {"event_type": "interaction.status_update", "interaction_id": self.id, "status": "in_progress"}
        yield from self.schema.events(self.items)
        yield {"event_type": self.schema.COMPLETED, "interaction": self._head(self.final_status) | {"usage": USAGE}}

    def _head(self, status):
        token = {"continuation_token": "bW9yZQ=="} if status == "requires_continuation" else {}
        return {"id": self.id, "status": status, "created": TIMESTAMP, "updated": TIMESTAMP} | token


def create(request, schema, interactions):
    """Answer a request, and store the new interaction in `interactions` under its id."""
    said = conversation = utterances(request.get("input", []))
    if previous_id := request.get("previous_interaction_id"):
        previous = interactions[previous_id]
        conversation = [*previous.conversation, *utterances(previous.items, "model"), *said]
    interaction = Interaction(
        id=f"interaction-{len(interactions) + 1}",
        schema=schema,
        prompt=[utterance.item for utterance in said if utterance.speaker == "user"],
        conversation=conversation,
        items=reply(request, conversation),
        polls_left=BACKGROUND_POLLS if request.get("background") else 0,
        is_cut_short=request.get("model") == "long-winded" and "continuation_token" not in request,
    )
    interactions[interaction.id] = interaction
    return interaction
