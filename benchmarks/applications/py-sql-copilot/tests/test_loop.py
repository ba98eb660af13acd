from types import SimpleNamespace as NS
from unittest.mock import Mock

from copilot.loop import Copilot


def ev(event_type, **kw):
    return NS(event_type=event_type, **kw)


def test_split_arguments_are_joined():
    client = Mock()
    client.interactions.create.side_effect = [
        iter([
            ev("interaction.created", interaction=NS(id="1")),
            ev("step.start", index=0, step=NS(type="function_call", id="c", name="run_sql", arguments={})),
            ev("step.delta", index=0, delta=NS(type="arguments_delta", arguments='{"sql": "sel')),
            ev("step.delta", index=0, delta=NS(type="arguments_delta", arguments='ect 1"}')),
            ev("step.stop", index=0),
        ]),
        iter([ev("step.delta", index=0, delta=NS(type="text", text="One."))]),
    ]
    bot = Copilot(client, lambda sql: [(1,)])
    assert bot.ask("?") == "One."
    assert bot.outputs == [[(1,)]]
