"""What shows that a file uses the API, and that a value is an interaction, a step, an event or a delta."""

from flake8_interactions import schema
from tools.pack.forms import (
    ANYTHING,
    call,
    element,
    entry,
    file_says,
    function,
    method,
    read,
    returned,
    scope_says,
    unwrapped,
)
from tools.pack.grammar import Grammar, utility
from tools.pack.matchers import END, QUOTE, Matcher, either, every, has, inside, kind, no, nth, one_of, quoted, text
from tools.pack.origins import bound, field_value, held, held_or_bound, result_of

GEMINI = r"(?i)gemini|genai|generativelanguage|deep-research"
RESOURCE = r"\binteractions(?: as \w+\))?[?!]?\s*\.\s*"
SDK_CALL = rf"{RESOURCE}(?:with_\w+\.)?{one_of(schema.METHODS)}\b"
OWN_TABLE = r"\.interactions\s*=\s*(?:new (?:Map|Collection)\b|\{\}|\w*dict\()"
SDK_TYPES = r"genai\._?interactions\b|genai import [^\n]*interactions\b|\bInteractions(?:\.[A-Z]| as )"
DUMPERS = ("dict", "model_dump", "to_dict")
RESHAPERS = r"\.transform\(|model_validator"
RIVALS = r"(?i-u:openai)|\.responses\.|/responses\b"


@utility
def rest_file(g: Grammar) -> Matcher:
    """In a file that names the REST endpoint. Lyria on Vertex may still answer in the legacy shape."""
    vertex = text(one_of([schema.VERTEX_HOST]))
    lyria = text(f"(?i){schema.LEGACY_VERTEX_MODEL_PREFIX}")
    path = text(rf"(?:/|{QUOTE})interactions(?:[/?:$]|{QUOTE})")
    host = either(text(rf"{one_of([schema.GEMINI_HOST])}|(?i:x-goog-api-key)|/v1beta/interactions"), vertex)
    return inside(kind(g.root), path, host, no(every(lyria, vertex)), until=END)


@utility
def mentioned(g: Grammar) -> Matcher:
    """The quickest test that a file may use the API. It comes first where a token is common."""
    return file_says(g, "nteractions|event_type")


@utility
def api_file(g: Grammar) -> Matcher:
    """In a file that calls the API, names its types or tests for its events."""
    sdk = every(text(rf"{SDK_CALL}|{SDK_TYPES}|=\s*[\w.]+\.interactions\b"), text(GEMINI), no(text(OWN_TABLE)))
    client = text(rf"(?:[cC]lient|\bai|\baio)\)?[?!]?\.{RESOURCE[2:]}(?:create\b|get\(id=)")
    events = every(text("event_type"), text(quoted(*schema.TELLING_EVENTS, schema.ARGUMENTS_DELTA)))
    uses = either(inside(kind(g.root), either(sdk, client, events), until=END), rest_file(g))
    return every(mentioned(g), uses)


@utility
def beside_api(g: Grammar) -> Matcher:
    """In a file that speaks of Gemini and of interactions, and may get them from another module. Lyria is exempt."""
    return inside(
        kind(g.root),
        text("nteraction"),
        text(rf"{GEMINI}|deep research"),
        no(text(f"(?i)discord|{schema.LEGACY_VERTEX_MODEL_PREFIX}")),
        until=END,
    )


@utility
def resource(g: Grammar) -> Matcher:
    """`client.interactions`, and not a dict, a Map or a model's manager of that name."""
    client = r"(?i-u:client|\bai|aio|gemini|genai|google|sdk)\w*(?:\([^()]*\)| as \w+\))?[?!]?\s*\.\s*interactions$"
    table = (
        rf"\binteractions(?:\.(?:set|has|items|values)\(|\[|{QUOTE}?(?::[^=\n]*)?\s*[:=]\s*(?:new Map|\{{|\w*dict\())"
    )
    is_sdk = either(
        every(text(client), no(file_says(g, OWN_TABLE))),
        every(file_says(g, GEMINI), no(file_says(g, f"{table}|from django"))),
    )
    database = text(r"(?i)(?:\b|_)(?:db|database|prisma|orm|tx|store|storage|repo|repository)[?!]?\.interactions$")
    named = every(kind(g.member, "identifier"), text(r"\binteractions$"), no(database), is_sdk)
    return held(g, named)


def _sdk_method(g: Grammar, *names: str) -> Matcher:
    view = method(g, tuple(sorted(schema.RAW_RESPONSE_VIEWS)), resource(g))
    return unwrapped(g, method(g, names, either(resource(g), view)))


@utility
def create_call(g: Grammar) -> Matcher:
    """A call of `create`, made here or by a function that is handed the method, such as `asyncio.to_thread`."""
    creating = _sdk_method(g, "create")
    request_keys = entry(g, ("agent", "input", "model", *schema.NESTED_REQUESTS, *sorted(schema.TELLING_PARAMETERS)))
    keyed = either(has(kind(*g.pairs)), has(g.mapping(), nth(1), has(kind(*g.pairs))))
    fits = either(
        has(request_keys, until=kind(*g.pairs)),
        every(either(no(keyed), has(text(r"^(?:\*\*|\.\.\.)"), until=kind(*g.pairs))), file_says(g, GEMINI)),
    )
    handed = has(has(kind(g.member), creating), field="arguments")
    return every(kind(g.call), either(has(creating, field="function"), handed), has(fits, field="arguments"))


