"""Fixes that move a request's settings into `response_format`."""

from collections import defaultdict

from flake8_interactions import schema
from flake8_interactions.fixes.patches import Patch, expect, fixing, present, require
from flake8_interactions.fixes.uses import destinations
from flake8_interactions.flow.facts import Facts, Send
from flake8_interactions.flow.questions.requests import image_configs, settings, with_sources
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.values import Plain, Shape, Write, has_shape, objects, strings, value_of
from flake8_interactions.syntax import ir

FORMAT = "response_format"


def _written(write: Write) -> tuple[ir.Node, ir.Node, ir.Node]:
    """The entry or assignment, its key and its value."""
    node, key = write.node, present(write.key)
    require(isinstance(node, ir.Entry | ir.Assign) and node.contains(key))
    return node, key, present(write.value_node)


def _may_widen(node: ir.Node) -> bool:
    """Whether the setting stands outside a call's argument, where TypeScript has no type to fit it to."""
    return not (node.parent and isinstance(node.parent.parent, ir.Call))


def _remove(patch: Patch, node: ir.Node) -> None:
    if isinstance(node, ir.Entry):
        patch.remove(node)
    else:
        require(isinstance(node.parent, ir.Block) and len(node.parent.items) > 1)
        patch.remove(node.statement)


def _wrap_schema(patch: Patch, write: Write, mime_type: str) -> None:
    node, _, value = _written(write)
    style = patch.style(node)
    pairs = style.pair("type", style.tag("text", _may_widen(node))), style.pair("mime_type", mime_type)
    patch.wrap_last(value, "schema", pairs)


def _become_format(patch: Patch, write: Write, text: str) -> None:
    node, key, value = _written(write)
    if key.start == value.start:
        patch.replace(node, f"{FORMAT}: {text}")
    else:
        patch.rename(key, FORMAT)
        patch.replace(value, text)


@fixing("Move the MIME type into `response_format`")
def move_mime_type(patch: Patch, facts: Facts, send: Send, write: Write) -> None:
    node, _, value = _written(write)
    style = patch.style(node)
    formats, types = settings(facts, send, FORMAT), strings(value_of(write))
    require(not types or set(types) <= schema.TEXT_MIME_TYPES, "the MIME type is not one of text", value)
    require(len(facts.once(_formats_beside)[node]) == 1, "requests with different formats share the setting", node)
    patch.needs_sdk = send.origin.evidence is not Evidence.REQUEST
    patch.doubt(len(types) != len(value_of(write)), "the MIME type is not known", value)
    patch.doubt(not _is_known(send), "a part of the request comes from, or goes to, code that is not seen", send.node)
    for other in *settings(facts, send, "response_modalities"), *image_configs(facts, send):
        patch.doubt(why="the request has another setting for the format", at=other.node)
    patch.doubt(
        Plain.NONE in write.owner.stored(FORMAT),
        "another caller gives no schema",
        next((other.node for other in formats), None),
    )
    for reader in *write.owner.readers(FORMAT), *write.owner.readers("response_mime_type"):
        patch.doubt(why="other code reads the setting", at=reader)
    for use in destinations(facts, write.owner.node) if write.owner.node else ():
        patch.doubt(use.parent and isinstance(use.parent.parent, ir.Delete), "other code deletes a setting", use)
    if all(_may_replace(other.node, node) for other in formats):
        for other in formats:
            _merge_into(patch, other, value)
        formats = []
    beside = [other for other in formats if _runs_with(other.node, node)]
    require(
        len(beside) == len(formats)
        or (len(beside) == 1 and len(formats) == len(settings(facts, send, "response_mime_type")))
    )
    if not beside:
        _become_format(
            patch,
            write,
            style.record(style.pair("type", style.tag("text", _may_widen(node))), style.pair("mime_type", value.text)),
        )
        return
    require(len(beside) == 1)
    _merge_into(patch, beside[0], value)
    _remove(patch, node)


def _formats_beside(facts: Facts) -> dict[ir.Node, set[frozenset[ir.Node]]]:
    """For each `response_mime_type`, the formats of each request that it is part of. One rewrite must suit them all."""
    found = defaultdict(set)
    for send in facts.sends:
        for write in settings(facts, send, "response_mime_type"):
            found[write.node].add(frozenset(other.node for other in settings(facts, send, FORMAT)))
    return found


