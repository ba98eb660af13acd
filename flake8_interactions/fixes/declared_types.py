"""What TypeScript takes an interaction for. We have no type checker, so these are cautious guesses."""

import re
from collections.abc import Callable
from functools import cache

from flake8_interactions import schema
from flake8_interactions.fixes.helpers import Typing
from flake8_interactions.fixes.lines import indentation, starts_line
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.spelling import is_typed
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.roles import Evidence, Form
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, dressed, function_of, only_value

MEMBER = r"\boutputs(?:\?:|:\s*(?:(?:Readonly)?Array<|[\w.]+\[\]|[{(]|z\.))"
OWN_OUTPUTS_MEMBER = re.compile(MEMBER)
# The SDK's reply no longer fits a type that needs `outputs`, or that has no other member.
UNFITTING_MEMBER = re.compile(rf"(?!outputs\?){MEMBER}|\{{\s*outputs\?:(?:[^{{}};,]|\{{[^{{}}]*\}})*[;,]?\s*\}}")
SDK = re.compile(re.escape(schema.NODE_PACKAGE))
ANY = re.compile(r"[:<] ?any\b|\bas any\b")
NOT_OWN = re.compile(r"^any$|Interactions\.Interaction\b|ReturnType|Record<")
UNKNOWN = re.compile(r"\bunknown\b(?!\[)|^object$")
FIELD_USE = re.compile(r"""(?:\.|["'])outputs\b|\boutputs\??\s*:|[{,]\s*outputs\s*[,=}]""")


class DeclaredTypes:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def typing(self, reads: list[Read]) -> Typing:
        """For the helper of these reads, which are all those of a file."""
        has_sdk = in_typescript(self._facts, SDK)  # Its types may be put on a REST body.
        if not has_sdk and all(read.receiver.form is Form.REST for read in reads):
            return Typing.OWN
        is_plain = all(
            read.receiver.form is Form.SDK and read.receiver.origin.node.program is read.token.program for read in reads
        )
        is_loose = ANY.search(reads[0].token.program.uncommented) or in_typescript(self._facts, OWN_OUTPUTS_MEMBER)
        return Typing.SDK if is_plain and not is_loose else Typing.EITHER

    def is_own(self, patch: Patch, read: Read) -> bool:
        """Whether TypeScript may know the receiver by a type of the project's, which has `outputs` and no `steps`."""
        source = read.receiver.origin
        if not patch.style(read.token).typed:
            return False
        if declared := declared_type(read):
            is_other = source.evidence is Evidence.TYPE or NOT_OWN.search(declared.uncommented)
            return bool(member_of(declared)) or not is_other
        is_inferred = read.receiver.form is Form.SDK and function_of(source.node) is function_of(read.node)
        is_inferred = is_inferred and not _types_at(source.node)
        return (
            source.evidence is not Evidence.TYPE and not is_inferred and in_typescript(self._facts, OWN_OUTPUTS_MEMBER)
        )

    def weigh_fit(self, patch: Patch, read: Read, *, is_own: bool) -> None:
        """The reply's type stays as it is, so what the SDK returns must still pass for it."""
        given = next(iter(_types_at(read.receiver.origin.node)), None)
        if read.receiver.form is Form.SDK and not (given and given.text in ("any", "unknown")):
            member = member_of(given) or member_of(declared_type(read))
            is_anywhere = is_own and in_typescript(self._facts, UNFITTING_MEMBER)
            is_misfit = UNFITTING_MEMBER.search(member.parent.uncommented) if member and member.parent else is_anywhere
            patch.doubt(is_misfit, "the SDK's reply may no longer fit the project's own type for it", member)


def in_typescript(facts: Facts, pattern: re.Pattern[str]) -> bool:
    """Whether any of the project's typed code has it."""
    return facts.once(_searches)(pattern)


def _searches(facts: Facts) -> Callable[[re.Pattern[str]], bool]:
    codes = [program.uncommented for program in facts.programs if is_typed(program.source)]
    return cache(lambda pattern: any(map(pattern.search, codes)))


def declared_type(read: Read) -> ir.Node | None:
    holder = read.node.parent.parent if isinstance(read.node, ir.Entry) and read.node.parent else None
    receiver = holder.value if isinstance(holder, ir.Assign) and holder.value else receiver_of(read.node)
    declared = next(iter(annotations_of(receiver)), None) or _returned_type(only_value(receiver) or receiver)
    return declared and _resolved(declared)


def _returned_type(value: ir.Node) -> ir.Node | None:
    call = value.value if isinstance(value, ir.Await) else value
    function = only_value(call.callee) if isinstance(call, ir.Call) else None
    return function.lowered().returns if isinstance(function, ir.Function) else None


def _resolved(declared: ir.Node) -> ir.Node:
    """What `Promise<A | null>` says of the reply, as far as this file declares it."""
    match declared:
        case (
            ir.Index(receiver=ir.Name(name="Promise"), key=inner)
            | ir.Binary(operator=ir.Operator.UNION, left=inner, right=ir.Constant(value=None))
        ):
            return _resolved(inner)
    return only_value(declared) or declared


def is_any(read: Read) -> bool:
    declared = declared_type(read)
    return declared is not None and declared.text == "any"


def is_unknown(read: Read) -> bool:
    """Whether only a test can have shown TypeScript that the field is a list."""
    declared = declared_type(read)
    return declared is not None and UNKNOWN.search((member_of(declared) or declared).uncommented) is not None


def _types_at(call: ir.Node) -> list[ir.Node]:
    """Those that a call's result is given where it is made, the first one first."""
    return annotations_of(call.parent if isinstance(call.parent, ir.Await) else call)


def member_of(declared: ir.Node | None) -> ir.Entry | None:
    """The `outputs` of a type that is written in place, or is declared in the same file."""
    declared = declared and _resolved(declared)
    return declared.entry("outputs") if isinstance(declared, ir.Record) else None


def declare_steps(patch: Patch, read: Read, reads: list[Read]) -> bool:
    """Give the project's own type `steps`, if that can be done here. `reads` are all that the fix changes."""
    member = member_of(declared_type(read))
    if not (member and member.value and isinstance(member.parent, ir.Record)) or member.parent.entry("steps"):
        return False
    # The SDK's steps pass only for items of any `type`.
    items = [member.value, *(only_value(node) for node in member.value.walk())]
    if read.receiver.form is Form.SDK and not any(
        item and re.search(r"\btype\??: string", item.uncommented) for item in items
    ):
        return False
    owner = member.parent.parent
    is_exported = owner is not None and owner.statement.text.startswith("export")
    if not is_exported and len(FIELD_USE.findall(member.program.uncommented)) <= len(reads) + 1:
        patch.rename(member.key, "steps")
        return True
    if read.receiver.form is Form.SDK and not is_optional(member):
        return False
    end = patch.style(member).semicolon + f"\n{indentation(member)}" if starts_line(member) else "; "
    patch.insert(member, member.start, f"steps?{member.text[member.text.index(':') :]}{end}")
    return True


def is_optional(member: ir.Entry) -> bool:
    return member.snippet.code.startswith("?", member.key.end)


def is_picked(read: Read) -> bool:
    """`a.outputs[0].type`, which narrows a second `a.outputs[0]`."""
    item = dressed(read.node).parent
    return isinstance(item, ir.Index) and not isinstance(item.parent, ir.Cast | ir.Assign)
