"""GIA101 to GIA106 and GIA401: reads of an interaction and of its steps."""

from flake8_interactions import schema
from tools.pack.evidence import (
    DUMPERS,
    RIVALS,
    SDK_CALL,
    api_call,
    api_file,
    beside_api,
    interaction,
    local_interaction,
    parameter,
    presumed_interaction,
    rest_body,
    rest_file,
    steps,
)
from tools.pack.forms import (
    ANYTHING,
    argument,
    call,
    element,
    field_pattern,
    file_says,
    function,
    method,
    read,
    read_at,
    read_token,
    receiver_of,
    scope,
    scope_has,
    scope_lacks,
    scope_says,
    short,
    statement,
    string,
    tested,
    unwrapped,
    wrapped,
)
from tools.pack.grammar import Grammar, utility
from tools.pack.histories import replayed
from tools.pack.matchers import (
    END,
    QUOTE,
    Matcher,
    either,
    every,
    follows,
    has,
    inside,
    kind,
    nearest,
    no,
    nth,
    quoted,
    same,
    sealed,
    text,
    upward,
    word,
)
from tools.pack.origins import bound, field_value, held, result_of, variable

OUTPUTS = ("outputs",)
NEW_FIELDS = ("steps", *sorted(schema.OUTPUT_PROPERTIES))
ITEM_FIELDS = ("content", *sorted(schema.CONTENT_FIELDS))
ANSWERS = r"(?i)res|reply|data|answer|final|complete|job|^r$"
STEP_TEST = rf"{quoted(*schema.CONTENT_STEP_TYPES)}|ModelOutputStep|UserInputStep"


@utility
def foreign_value(g: Grammar) -> Matcher:
    """What is plainly no interaction: a literal, an instance, parsed data, the result of a look-alike."""
    makers = r"(?:^|\.)[A-Z]\w*$|(?i:load|read)\w*$|\.(?:parse|json|generate|predict|build)$|\binteractions\."
    makers += rf"|\.parse_args$|^fetch\({QUOTE}/"
    literal = every(g.mapping(), has(kind(*g.pairs)), no(kind(g.arguments)), no(has(kind(g.spread))))
    value = either(call(g, text(makers)), text(r"^new\s"), result_of(g, unwrapped(g, literal)), literal)
    return held(g, value)


@utility
def likely_interaction(g: Grammar) -> Matcher:
    """A value that cannot be traced, in a file that uses the API and has no other source of `outputs`.

    Where the file has an `outputs` of its own, only a telling name will do.
    """
    items = rf"\.text\b|{quoted(*schema.CONTENT_TYPES, *schema.MOVED_TYPES)}"
    key = rf"[{{,(]\s*{QUOTE}?outputs{QUOTE}?\s*[:=]\s*(?:[\[{{]|{QUOTE}|\w+\s*[,(}})\n])"
    shorthand = r"\{(?:[^{}]*,)?\s*outputs\s*(?:,[^{}]*)?\}\s*[^\s=:]"
    own_outputs = rf"{key}|{shorthand}|\.outputs\s*=[^=]|\n\s*outputs: [lL]ist"
    telling = text(r"(?i)interaction(?: as \w+\))?$")
    treated = scope_says(g, items)
    from_wrapper = held(g, call(g, method(g, ("create",))))  # Another module's own client may give its own shape.
    # Where one `parse(reply)` reads the new way, another that reads `outputs` is for another provider.
    twin = same("TWIN")
    reads_new = every(function(g), has(twin, g.parameter(), until=kind(*g.blocks)), no(text("outputs")))
    in_twin = has(reads_new, has(twin, receiver_of(g, NEW_FIELDS[1:]), until=END), until=END)
    has_current_twin = every(twin, parameter(g), inside(kind(g.root), text("output_"), in_twin, until=END))
    without_rival = every(
        either(treated, telling, text(ANSWERS), held(g, kind(g.call))),
        inside(kind(g.root), short(g), no(text(own_outputs)), until=END),
        no(has_current_twin),
    )
    return every(
        no(text(r"^(?:self|this)$")),
        either(api_file(g), every(telling, beside_api(g), no(from_wrapper))),
        no(file_says(g, "vllm|nbformat|keras|mistralai")),
        either(without_rival, every(telling, either(parameter(g), treated))),
        no(foreign_value(g)),
    )


