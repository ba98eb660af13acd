"""The first choice for `outputs`: the last item's text is `output_text`."""

from flake8_interactions.fixes.absence import Guard, is_tested, neighbour
from flake8_interactions.fixes.patches import Patch, expect, is_tight, present
from flake8_interactions.fixes.positions import last_item, outer_reads
from flake8_interactions.fixes.text_safety import weigh_last_texts
from flake8_interactions.fixes.text_uses import Site, TextUses, text_uses
from flake8_interactions.fixes.uses import all_uses
from flake8_interactions.fixes.variables import receiver_of
from flake8_interactions.flow.facts import Facts, Read
from flake8_interactions.flow.values import Spelling
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import bare, dressed, is_same

OUTPUT_TEXT = "output_text"


def rewrite_last_texts(patch: Patch, facts: Facts, reads: list[Read]) -> list[Read]:
    """Rewrite what fits, and return the rest. Guards go with the texts only if they guard nothing else."""
    found = _uses_by_read(reads)
    fitting = {read: uses for read, uses in found.items() if uses and _can_drop_aliases(facts, uses)}
    texts = [site for uses in fitting.values() for site in uses.texts]
    guards = [site for uses in fitting.values() for site in uses.guards]
    choices = {text: choice for text in texts if (choice := _choice_of(text, guards))}
    conditions = [site for site in guards if not any(c.test.contains(site.whole) for c in choices.values())]
    has_guards = any(uses.guards or not uses.texts for uses in fitting.values())
    has_guards = has_guards or any(is_tested(text.whole) for text in texts)
    if not texts:
        return reads
    if has_guards and (len(fitting) < len(found) or _wants_more_than_text(facts, reads)):
        return reads
    weigh_last_texts(patch, facts, texts, guards)
    for read, uses in fitting.items():
        if read.spelling is Spelling.PRESENCE:
            patch.rename(read.token, OUTPUT_TEXT)
        for alias in uses.aliases:
            patch.remove(alias.statement)
    for guard in conditions:
        _write_guard(patch, guard, conditions + texts)
    for text in texts:
        if choice := choices.get(text):
            _write(patch, text, choice.start, present(choice.otherwise).start, "", f" {patch.style(choice).either} ")
        else:
            before, after = default_around(patch, text.whole, text.core)
            _write(patch, text, text.whole.start, text.whole.end, before, after, is_test=False)
    done = [*choices.values(), *(item for read in fitting if (item := last_item(read.node)))]
    return [read for read in reads if read not in fitting and not any(n.contains(read.token) for n in done)]


def _uses_by_read(reads: list[Read]) -> dict[Read, TextUses | None]:
    return {read: text_uses(read) for read in outer_reads(reads)}


def _can_drop_aliases(facts: Facts, uses: TextUses) -> bool:
    """An export, a template, another cell or another module may use a top-level variable."""
    return all(all_uses(facts, expect(alias.target, ir.Name)) is not None for alias in uses.aliases)


def _wants_more_than_text(facts: Facts, reads: list[Read]) -> bool:
    """Then a guard must still let through a reply that has only a tool call or an image."""
    tokens = {read.token for read in reads}
    for subject in {read.receiver.subject for read in reads}:
        elsewhere = [r for r in facts.reads_of[subject] if r.name in ("outputs", "steps") and r.token not in tokens]
        if subject in facts.escaped or "requires_action" in facts.names_tested(subject):
            return True
        if any(uses is None for uses in _uses_by_read(elsewhere).values()):
            return True
    return False


def _choice_of(text: Site, guards: list[Site]) -> ir.If | None:
    """`a.outputs[-1].text if a.outputs else b`, which is `a.output_text or b`."""
    choice = text.whole.parent
    if not (isinstance(choice, ir.If) and choice.then is text.whole and choice.otherwise):
        return None
    if isinstance(choice.otherwise, ir.If | ir.Logical | ir.Function | ir.Assign) or choice.otherwise.end != choice.end:
        return None
    tests = {site.whole for site in guards if not site.is_negated and _has_same_receiver(site, text)}
    operands = [choice.test]
    for operand in operands:
        if isinstance(operand, ir.Logical) and operand.operator is ir.Operator.AND:
            operands += operand.left, operand.right
        elif operand not in tests:
            return None
    return choice


def _has_same_receiver(guard: Site, site: Site) -> bool:
    """A guard that also allows for a missing interaction does more than the text's own read."""
    one, other = guard.read.node, site.read.node
    is_lenient = guard.read.spelling is Spelling.DEFAULTED or (isinstance(one, ir.Attribute) and one.optional)
    return one.text == other.text if is_lenient else is_same(receiver_of(one), receiver_of(other))


def _write_guard(patch: Patch, guard: Site, sites: list[Site]) -> None:
    """In `a && b`, the guard `a` goes if `b` is about to ask the same."""
    following = neighbour(Guard(guard.whole, guard.is_negated))
    for site in sites:
        asking = site.whole.parent if guard.is_negated and not site.is_negated else site.whole
        is_alike = isinstance(asking, ir.Not) or site.is_negated == guard.is_negated
        if following and asking is following and is_alike and _has_same_receiver(guard, site):
            patch.splice(following, guard.whole.start, following.start, "")
            return
    style = patch.style(guard.whole)
    before, after = style.negation * guard.is_negated, ""
    is_truth_value = isinstance(guard.whole, ir.Comparison | ir.Call | ir.Not) and guard.whole is not guard.core
    if is_truth_value and not guard.is_negated and not is_tested(guard.whole):
        before, after = style.truth
    _write(patch, guard, guard.whole.start, guard.whole.end, before, after)


def _write(patch: Patch, site: Site, start: int, end: int, before: str, after: str, *, is_test: bool = True) -> None:
    """Replace a range by `output_text`. A read that is in the range keeps its receiver, which other fixes may edit."""
    patch.needs_sdk = True
    node = site.read.node
    if isinstance(node, ir.Attribute) and site.core is node:
        patch.splice(node, start, node.start, before)
        patch.splice(node, node.key.start, end, OUTPUT_TEXT + after)
        return
    if isinstance(node, ir.Attribute):
        code = node.text.removesuffix(node.name) + OUTPUT_TEXT
    elif not is_test and is_tight(receiver_of(node)):
        code = f"{receiver_of(node).text}.{OUTPUT_TEXT}"
    else:
        quote = patch.style(site.core).quote
        code = f"getattr({receiver_of(node).text}, {quote}{OUTPUT_TEXT}{quote}, {quote}{quote})"
    patch.splice(node, start, end, before + code + after)


def default_around(patch: Patch, text: ir.Node, core: ir.Node) -> tuple[str, str]:
    """`output_text` can be undefined: it needs `?.` in an optional chain, and `?? ""` where it was a `string`."""
    parent = dressed(text).parent
    has_default = (
        isinstance(parent, ir.Logical) and parent.operator is not ir.Operator.AND and bare(parent.left) is text
    )
    code = text.snippet.code
    is_optional = "?." in code[core.end : text.end]
    if is_optional and code.startswith((".", "["), text.end):  # a?.text.trim()
        return "", "?" if code[text.end] == "." else "?."
    is_optional = is_optional or (isinstance(parent, ir.Attribute) and parent.optional)
    if not patch.style(text).typed or has_default or is_optional or is_tested(text):
        return "", ""
    default = f" ?? {patch.style(text).string('')}"
    binds_tighter = isinstance(text.parent, ir.Attribute | ir.Index | ir.Binary | ir.Cast | ir.Unary)
    return ("(", default + ")") if binds_tighter else ("", default)
