"""GIA201 to GIA206: stream handlers."""

from flake8_interactions import schema
from tools.pack.destinations import added_to
from tools.pack.evidence import RIVALS, SDK_CALL, api_file, delta, event, event_type, interaction
from tools.pack.forms import (
    ANYTHING,
    call,
    field_pattern,
    file_says,
    method,
    read,
    read_token,
    receiver_of,
    scope,
    scope_has,
    scope_says,
    statement,
    string,
    tested,
    unwrapped,
    value_of,
)
from tools.pack.grammar import Grammar, utility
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
    one_of,
    quoted,
    same,
    sealed,
    text,
    word,
)
from tools.pack.origins import field_value, held, searchable, variable

PARSERS = r"^(?:JSON\.parse|(?:\w*json(?:5|lib)?\.)?loads|\w+\.model_validate_json)$"


@utility
def event_name_in_use(g: Grammar) -> Matcher:
    """A string that a received event is matched against, in a file that uses the API."""
    other_field = either(read(g, ("type",)), every(kind(*g.names), word("type")))
    constant = g.stored(text(r"^[A-Z][A-Z_0-9]*$"))
    table = nearest(either(statement(g), constant), constant)
    emitted = value_of(g, ("event", "event_type", "type"), ANYTHING)
    key = every(nth(1), inside(kind("pair")))
    listening = inside(kind(g.arguments), inside(call(g, method(g, ("addEventListener", "startswith", "startsWith")))))
    relayed = every(
        inside(kind(g.arguments), inside(call(g, method(g, ("on", "once"))))), file_says(g, r"\.emit\(\w+\.event_type")
    )
    covers_new = every(word("interaction.complete"), inside(inside(text(r"^[^(]*starts[wW]ith\("))))
    return either(
        every(tested(g, no(kind(*g.strings))), no(tested(g, other_field))),
        every(nth(1), either(listening, relayed), no(covers_new)),
        g.matched_under(word("event_type")),
        every(either(constant, table, key), no(emitted), file_says(g, "event_type"), no(file_says(g, RIVALS))),
    )


@utility
def tested_as_tag(g: Grammar) -> Matcher:
    """A string that the field `event_type` is compared with."""
    return g.tested(read(g, ("event_type",)))


def _unhandled(g: Grammar, new: str) -> Matcher:
    """The new name is nowhere in the file, or at least not in this function, which opens a stream of its own."""
    name = rf"{one_of([new])}{QUOTE}"
    is_apart = every(scope_says(g, SDK_CALL), no(scope_says(g, name)), no(file_says(g, rf"(?m)^\S[^\n]*{name}")))
    return either(no(file_says(g, name)), every(is_apart, tested_as_tag(g)))


def legacy_event(g: Grammar) -> Matcher:
    def spelled(pattern: str) -> Matcher:
        return text(rf"^{QUOTE}(?:event: ?)?{pattern}{QUOTE}$")

    renamed = [every(spelled(one_of([old])), _unhandled(g, new)) for old, new in schema.RENAMED_EVENTS.items()]
    prefix = every(
        word("content."),
        inside(inside(call(g, method(g, ("startswith", "startsWith"), event_type(g))))),
        no(file_says(g, rf"{QUOTE}step\.")),
    )
    # Many systems have an "interaction.complete", so it needs company.
    company = rf"{SDK_CALL}|\bdelta\b|\.interaction\b|{quoted(*schema.TELLING_EVENTS)}|/interactions|{QUOTE}event:"
    emits = rf"event_type{QUOTE}? ?[:=] ?{quoted(*(schema.RENAMED_EVENTS.keys() - schema.TELLING_EVENTS))}"
    is_webhook = every(scope_says(g, r"= req(?:uest)?\.body\b"), no(scope_says(g, SDK_CALL)))
    in_use = every(api_file(g), event_name_in_use(g), scope_says(g, company), no(file_says(g, emits), is_webhook))
    telling = every(word(*schema.TELLING_EVENTS), tested(g, event_type(g)))
    return every(
        kind(*g.strings),
        spelled(one_of([*schema.RENAMED_EVENTS, "content."])),
        sealed(either(telling, in_use), either(*renamed, prefix)),
    )


@utility
def delta_type(g: Grammar) -> Matcher:
    """The `type` of a delta."""
    return field_value(g, "type", delta(g))