@utility
def certain_failure(g: Grammar) -> Matcher:
    """A read that raises, with no condition between it and the call."""
    branching = kind(*g.conditionals)
    after_call = follows(no(branching), text(SDK_CALL), until=branching)
    unconditional = nearest(either(branching, statement(g)), no(branching), after_call)
    return every(g.unguarded(), unconditional, no(inside(kind("try_statement"), until=scope(g))))


@utility
def migrated(g: Grammar) -> Matcher:
    """A value that may also be read the new way, here or in a helper, so that `outputs` is only a fallback."""
    itself = same("RECEIVER")
    shared = every(itself, either(receiver_of(g, NEW_FIELDS), argument(g)))
    stays_here = sealed(unwrapped(g, every(variable(g), itself)), scope_lacks(g, shared))
    made_here = either(scope_says(g, SDK_CALL), every(rest_file(g), held(g, kind(g.call))))
    is_fresh = either(every(stays_here, made_here), unwrapped(g, either(api_call(g), rest_body(g))))
    reads_new = field_pattern(*NEW_FIELDS)
    guards = rf"{quoted('outputs')}|\btry\b|\?\.outputs|outputs\s*(?:\?|\|\||&&|\)|or\b|:)"
    return every(
        file_says(g, "steps|output_"),
        file_says(g, reads_new),
        either(
            every(scope_says(g, reads_new), no(stays_here)),
            every(scope_says(g, guards), no(is_fresh)),
        ),
    )


@utility
def expected_absent(g: Grammar) -> Matcher:
    """Part of an assertion that something is missing."""
    denial = (
        r"^assert (?:not |.* not in |.* is None\b)|^(?:self\.)?assert(?:False|NotIn|IsNone|\(!|\.ok\(!)"
        r"|^expect\(.*\.(?:toBeUndefined|toBeFalsy|not\.toBeDefined|toBe\((?:false|undefined))"
        r"|^assert\.\w*[eE]qual\(.*, undefined\)"
    )
    return nearest(statement(g), text(denial))


@utility
def candidate(g: Grammar) -> Matcher:
    """In one of a list of readers, another of which reads the new way."""
    return nearest(function(g), inside(g.sequence(), text(field_pattern(*NEW_FIELDS))))


def _put_back(g: Grammar, field: str) -> Matcher:
    """The file stores the field on an interaction, so it is there to be read."""
    is_set = every(kind(g.member, g.subscript), inside(kind(g.assignment), field="left"))
    place = rf"(?:\.{field}|\[{quoted(field)}\])"
    setter = rf"(?:setdefault|update|setattr|assign|defineProperty)\((?:\w+, *)?[{{ ]*{QUOTE}?{field}\b"
    stores = either(
        every(is_set, text(f"{place}$"), has(nth(1), interaction(g))),
        every(kind(g.call), text(rf"^[\w.]*{setter}"), has(has(nth(1), interaction(g)))),
    )
    return inside(kind(g.root), text(rf"{place} *=[^=]|{setter}"), short(g), has(stores, until=END), until=END)


@utility
def outputs_token(g: Grammar) -> Matcher:
    """`outputs`, read from an interaction, and not as a fallback."""
    current = every(either(interaction(g), likely_interaction(g)), no(migrated(g)))
    failing = either(
        read_token(g, OUTPUTS, current),
        read_at(g, certain_failure(g), read(g, OUTPUTS, interaction(g))),
    )
    return every(failing, no(expected_absent(g), candidate(g), _put_back(g, "outputs")))


