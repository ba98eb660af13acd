"""Bodies that are parsed by the program's own pydantic models or zod schemas."""

from __future__ import annotations

import re

from flake8_interactions.flow import calls, classes, library, methods, streams
from flake8_interactions.flow.heap import ClassValue, Closure, Key, Unknown
from flake8_interactions.flow.registries import method
from flake8_interactions.flow.roles import BODY_ROLES, Api
from flake8_interactions.flow.values import SCHEMA, Arguments, Value

# What lets a model have other fields than the body that it is made from.
RESHAPING = re.compile(r"model_validator|root_validator|model_post_init|alias\s*=")
SCHEMA_MAKERS = frozenset({"model_json_schema", "json_schema", "schema", "toJSONSchema", "toJsonSchema"})
JSON_VALIDATORS = frozenset({"model_validate_json", "validate_json", "parse_raw"})


@method("parse", "parseAsync", "model_validate", "parse_obj", "validate_python")
def _checked(call: methods.Invocation) -> Value:
    bodies = tuple(atom for atom in call.arguments.at(0) if isinstance(atom, Api) and atom.role in BODY_ROLES)
    if not bodies:
        return library.call_unknown(call.frame, call.node, None, call.arguments)
    return _parsed_by(call, bodies)


@method(*SCHEMA_MAKERS)
def _schema(call: methods.Invocation) -> Value:
    return SCHEMA


@method(*JSON_VALIDATORS)
def _validate(call: methods.Invocation) -> Value:
    if call.node.keywords is not None and "partial" in call.node.keywords.text:
        return (call.frame.unknown(call.node),)
    parsed = streams.parse_json(call.frame, call.node, call.arguments.at(0))
    return _parsed_by(call, parsed) if any(isinstance(atom, Api) for atom in parsed) else parsed


def _parsed_by(call: methods.Invocation, bodies: Value) -> Value:
    """A body is still the body once a schema has checked it, unless the schema reshapes it."""
    frame, node = call.frame, call.node
    for schema in call.receiver:
        if isinstance(schema, Unknown):
            if schema.lead and schema.lead.loads and schema.lead.followed and not schema.lead.spent:
                return (frame.unknown(node),)  # It is about to be read.
            if schema.arguments and isinstance(schema.parent, Unknown) and schema.parent.label == "transform":
                return calls.call(frame, node, schema.arguments.at(0), Arguments((bodies,)))
        elif isinstance(schema, ClassValue):
            if any(owner.node and RESHAPING.search(owner.node.raw.text()) for owner in classes.lineage(schema)):
                return (schema.instance,)
            for body in bodies:
                if isinstance(body, Api):
                    frame.analysis.grow(body.subject.added.slot(Key.MODELS), (schema,))
    return bodies


def own_member(body: Api, name: str) -> Value:
    """The method or property of this name that the body's model has."""
    if body.role not in BODY_ROLES:
        return ()
    models = [model for model in body.subject.added.stored(Key.MODELS) if isinstance(model, ClassValue)]
    members = (atom for model in models for owner in classes.lineage(model) for atom in owner.stored(name))
    return tuple(member for member in members if isinstance(member, Closure))[:1]
