"""The objects in which a framework keeps an application's state, such as `app.state` or `context.bot_data`.

The framework hands them to each handler, so no value leads from the code that fills one to the code that reads it.
Within a project, all stand-ins of one such name are taken for the same object.
"""

from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import Instance, SharedState, Thing, Unknown
from flake8_interactions.flow.values import Value
from flake8_interactions.syntax import ir

# Each name, with the one that stands for all its spellings.
HOLDERS: dict[object, str] = {
    **{name: name for name in ("state", "locals", "extensions", "config", "session", "bot", "client", "entry")},
    **{name: name for name in ("bot_data", "chat_data", "user_data", "lifespan_context", "hass")},
    **dict.fromkeys(("app", "current_app", "fastify", "server"), "app"),
    **dict.fromkeys(("ctx", "context", "c"), "ctx"),
    **dict.fromkeys(("req", "request"), "request"),
}


def named(frame: Frame, name: str) -> SharedState:
    key = SharedState, frame.analysis.project.scope_of(frame.module.path), name
    state = (frame.analysis.interned.get(key) or frame.analysis.interned.setdefault(key, (SharedState(None),)))[0]
    assert isinstance(state, SharedState)
    return state


def _holder_name(owner: Unknown) -> str | None:
    """By the field that it was read from, or by the parameter or variable that first held it."""
    if owner.node is None:
        is_hass = owner.label == "data" and isinstance(owner.parent, Unknown) and _holder_name(owner.parent) == "hass"
        return "hass" if is_hass else HOLDERS.get(owner.label or owner.name)
    binding = owner.node if isinstance(owner.node, ir.Parameter) else owner.node.parent
    target = binding.target if isinstance(binding, (ir.Parameter, ir.Assign)) else None
    return HOLDERS.get(target.name) if isinstance(target, ir.Name) else None


def publish(frame: Frame, owner: Unknown, field: str, value: Value) -> None:
    """A test's stand-ins are its own."""
    if (name := _holder_name(owner)) and not frame.module.is_test:
        frame.store(named(frame, name), field, value)


def read(frame: Frame, owner: Unknown, field: str) -> Value:
    """Only what comes from a framework can be its state: a parameter or a field that nothing here sets, or a global."""
    name = _holder_name(owner)
    if name is None:
        return ()
    root: Thing = owner
    while isinstance(root, Unknown) and root.parent and not root.arguments:
        root = root.parent
    is_global = isinstance(root, Unknown) and root.name and not root.node
    is_handed_in = is_global or isinstance(root, Instance) or isinstance(root.node, ir.Parameter)
    return frame.read(named(frame, name).slot(field)) if is_handed_in else ()


def passed_object(frame: Frame, function: ir.Function) -> Value:
    """The first argument of a command with click's `@pass_obj`."""
    return frame.read(named(frame, "ctx").slot("obj")) if "pass_obj" in function.preamble else ()
