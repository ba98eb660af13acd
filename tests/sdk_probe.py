"""Run under one era's Python SDK: read facts as JSON, and print for each whether the SDK declares it."""

import importlib
import json
import pkgutil
import sys
import types
import typing


def alternatives(annotation):
    """Look through aliases, unions, `Annotated` and lists."""
    if hasattr(annotation, "__value__"):
        return alternatives(annotation.__value__)
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Annotated, list):
        return alternatives(arguments[0])
    if origin in (typing.Union, types.UnionType):
        return [member for argument in arguments for member in alternatives(argument)]
    return [annotation]


def field_types(model, name):
    if not hasattr(model, "model_fields"):
        return []
    model.model_rebuild()  # The SDKs put off resolving their annotations.
    # The current SDK's attribute is its alias, where the two differ.
    return [
        member
        for key, field in model.model_fields.items()
        if name in (key, field.alias)
        for member in alternatives(field.annotation)
    ]


def is_declared(module, name, fields, value):
    try:
        found = alternatives(pkgutil.resolve_name(f"{module}:{name}") if name else importlib.import_module(module))
    except (ImportError, AttributeError):
        return False
    for field in fields:
        found = [member for model in found for member in field_types(model, field)]
    return bool(found) if value is None else any(value in typing.get_args(literal) for literal in found)


if __name__ == "__main__":
    json.dump([is_declared(**fact) for fact in json.load(sys.stdin)], sys.stdout)
