"""Fixes that put another name or path in the place of a field."""

import re

from flake8_interactions.fixes.patches import Patch, fixing, present, renamed, require
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.questions.receivers import other_receivers
from flake8_interactions.flow.roles import Role
from flake8_interactions.syntax import ir

OTHER_KINDS = "the same code reads other kinds of value, which keep the field"


def weigh_receivers(patch: Patch, facts: Facts, token: ir.Node) -> None:
    for other in other_receivers(facts, token)[:1]:
        patch.doubt(why="the same code may get a value that is not from the API", at=other.node or token)


def rename_read(patch: Patch, facts: Facts, read: Read, name: str) -> None:
    require(read.written.contains(read.token), "the name is not written in the read", read.written)
    weigh_receivers(patch, facts, read.token)
    is_shared = any(other.receiver.role is not read.receiver.role for other in facts.reads_at[read.token])
    patch.doubt(is_shared, OTHER_KINDS, read.token)
    patch.rename(read.token, name)


def respelled(read: Read, name: str) -> str:
    """The same read, of another field."""
    node, token = read.written, read.token
    return node.text[: token.start - node.start] + renamed(token, name) + node.text[token.end - node.start :]


def rename_with_guards(patch: Patch, facts: Facts, read: Read, name: str) -> None:
    patch.title = f"Read `{name}`"
    for other in facts.reads_of[read.receiver.subject]:
        if other.name == read.name and other.receiver.types == read.receiver.types:
            rename_read(patch, facts, other, name)
            is_shared = any(twin.receiver.types != read.receiver.types for twin in facts.reads_at[other.token])
            patch.doubt(is_shared, OTHER_KINDS, other.token)


rename_field = fixing("Read the field's successor")(rename_with_guards)


@fixing("Read the list's first item")
def index_first_item(patch: Patch, read: Read) -> None:
    """A search has one result with the suggestions. A step's `content` may have any number of items."""
    node, is_strict = read.node, patch.style(read.token).language.has_strict_reads
    receiver = receiver_of(node)
    require(isinstance(node, ir.Attribute | ir.Index))
    patch.doubt(read.receiver.role is Role.CONTENTS, "the list may have any number of items")
    patch.doubt((is_strict and read.guards) or read.token.parent is not node, "the guard still tests the list")
    link = present(re.compile(r"\s*(\?\.|\.|(?=\[))").search(node.snippet.code, receiver.end))
    if is_strict:
        patch.insert(node, link.start(), "[0]")
    else:  # The read never threw, so it must survive an empty list.
        patch.insert(node, link.start(), "?.[0]" if link[1] == "?." else "[0]")
        patch.splice(node, *link.span(1), "?.")