@utility
def api_call(g: Grammar) -> Matcher:
    """A call of `create`, `get` or `cancel`."""
    fetching = _sdk_method(g, *sorted(schema.METHODS - {"create"}))
    foreign_keyword = every(kind(*g.pairs), no(entry(g, tuple(sorted({*schema.GET_PARAMETERS, "interaction_id"})))))
    fetches = every(
        either(has(fetching, field="function"), has(has(kind(g.member), fetching), field="arguments")),
        no(has(has(foreign_keyword), field="arguments")),
        file_says(g, GEMINI),
    )
    return every(kind(g.call), either(create_call(g), fetches))


@utility
def call_result(g: Grammar) -> Matcher:
    """The call, also inside a retry helper, an executor or a time limit."""
    made = unwrapped(g, api_call(g))
    deferred = every(function(g), has(returned(g), made, until=function(g)))
    runner = text(r"(?i)retr|backoff|thread|executor|timeout|deadline|wait|limit|\b(?:run|call|exec)\w*$")
    return either(api_call(g), call(g, runner, has(either(deferred, made))))


def _sdk_type(g: Grammar, name: str) -> Matcher:
    """The type alone, optional, quoted or promised, but not a list of it."""
    prefix = r"""^:?\s*(?:Optional\[|Promise<)?["']?(?:(?:\w+\.)*(?:\w*[iI]nteractions|types)\.)?"""
    spelled = text(rf"""{prefix}{name}["']?[\]>]?(?:\s*\|\s*(?:None|null|undefined))*["']?$""")
    imported = rf"genai\._?interactions[\w.]* import\s*(?:\([^)]*|[^\n]*)\b{name}\b|\b[iI]nteractions\.{name}\b"
    return g.define(
        f"type-{name.lower()}",
        f"The SDK's type {name}.",
        every(spelled, file_says(g, imported), file_says(g, "genai")),
    )


@utility
def rest_body(g: Grammar) -> Matcher:
    """The decoded reply to an HTTP request, in a file that names the endpoint, unless another URL is in sight."""
    url = rf"{QUOTE}(?:https?://|\$?\{{[^}}]*\}}/|/)\w"
    request = every(kind(g.call), text(url), no(text(rf"interactions|{one_of([schema.GEMINI_HOST])}")))
    foreign = held(g, request)
    sent = held(
        g,
        call(g, text(r"(?:axios|fetch|urlopen|\.post|\.request)\w*$|axios\.get$")),
    )
    decoded = every(call(g, method(g, ("json",), no(foreign))), no(text(r"^(?:await )?(?:c\.)?req(?:uest)?\.")))
    content = either(
        sent,
        text(r"^Buffer\.concat\(|\.responseText$"),
        method(g, ("text", "content"), sent),
        call(g, method(g, ("text", "read", "getContentText"), every(sent, no(foreign)))),
    )
    parsed = call(g, text(r"^(?:JSON\.parse|json\.loads?)$"), has(unwrapped(g, content)))
    chained = call(g, method(g, ("then",), no(foreign)), text(r"=>\s*\w+\.json\(\)\s*\)$"))
    return every(either(decoded, parsed, chained, method(g, ("data",), every(sent, no(foreign)))), rest_file(g))


@utility
def local_interaction(g: Grammar) -> Matcher:
    """An interaction whose call, or SDK type, is in this function."""
    typed = _sdk_type(g, "Interaction")
    value = either(call_result(g), rest_body(g), g.cast(typed))
    return held_or_bound(g, value, g.annotated(typed)) if g.annotated(typed) else held(g, value)


@utility
def interaction(g: Grammar) -> Matcher:
    """An interaction, also as a copy, a dump, the result of a function of this file, or part of an event."""
    local = local_interaction(g)
    value = either(
        local,
        call(g, method(g, (*DUMPERS, "parse"), local)),
        every(call(g, text(r"^vars$|\.(?:parse|model_validate)$"), has(nth(1), local)), no(file_says(g, RESHAPERS))),
        method(g, ("__dict__",), local),
        every(read(g, ("interaction",)), scope_says(g, "event_type"), api_file(g)),
        result_of(g, local),
    )
    return either(local, held(g, value))


@utility
def parameter(g: Grammar) -> Matcher:
    """A parameter with no type, a loose one or one that is named for this API."""
    telling = text(r"(?i)\b(?:any|unknown|object|dict|mapping|record)\b|interaction|\{")
    untyped = no(g.annotated(no(telling))) if g.annotated(telling) else {}
    return unwrapped(g, bound(g, every(g.parameter(), untyped)))


@utility
def presumed_interaction(g: Grammar) -> Matcher:
    """An interaction, or a helper's parameter that is called one."""
    return either(interaction(g), every(text(r"(?i)interaction(?: as \w+\))?$"), parameter(g), api_file(g)))


@utility
def steps(g: Grammar) -> Matcher:
    """The whole list of an interaction's steps."""
    return field_value(g, "steps", presumed_interaction(g))


@utility
def event(g: Grammar) -> Matcher:
    """An element of a stream that a call in this function opened."""
    return unwrapped(g, bound(g, element(g, every(interaction(g), no(rest_body(g))))))


@utility
def event_type(g: Grammar) -> Matcher:
    """The field `event_type` of anything."""
    return field_value(g, "event_type", ANYTHING)


@utility
def delta(g: Grammar) -> Matcher:
    """A delta, in a function that handles this API's events."""
    handles = rf"event_type|{quoted(*schema.DELTA_EVENTS, schema.ARGUMENTS_DELTA)}"
    named = every(kind("identifier"), text("^delta$"))
    value = either(named, field_value(g, "delta", ANYTHING))
    return every(value, inside(either(function(g), kind(g.root)), text(handles), until=function(g)), api_file(g))
