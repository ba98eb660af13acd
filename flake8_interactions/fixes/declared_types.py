"""What TypeScript is likely to take an interaction for. We have no type checker, so these are cautious guesses."""

import re
from functools import cached_property

from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.spelling import is_python
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.roles import Evidence, Form
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import annotations_of, dressed, function_of

OWN_OUTPUTS_MEMBER = re.compile(r"\boutputs(?:\?:|:\s*(?:(?:Readonly)?Array<|[\w.]+\[\]|\{|z\.))")
LONE_OUTPUTS_MEMBER = re.compile(r"\{\s*outputs\?:(?:[^{};,]|\{[^{}]*\})*[;,]?\s*\}")
ANY = re.compile(r"[:<] ?any\b|\bas any\b")
CONTENT_UNION = re.compile(r"(?<!Step \| )\bInteractions\.Content\b")


class DeclaredTypes:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def fit_the_sdk(self, reads: list[Read]) -> bool:
        """Whether the helper for these reads, which are all those of a file, can have the SDK's types."""
        is_plain = all(
            read.receiver.form is Form.SDK and read.receiver.origin.node.program is read.token.program for read in reads
        )
        code = reads[0].token.snippet.code
        is_loose = ANY.search(code) or OWN_OUTPUTS_MEMBER.search(code) or self._project_names_content
        # A field cannot be read early into a variable, as narrowing by index would need.
        fields = (read for read in reads if isinstance(receiver_of(read.node), ir.Attribute))
        return is_plain and not is_loose and sum(map(is_picked, fields)) < 2

    def is_own(self, patch: Patch, read: Read) -> bool:
        """Whether TypeScript may know the receiver by a type of the project's, which has `outputs` and no `steps`."""
        node, source = read.node, read.receiver.origin
        if not patch.style(read.token).typed or source.evidence is Evidence.TYPE:
            return False
        if declared := annotations_of(receiver_of(node)):
            return not re.search(r"\bany\b|Interactions\.Interaction\b|ReturnType|Record<", declared[0].text)
        is_inferred = read.receiver.form is Form.SDK and function_of(source.node) is function_of(node)
        return not is_inferred and self._project_has_own_types

    @cached_property
    def has_lone_outputs(self) -> bool:
        """Whether a type has no other member, so that the SDK's reply no longer has anything in common with it."""
        return self._occurs_in_scripts(LONE_OUTPUTS_MEMBER)

    @cached_property
    def _project_has_own_types(self) -> bool:
        return self._occurs_in_scripts(OWN_OUTPUTS_MEMBER)

    @cached_property
    def _project_names_content(self) -> bool:
        """Then the items may reach a `Content`, which steps are not, by a way that we do not follow."""
        return self._occurs_in_scripts(CONTENT_UNION)

    def _occurs_in_scripts(self, pattern: re.Pattern[str]) -> bool:
        programs = (program for program in self._facts.programs if not is_python(program))
        return any(pattern.search(program.source.code) for program in programs)


def is_picked(read: Read) -> bool:
    """`a.outputs[0].type`, which narrows a second `a.outputs[0]`."""
    item = dressed(read.node).parent
    return isinstance(item, ir.Index) and not isinstance(item.parent, ir.Cast | ir.Assign)