def _outputs(g: Grammar, destination: Matcher) -> Matcher:
    return every(
        kind(*g.keys), word("outputs"), sealed(either(api_file(g), beside_api(g)), outputs_token(g), destination)
    )


@utility
def sent_back(g: Grammar) -> Matcher:
    """`outputs` that are sent as `input`, whole or item by item."""
    item = same("ITEM")
    dumped = inside(kind(g.member), inside(call(g, method(g, DUMPERS)), replayed(g)), field="object")
    resends = has(variable(g), item, either(replayed(g), dumped), until=END)
    loop = inside(
        kind(*g.loops),
        has(item, field="left"),
        either(resends, every(no(has(field="body")), inside(resends))),
        field="right",
    )
    return read_at(g, read(g, OUTPUTS), either(replayed(g), upward(wrapped(g), loop)))


def outputs_read(g: Grammar) -> Matcher:
    return _outputs(g, no(sent_back(g)))


def outputs_replayed(g: Grammar) -> Matcher:
    return _outputs(g, sent_back(g))


POSITION = r"(?:-?[0-9]+|(?:len\([^ ]*\)|[^ ]*\.length) ?- ?[0-9]+)"


@utility
def any_pick(g: Grammar) -> Matcher:
    """An element that is taken from a fixed position."""
    indexed = every(kind(g.subscript), has(text(f"^{POSITION}$"), field=g.subscript_index))
    return either(indexed, call(g, method(g, ("at", "pop", "shift")), text(rf"^\({POSITION}?\)$")))


def _pick(g: Grammar, source: Matcher) -> Matcher:
    indexed = every(kind(g.subscript), has(source, field=g.subscript_object))
    return every(any_pick(g), either(indexed, call(g, has(source, field="object"))))


@utility
def picked_step(g: Grammar) -> Matcher:
    """A step that is picked by position. Any `steps` will do if it goes on with `.content[0].text`."""
    shaped = inside(text(r"\bcontent\W{1,5}\d\W{1,5}text\W{0,2}$"), until=no(kind(g.member, g.subscript)))
    return either(_pick(g, steps(g)), every(_pick(g, read(g, ("steps",))), shaped, no(file_says(g, RIVALS))))


@utility
def each_step(g: Grammar) -> Matcher:
    """A variable that takes each step in turn."""
    return unwrapped(g, bound(g, element(g, steps(g))))


@utility
def filtered_steps(g: Grammar) -> Matcher:
    """Some of an interaction's steps."""
    return held(g, call(g, method(g, ("filter",), steps(g))))


@utility
def step(g: Grammar) -> Matcher:
    """A step that is picked, found or looped over, also after a filter."""
    found = call(g, method(g, ("find", "findLast"), steps(g)))
    return either(each_step(g), held(g, either(picked_step(g), found)), bound(g, element(g, filtered_steps(g))))


@utility
def vetted(g: Grammar) -> Matcher:
    """A value whose type is read, or that is handed to something which may read it."""
    return either(receiver_of(g, ("type",)), argument(g))


def step_by_position(g: Grammar) -> Matcher:
    name = same("PICKED")
    used = receiver_of(g, ITEM_FIELDS)
    kept = upward(wrapped(g), g.stored(every(variable(g), name)))
    unchecked = either(
        every(used, either(no(scope_says(g, r"\btype\b|isinstance")), scope_lacks(g, any_pick(g), vetted(g)))),
        sealed(kept, scope_has(g, name, used), scope_lacks(g, name, vetted(g))),
    )
    pick = every(picked_step(g), unchecked, no(scope_says(g, STEP_TEST)))
    reference = g.define(
        "unchecked-pick", "A step that is picked by position and used, with no test of its type.", pick
    )
    on_steps = either(
        inside(kind(g.subscript), text(r"[sS]tep"), api_file(g), reference, field=g.subscript_index),
        inside(kind(g.member), inside(kind(g.call), text(r"[sS]tep"), api_file(g), reference), field=g.member_field),
    )
    tokens = kind(g.number, g.keys[0], *g.position_operators)
    return every(tokens, text(f"^(?:{POSITION}|at|pop|shift)$"), sealed(on_steps))


