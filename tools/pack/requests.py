"""GIA301 to GIA304: the settings of a request."""

from flake8_interactions import schema
from tools.pack.destinations import reaching
from tools.pack.evidence import RIVALS, api_file, create_call, rest_file
from tools.pack.forms import assigned, call, entry, file_says, key_token, scope_says, unwrapped, value_of, wrapped
from tools.pack.grammar import Grammar, utility
from tools.pack.matchers import (
    QUOTE,
    Matcher,
    either,
    every,
    follows,
    has,
    inside,
    kind,
    no,
    nth,
    precedes,
    sealed,
    text,
    word,
)
from tools.pack.origins import held

CONFIGS = ("config", "generationConfig", "generation_config")
SCHEMA_MAKERS = r"(?:json_schema|toJSONSchema|zodToJsonSchema)$"


@utility
def merged(g: Grammar) -> Matcher:
    """The node's keys go into its parent."""
    return either(wrapped(g), g.merged())


@utility
def rest_request(g: Grammar) -> Matcher:
    """A literal with `input` and a model or an agent, in a file that names the endpoint and no rival."""
    shaped = every(has(entry(g, ("input",))), has(entry(g, ("agent", "model", "previous_interaction_id"))))
    is_literal = either(no(kind(g.arguments)), inside(text(r"^dict\(")))
    is_ours = either(no(file_says(g, RIVALS)), has(entry(g, tuple(sorted(schema.TELLING_PARAMETERS)))))
    return every(g.mapping(), shaped, is_literal, rest_file(g), is_ours)


@utility
def request(g: Grammar) -> Matcher:
    """A mapping, or a variable, that is sent as a request."""
    arguments = every(kind(g.arguments), inside(create_call(g)))
    nested = inside(entry(g, schema.NESTED_REQUESTS), inside(arguments), field="value")
    place = either(arguments, every(nth(1), inside(arguments)), nested, rest_request(g))
    sent = reaching(g, merged(g), place)
    return either(sent, every(rest_file(g), held(g, rest_request(g))))


@utility
def request_like(g: Grammar) -> Matcher:
    """Settings that go where YAML cannot follow, with a key that `generate_content` does not have."""
    own_keys = either(
        has(entry(g, ("input", "previous_interaction_id"))), every(kind(g.literal), has(entry(g, ("response_format",))))
    )
    passed_through = text("response_mime_type=response_mime_type")
    return every(g.mapping(), own_keys, no(passed_through), no(file_says(g, RIVALS)), no(inside(entry(g, CONFIGS))))


def _setting(g: Grammar, key: str, owner: Matcher, *conditions: Matcher, value: Matcher | None = None) -> Matcher:
    removal = rf"\.pop\({QUOTE}{key}{QUOTE}|\bdel(?:ete)? [\w.]+(?:\.|\[{QUOTE}){key}\b"
    unset = either(scope_says(g, rf"\.\.\.\w[^{{}}]*\b{key}: undefined\b"), file_says(g, removal))
    return every(kind(*g.keys), word(key), sealed(api_file(g), *conditions, key_token(g, key, owner, value), no(unset)))


def mime_type(g: Grammar) -> Matcher:
    return _setting(g, "response_mime_type", either(request_like(g), request(g)))


def bare_schema(g: Grammar) -> Matcher:
    typed = has(entry(g, ("type",), unwrapped(g, every(kind(*g.strings), word(*schema.JSON_SCHEMA_TYPES)))))
    literal = every(g.mapping(), either(typed, has(entry(g, ("properties",)))))
    value = held(g, either(literal, call(g, text(SCHEMA_MAKERS))))
    # Beside `response_mime_type`, that key's finding covers the schema too.
    covered = either(
        scope_says(g, "response_mime_type"),
        every(file_says(g, "response_mime_type"), scope_says(g, r"\*\*\w|\.\.\.\w")),
    )
    owner = either(request(g), every(g.mapping(), has(entry(g, ("input",))), no(file_says(g, RIVALS))))
    return _setting(g, "response_format", owner, no(covered), value=value)


def image_config(g: Grammar) -> Matcher:
    place = value_of(g, ("generation_config",), request(g))
    key = rf"generation_config(?:{QUOTE}\])?$"
    member = every(text(key), either(has(request(g), field="object"), has(request(g), field=g.subscript_object)))
    config = either(reaching(g, merged(g), place), member)
    return _setting(g, "image_config", config)


def legacy_revision(g: Grammar) -> Matcher:
    year, month, day = schema.FIRST_STEPS_REVISION.split("-")
    earlier = "|".join(f"{number:02}" for number in range(1, int(day)))
    date = every(kind(*g.strings), text(f"^{QUOTE}{year}-{month}-(?:{earlier}){QUOTE}$"))
    value = held(g, date)
    is_set = either(
        inside(kind("pair"), has(value, field="value"), field="key"),
        inside(kind(g.subscript), assigned(g, value)),
        every(
            inside(kind(g.arguments), inside(text(r"^[\w.]+\.(?:set|append|add_header)\("))),
            precedes(value, until=kind(*g.strings)),
            no(follows(kind(*g.strings))),
        ),
    )
    header = text(f"(?i)^{QUOTE}{schema.REVISION_HEADER}{QUOTE}$")
    return every(kind(*g.strings), header, sealed(is_set, api_file(g)))
