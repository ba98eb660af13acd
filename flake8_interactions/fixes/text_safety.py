"""The uses of the last item's text that `output_text` preserves.

It has all the blocks of the final text, and gives an answer where a reply that ends in something else gave an error.
"""

from flake8_interactions.fixes.absence import is_tested
from flake8_interactions.fixes.patches import Patch
from flake8_interactions.fixes.text_uses import Site
from flake8_interactions.fixes.uses import DISPLAYS, catcher_of, destinations, is_passed_to, string_made_of
from flake8_interactions.fixes.variables import always_runs
from flake8_interactions.flow.facts import Facts, Send
from flake8_interactions.flow.questions.requests import is_bare_schema, settings
from flake8_interactions.flow.questions.structure import ends_with
from flake8_interactions.flow.values import Origin, Value, objects, strings, value_of
from flake8_interactions.sources.languages import language_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dressed

TIDIERS = frozenset({"strip", "lstrip", "rstrip", "trim", "lower", "upper", "toLowerCase", "toUpperCase"})
# Under these keys a text goes back to the model.
PROMPT_KEYS = frozenset({"content", "input", "text"})
NOT_TEXT = "a reply that does not end in text"


def weigh_last_texts(patch: Patch, facts: Facts, texts: list[Site], guards: list[Site]) -> None:
    for text in texts:
        patch.doubt(not _fails_without_text(text.whole), f"the read lets {NOT_TEXT} through", text.whole)
        catcher = catcher_of(facts, text.whole)
        patch.doubt(catcher, f"a handler here or in a caller may wait for the error of {NOT_TEXT}", catcher)
        if text.read.receiver.origin not in facts.once(_formatted):
            for use in destinations(facts, text.whole, _reworded):
                patch.doubt(not _takes_any_text(use), "this use may not expect several blocks of text in one", use)
    for guard in guards:
        is_followed = any(_leads_to(guard, text.whole) for text in texts)
        patch.doubt(not is_followed, f"the guard also lets {NOT_TEXT} through", guard.whole)


def _formatted(facts: Facts) -> set[Origin]:
    """The requests whose whole text is one document."""
    return {send.origin for send in facts.sends if _asks_for_json(facts, send)}


def _asks_for_json(facts: Facts, send: Send) -> bool:
    def values(key: str) -> list[Value]:
        return [value for write in settings(facts, send, key) for value in value_of(write)]

    formats = values("response_format")
    types = values("response_mime_type") + [name for entry in objects(formats) for name in entry.stored("mime_type")]
    return set(strings(types)) == {"application/json"} if types else any(map(is_bare_schema, formats))


def _fails_without_text(text: ir.Node) -> bool:
    """In JavaScript, only the use of the `undefined` does."""
    if language_of(text.snippet).has_strict_reads:
        return isinstance(text, ir.Attribute)
    user = dressed(text).parent
    is_opened = isinstance(user, ir.Attribute) and not user.optional
    return "?." not in text.text and (is_opened or is_passed_to(text, frozenset({"parse"})))


def _reworded(node: ir.Node) -> ir.Node | None:
    match node.parent:
        case ir.Attribute(name=name, parent=ir.Call() as call) if name in TIDIERS:
            return call
    return string_made_of(node)


def _takes_any_text(use: ir.Node) -> bool:
    user = use.parent
    is_prompt = isinstance(user, ir.Entry) and user.name in PROMPT_KEYS
    return is_prompt or isinstance(user, ir.If | ir.Not) or is_passed_to(use, DISPLAYS)


def _leads_to(guard: Site, text: ir.Node) -> bool:
    """Whether the text is read whenever the guard makes a difference: it then failed on all but a text."""
    test, joiner = guard.whole, ir.Operator.OR if guard.is_negated else ir.Operator.AND
    while isinstance(test.parent, ir.Logical) and test.parent.operator is joiner:
        if is_tested(test) and test is test.parent.left and always_runs(text, test.parent.right):
            return True
        test = test.parent
    choice = test.parent
    if not (isinstance(choice, ir.If) and choice.test is test):
        return False
    if not guard.is_negated or choice.otherwise:
        return always_runs(text, choice.otherwise if guard.is_negated else choice.then)
    return ends_with(choice.then, ir.Exit) and choice.end <= text.start and always_runs(text, choice.parent, choice.end)
