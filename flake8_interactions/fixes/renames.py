"""Fixes that put another name or path in the place of a field."""

import re

from flake8_interactions.fixes.patches import Patch, fixing, present, require
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Read
from flake8_interactions.flow.guards import written_at
from flake8_interactions.flow.observations import Observations
from flake8_interactions.flow.roles import Role
from flake8_interactions.syntax import ir


def rename_read(patch: Patch, seen: Observations, read: Read, name: str) -> None:
    require(written_at(read).node.contains(read.token))
    patch.doubt(seen.has_other_receivers(read.token))
    patch.doubt(any(other.receiver.role is not read.receiver.role for other in seen.reads_at[read.token]))
    patch.rename(read.token, name)


@fixing("Read the field's successor")
def rename_field(patch: Patch, seen: Observations, read: Read, name: str) -> None:
    """A read and its guards change together."""
    for other in seen.reads_of[read.receiver.subject]:
        if other.name == read.name and other.receiver.types == read.receiver.types:
            rename_read(patch, seen, other, name)
            patch.doubt(any(twin.receiver.types != read.receiver.types for twin in seen.reads_at[other.token]))
    patch.title = f"Read `{name}`"


@fixing("Read the list's first item")
def index_first_item(patch: Patch, read: Read) -> None:
    """A search has one result with the suggestions. A step's `content` may have any number of items."""
    node, python = read.place.node, patch.style(read.token).python
    receiver = receiver_of(node)
    require(isinstance(node, ir.Attribute | ir.Index))
    patch.doubt(read.receiver.role is Role.CONTENTS or (python and read.guards) or read.token.parent is not node)
    link = present(re.compile(r"\s*(\?\.|\.|(?=\[))").search(node.snippet.code, receiver.end))
    if python:
        patch.insert(node, link.start(), "[0]")
    else:  # The read never threw, so it must survive an empty list.
        patch.insert(node, link.start(), "?.[0]" if link[1] == "?." else "[0]")
        patch.splice(node, *link.span(1), "?.")
