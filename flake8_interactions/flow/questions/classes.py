"""One class for each provider. The flow takes `self` in their base for all of them, so their values get mixed."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from flake8_interactions.syntax import ir


def is_replaced(node: ir.Node, place: ir.Node) -> bool:
    """Whether the node is in a member for which the place's class, a relative, has one of its own."""
    member, home = _member_around(node), _member_around(place)
    theirs, ours = member and member.parent, home and home.parent
    if not (member and isinstance(theirs, ir.Class) and isinstance(ours, ir.Class)) or theirs is ours:
        return False
    own = next((other.value for other in ours.members if other.name == member.name), None)
    if own is None or ours.name in _bases(theirs):
        return False
    if theirs.name in _bases(ours):
        return not (isinstance(own, ir.Function) and re.search(rf"\b(?:super|{theirs.name})\b", own.uncommented))
    return not _bases(theirs).isdisjoint(_bases(ours) - {"object", "ABC", "BaseModel"})


def is_fixed_member(read: ir.Attribute) -> bool:
    """`self.name`, which nothing in the file assigns but a constructor."""
    if not (members := _members_beside(read)):
        return False
    makers = [
        m.value.uncommented
        for m in members
        if m.name in ("__init__", "constructor") and isinstance(m.value, ir.Function)
    ]
    assigned = rf"\.{re.escape(read.name)}\s*(?::[^=\r\n]*|[-+|&?]*)=(?!=)|\.{re.escape(read.name)}\s*[.,]"
    return read.program.once(_counter)(assigned) == len(re.findall(assigned, "".join(makers)))


def own_member(read: ir.Attribute) -> ir.Node | None:
    """What the class itself defines for `self.name`."""
    return next((member.value for member in _members_beside(read) if member.name == read.name), None)


def _members_beside(read: ir.Attribute) -> Sequence[ir.Entry]:
    member = _member_around(read) if read.receiver.text in ("self", "this") else None
    return member.parent.members if member and isinstance(member.parent, ir.Class) else ()


def _counter(program: ir.Program) -> Callable[[str], int]:
    return cache(lambda pattern: len(re.findall(pattern, program.uncommented)))


def _member_around(node: ir.Node) -> ir.Entry | None:
    found = (above for above in node.ancestors() if isinstance(above, ir.Entry) and isinstance(above.parent, ir.Class))
    return next(found, None)


def _bases(definition: ir.Class) -> set[str]:
    named = (base.receiver if isinstance(base, ir.Index) else base for base in definition.bases)
    return {base.name for base in named if isinstance(base, (ir.Name, ir.Attribute))}