def mistaught_stream(g: Grammar) -> Matcher:
    current = quoted(*(schema.CURRENT_EVENTS - {"error"}))
    status = field_value(g, "status", interaction(g))
    own_status = rf"(?:= *\{{\s*{QUOTE}?status{QUOTE}?:|status(?:{QUOTE}\])? =) *{quoted('error')}"
    mistakes = either(
        every(
            word("type"),
            scope_says(g, current),
            no(scope_says(g, "event_type")),
            api_file(g),
            read_token(g, ("type",), event(g)),
        ),
        every(
            read_token(g, (schema.MISTAUGHT_FRAGMENT_FIELD,), delta(g)),
            no(scope_says(g, rf"\.arguments\b|[(\[,]\s*{quoted('arguments')}")),
        ),
        every(string(g, schema.MISTAUGHT_DELTA), tested(g, delta_type(g)), no(file_says(g, schema.ARGUMENTS_DELTA))),
        every(
            string(g, "error"),
            tested(g, ANYTHING),
            api_file(g),
            no(file_says(g, rf"(?i){quoted('failed')}")),
            no(scope_says(g, quoted("completed")), scope_says(g, own_status)),
            tested(g, status),
        ),
    )
    words = word("type", "error", schema.MISTAUGHT_DELTA, schema.MISTAUGHT_FRAGMENT_FIELD)
    return every(kind(*g.keys), words, sealed(mistakes))


def start_content(g: Grammar) -> Matcher:
    name = same("EVENT")
    is_event = sealed(unwrapped(g, every(variable(g), name)), scope_has(g, name, receiver_of(g, ("event_type",))))
    starts = text(rf"(?:==\s*|^){quoted(*schema.START_EVENTS)}")
    return every(
        kind(*g.keys),
        word("content"),
        sealed(
            scope_says(g, quoted(*schema.START_EVENTS)),
            api_file(g),
            inside(g.branch(starts), until=scope(g)),
            no(scope_says(g, field_pattern("step"))),
            either(scope_says(g, quoted("step.start")), no(file_says(g, quoted("step.start")))),
            read_token(g, ("content",), is_event),
        ),
    )


def legacy_delta(g: Grammar) -> Matcher:
    unhandled = [every(word(old), no(file_says(g, new))) for old, new in schema.RENAMED_DELTAS.items()]
    return every(string(g, *schema.RENAMED_DELTAS), sealed(tested(g, delta_type(g)), either(*unhandled)))


@utility
def fragment(g: Grammar) -> Matcher:
    """The text of one delta. A legacy `function_call` delta had its `arguments` whole."""
    is_current = every(scope_says(g, quoted("step.delta")), no(scope_says(g, rf"delta[^\n]*{quoted('function_call')}")))
    arguments = every(
        read(g, ("arguments",), delta(g)), either(scope_says(g, quoted(schema.ARGUMENTS_DELTA)), is_current)
    )
    piece = held(g, either(read(g, ("text",), delta(g)), arguments))
    return either(piece, call(g, method(g, ("strip", "trim"), piece)))


def parse_per_delta(g: Grammar) -> Matcher:
    buffer = same("BUFFER")
    joined = either(
        call(g, method(g, ("join",)), has(nth(1), no(kind(*g.strings)), buffer)),
        call(g, method(g, ("join",), every(no(kind(*g.strings)), buffer))),
        every(either(variable(g), kind(g.subscript)), buffer),
    )
    extended = inside(text(r"\+"), g.stored(buffer), has(buffer, until=END))
    grows = has(either(added_to(g, buffer), extended), fragment(g), until=kind(*g.blocks))
    branching = kind(*g.conditionals)
    after_growth = every(searchable(g), no(branching), follows(grows, until=branching))
    unhandled = every(kind("try_statement"), no(has(text(r"^(?:except|catch)\b"), no(text(r"\b(?:raise|throw)\b")))))
    at_each_delta = nearest(
        either(statement(g), branching), either(after_growth, inside(inside(unhandled, follows(grows), field="body")))
    )
    early = every(has(has(nth(1), joined), field="arguments"), at_each_delta)
    return every(
        kind(g.call),
        sealed(
            call(g, text(PARSERS)),
            scope_says(g, "delta"),
            api_file(g),
            either(has(has(nth(1), fragment(g)), field="arguments"), early),
        ),
    )


def start_arguments(g: Grammar) -> Matcher:
    fragments = rf"{schema.ARGUMENTS_DELTA}|ArgumentsDelta|{schema.MISTAUGHT_FRAGMENT_FIELD}|delta[^\n]*arguments"
    return every(
        kind(*g.keys),
        word("arguments"),
        sealed(
            scope_says(g, quoted("step.start")),
            scope_says(g, quoted("function_call")),
            scope_says(g, "event_type"),
            api_file(g),
            no(file_says(g, fragments)),
            read_token(g, ("arguments",), field_value(g, "step", ANYTHING)),
        ),
    )
