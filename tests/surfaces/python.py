"""Run under one Python SDK: print its surface as JSON."""

import collections.abc
import inspect
import json
import sys
import types
import typing
import warnings

import typing_extensions
from google import genai
from google.genai import interactions

TYPES = {}
CONTAINERS = (list, tuple, collections.abc.Iterable, collections.abc.Sequence, typing.Union, types.UnionType)


def ids(annotation):
    if hasattr(annotation, "__value__"):
        return ids(annotation.__value__)
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Literal, typing_extensions.Literal):
        return [f"={value}" for value in arguments if isinstance(value, str)]
    if origin in CONTAINERS:
        return [found for argument in arguments for found in ids(argument)]
    if origin in (typing.Annotated, typing_extensions.Required, typing_extensions.NotRequired):
        return ids(arguments[0])
    if not (hasattr(annotation, "model_fields") or typing_extensions.is_typeddict(annotation)):
        return [getattr(annotation, "__name__", "")]
    name = f"{annotation.__module__}.{annotation.__qualname__}"
    if name not in TYPES:
        TYPES[name] = {}
        TYPES[name] |= {field: ids(value) for field, value in fields(annotation).items()}
    return [name]


def fields(record):
    if typing_extensions.is_typeddict(record):
        return typing_extensions.get_type_hints(record)
    record.model_rebuild()
    return {field.alias or name: field.annotation for name, field in record.model_fields.items()}


def resource():
    client = genai.Client(api_key="not-a-key")
    methods = {name: getattr(client.interactions, name) for name in dir(client.interactions) if name[0] != "_"}
    for name, method in methods.items():
        parameters = inspect.signature(method).parameters if inspect.ismethod(method) else {}
        TYPES[f"interactions.{name}"] = {parameter: [] for parameter in parameters}
    TYPES["interactions"] = {name: [f"interactions.{name}"] for name in methods}
    # From 2.9 `create` takes `**body`, and checks it against the fields of the request.
    create = TYPES["interactions.create"]
    for request in ids(interactions.InteractionCreateParams) if "body" in create else ():
        create |= {field: [] for field in TYPES[request]}
    return ["interactions"]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    public = sorted({*dir(interactions), *getattr(interactions, "_DEPRECATED_NAMES", ())})
    names = {name: ids(getattr(interactions, name)) for name in public if name[0] != "_"}
    json.dump({"names": names | {"interactions": resource()}, "types": TYPES}, sys.stdout)