def step_as_content(g: Grammar) -> Matcher:
    fields = tuple(sorted(schema.CONTENT_FIELDS))
    content = field_value(g, "content", step(g))
    is_flat = no(scope_says(g, field_pattern("content", "outputs")))
    confused = either(
        every(is_flat, read_token(g, fields, step(g))),
        every(is_flat, string(g, *schema.CONTENT_TYPES), tested(g, field_value(g, "type", step(g)))),
        every(
            no(scope_says(g, r"isArray|isinstance|typeof|\b(?:in|of) [^\n]*content|content\W*(?:\[|map|find|filter)")),
            read_token(g, fields, content),
        ),
    )
    return every(
        kind(*g.keys), word(*fields, *schema.CONTENT_TYPES), sealed(scope_says(g, r"\bsteps\b"), api_file(g), confused)
    )


def untested_content(g: Grammar) -> Matcher:
    name = same("STEP")
    in_test = inside(field="condition", until=statement(g))
    guarded = every(receiver_of(g, ("content",)), either(in_test, inside(no(g.unguarded()))))
    untested = sealed(name, each_step(g), scope_lacks(g, name, either(vetted(g), guarded)))
    unguarded = inside(g.unguarded(), method(g, ("content",), untested), field=g.member_field)
    excused = scope_says(g, rf"{STEP_TEST}|\btry\b|{quoted('content')}")
    return every(
        kind(g.keys[0]), word("content"), sealed(scope_says(g, r"\bsteps\b"), api_file(g), no(excused), unguarded)
    )


def removed_field(g: Grammar) -> Matcher:
    results = field_value(g, "result", ANYTHING)
    result = either(_pick(g, results), bound(g, element(g, results)))
    usage = field_value(g, "usage", presumed_interaction(g))
    cited = inside(g.branch(text(rf"^[^|]*==\s*{quoted('url_citation')}\)?$")), until=scope(g))
    annotation = bound(g, element(g, field_value(g, "annotations", ANYTHING)))
    searched = scope_says(g, quoted("google_search_result"))

    def renamed(old: str, receiver: Matcher) -> Matcher:
        return every(read_token(g, (old,), receiver), no(scope_says(g, field_pattern(schema.RENAMED_FIELDS[old]))))

    removed = either(
        renamed("total_reasoning_tokens", usage),
        every(renamed("rendered_content", result), searched),
        every(word("source"), cited, renamed("source", annotation)),
        every(read_token(g, ("role",), local_interaction(g)), no(scope_says(g, r"\bsteps\b"), _put_back(g, "role"))),
    )
    return every(
        kind(*g.keys),
        word("role", *schema.RENAMED_FIELDS),
        sealed(no(inside(kind(*g.pairs), field="key")), api_file(g), removed),
    )


@utility
def held_body(g: Grammar) -> Matcher:
    """A REST body, or a variable that holds it."""
    return held(g, rest_body(g))


def computed_field(g: Grammar) -> Matcher:
    fields = tuple(sorted(schema.OUTPUT_PROPERTIES))
    body = held_body(g)
    of_rest = every(
        rest_file(g),
        no(nearest(statement(g), text(r"output_\w+.*(?:\?\?|\|\||\bor\b)\s*(?:await )?(?:self\.|this\.)?\w+\(\w"))),
        no(file_says(g, rf"{RIVALS}|{field_pattern('steps')}")),
        read_token(g, fields, either(body, held(g, result_of(g, body)))),
    )
    of_event = every(
        scope_says(g, "event_type"),
        no(scope_says(g, field_pattern("delta", "steps"))),
        api_file(g),
        read_token(g, fields, unwrapped(g, read(g, ("interaction",)))),
    )
    return every(kind(*g.keys), word(*fields), sealed(either(of_rest, of_event)))