def _may_replace(other: ir.Node, node: ir.Node) -> bool:
    """`other` is an assignment that comes after `node`, if its branch runs at all."""
    is_in_branch = other.parent is not node.parent and present(node.parent).contains(other) and other.start > node.start
    return isinstance(other, ir.Assign) and (isinstance(node, ir.Entry) or is_in_branch)


def _runs_with(other: ir.Node, node: ir.Node) -> bool:
    """They are in one literal or one block, or `other` is in a literal that the block of `node` assigns."""
    holder = other.parent.parent if isinstance(other, ir.Entry) and other.parent else None
    return other.parent is node.parent or (isinstance(holder, ir.Assign) and holder.parent is node.parent)


def _merge_into(patch: Patch, write: Write, mime_type: ir.Node) -> None:
    require(not any(has_shape(value, Shape.LIST) for value in value_of(write)))
    entries = [
        a for a in objects(value_of(write), Shape.RECORD) if set(strings(a.stored("type"))) & schema.FORMAT_TYPES
    ]
    if entries:  # A half-migrated request has both.
        require(len(entries) == len(value_of(write)) and all(entry.stored("mime_type") for entry in entries))
        return
    # Only a literal means the same wherever it is copied to.
    holder = write.node.parent
    is_near = isinstance(holder, ir.Record) and holder is present(mime_type.parent).parent
    patch.doubt(Plain.NONE in value_of(write), "there may be no schema", write.node)
    patch.doubt(not (is_near or isinstance(mime_type, ir.Constant)), "the MIME type would be read elsewhere", mime_type)
    _wrap_schema(patch, write, mime_type.text)


def _is_known(send: Send) -> bool:
    """Whether we have seen all that goes into the request, and it goes nowhere else."""
    parts = with_sources(send.bodies)
    return not any(part.escapes() or part.shape is not Shape.RECORD for part in parts)


@fixing("Wrap the schema in a `text` entry")
def wrap_schema(patch: Patch, write: Write) -> None:
    require(not any(has_shape(value, Shape.LIST) for value in value_of(write)))
    patch.doubt(why="the service may enforce a wrapped schema differently")
    _wrap_schema(patch, write, patch.style(write.node).string("application/json"))


@fixing("Move the image's settings into `response_format`")
def move_image_config(patch: Patch, facts: Facts, send: Send, write: Write) -> None:
    node, _, written = _written(write)
    value, config = expect(written, ir.Record), expect(node.parent, ir.Record)
    holder = expect(config.parent, ir.Entry)
    require(not settings(facts, send, FORMAT))
    require(all(isinstance(entry, ir.Entry) and entry.name in schema.IMAGE_FORMAT_FIELDS for entry in value.entries))
    patch.doubt(why="the entry also asks for an image, and for nothing else")
    style = patch.style(node)
    entry = style.record(
        style.pair("type", style.tag("image", _may_widen(holder))), *(entry.text for entry in value.entries)
    )
    setting = f"{FORMAT}={entry}" if isinstance(holder.parent, ir.Keywords) else style.pair(FORMAT, entry)
    if len(config.entries) == 1:
        patch.replace(holder, setting)
    else:
        patch.remove(node)
        patch.insert(holder, holder.start, f"{setting}, ")


@fixing("Remove the header")
def remove_header(patch: Patch, write: Write) -> None:
    patch.doubt(why="the rest of the code must be migrated too")
    _remove(patch, _written(write)[0])


@fixing("List the modalities in `response_format`")
def move_modalities(patch: Patch, facts: Facts, send: Send, write: Write) -> None:
    node, _, value = _written(write)
    names = [str(item.value).lower() if isinstance(item, ir.Constant) else "" for item in value.children]
    require(isinstance(value, ir.Items) and names and set(names) <= schema.FORMAT_TYPES)
    require(
        not settings(facts, send, FORMAT)
        and not settings(facts, send, "response_mime_type")
        and not image_configs(facts, send)
    )
    patch.doubt(why="the service may treat the two settings differently")
    style = patch.style(node)
    entries = (style.record(style.pair("type", style.tag(name, _may_widen(node)))) for name in names)
    _become_format(patch, write, f"[{', '.join(entries)}]")
