"""What the Gemini Interactions API has and had: tables only.

"Legacy" is google-genai 1.75.0 and @google/genai 1.52.0, "current" is 3.12.0 of both. The tests hold these tables
against those SDKs.
"""

# Packages and versions

PYTHON_PACKAGE = "google-genai"
NODE_PACKAGE = "@google/genai"
PYTHON_NAMESPACE = "google.genai"
SDK_IMPORT = r"""(?m)["']\S*@google/genai|^[ \t]*(?:from|import) google(?:\.genai| import .*\bgenai)"""
FIRST_STEPS_VERSION = "2.0.0"
FIRST_OUTPUT_TEXT_VERSION = "2.4.0"  # 2.3 has the property, but it fails on a reply that ends in non-text.
LAST_LEGACY_VERSIONS = {PYTHON_PACKAGE: "1.75.0", NODE_PACKAGE: "1.52.0"}
# Both SDKs got a new client. Python has no `_interactions` from here until the shim.
NEW_CLIENT_VERSION = "2.9.0"
FIRST_SHIM_VERSION = "2.34.0"
FIRST_V1_VERSION = "3.0.0"  # The default path is /v1/, not /v1beta/.
# Python 2.9 to 2.33 damages some requests without a word. JavaScript has no 2.34.
RECOMMENDED_VERSIONS = {PYTHON_PACKAGE: "2.34.0", NODE_PACKAGE: "2.11.0"}

# Calls

METHODS = frozenset({"create", "get", "cancel"})
RAW_RESPONSE_VIEWS = frozenset({"with_raw_response", "with_streaming_response"})
TRANSPORT_PARAMETERS = frozenset({"api_version", "extra_body", "extra_headers", "extra_query", "timeout"})
GET_PARAMETERS = TRANSPORT_PARAMETERS | {"id", "include_input", "last_event_id", "stream"}
CREATE_PARAMETERS = TRANSPORT_PARAMETERS | frozenset(
    """
    agent agent_config background generation_config input model previous_interaction_id response_format
    response_mime_type response_modalities service_tier store stream system_instruction tools webhook_config
    """.split()  # noqa: SIM905
)
# Parameters of `create` that no other library's `create` has.
TELLING_PARAMETERS = frozenset(
    {"agent_config", "generation_config", "previous_interaction_id", "response_mime_type", "response_modalities"}
)
SUPERSEDED_PARAMETERS = frozenset({"response_mime_type", "response_modalities"})
NESTED_REQUESTS = ("request", "extra_body")

GEMINI_HOST = "generativelanguage.googleapis.com"
VERTEX_HOST = "aiplatform.googleapis.com"
LEGACY_VERTEX_MODEL_PREFIX = "lyria"
MODEL_FAMILIES = ("gemini", "deep-research", "antigravity")
KEY_HEADER = "x-goog-api-key"
REVISION_HEADER = "Api-Revision"
FIRST_STEPS_REVISION = "2026-05-20"

OTHER_SERVICE = "another service"
PACKAGES_WITH_OUTPUTS = ("mistralai", "@mistralai", "vllm")  # Their replies have a field of that name.
# Packages whose own values have `outputs`, or events with the legacy names; and the rest of the SDKs.
LOOK_ALIKE_PACKAGES = (
    *(OTHER_SERVICE, "argparse", "anthropic", "@anthropic-ai", "@actions", "gradio", "keras", "langsmith"),
    *("nbformat", "onnx", "openai", "tensorflow", "@tensorflow", "torch", "transformers", "vscode"),
    *(PYTHON_NAMESPACE, NODE_PACKAGE, *PACKAGES_WITH_OUTPUTS),
)

# Retired ids, each with its day of shutdown and its successor. They are reported, for the Gemini API alone: read from a
# third party's copy of Google's deprecations page, taken on 2026-11-14. Google calls these the earliest dates.
RETIRED_IDS = {
    "deep-research-pro-preview-12-2025": ("2026-10-23", "deep-research-preview-04-2026"),
    "antigravity-preview-05-2026": ("2026-10-05", "antigravity-preview-09-2026"),
    "gemini-3-pro-preview": ("2026-03-09", "gemini-3.1-pro-preview"),
    "gemini-3.1-flash-lite-preview": ("2026-05-25", "gemini-3.1-flash-lite"),
    "gemini-3-pro-image-preview": ("2026-06-25", "gemini-3-pro-image"),
    "gemini-3.1-flash-image-preview": ("2026-06-25", "gemini-nano-banana-2.1"),
    "gemini-2.5-flash-image-preview": ("2026-01-15", "gemini-nano-banana-2.1"),
    "gemini-2.0-flash": ("2026-06-01", "gemini-3.6-flash"),
    "gemini-2.0-flash-001": ("2026-06-01", "gemini-3.6-flash"),
    "gemini-2.0-flash-lite": ("2026-06-01", "gemini-3.1-flash-lite"),
    "gemini-2.0-flash-lite-001": ("2026-06-01", "gemini-3.1-flash-lite"),
    "gemini-2.5-flash-preview-09-2025": ("2026-02-17", "gemini-3.6-flash"),
    "gemini-2.5-flash-lite-preview-09-2025": ("2026-03-31", "gemini-3.1-flash-lite"),
    "gemini-2.5-computer-use-preview-10-2025": ("2026-07-28", "gemini-3.8-flash"),
    "gemini-omni-flash-preview": ("2026-10-22", "gemini-omni-1.2-flash"),
    "gemini-robotics-er-1.6-preview": ("2026-08-31", "gemini-robotics-er-2-preview"),
    "gemini-3.1-flash-tts-preview": ("2026-12-18", "gemini-3.8-flash-tts"),
    "gemini-2.5-flash-preview-tts": ("2026-12-18", "gemini-3.8-flash-tts"),
    "gemini-2.5-pro-preview-tts": ("2026-12-18", "gemini-3.8-flash-tts"),
}

# What /v1/ refuses, by other projects' reports of August to November 2026. It also refuses a list of bare blocks.
BETA_ONLY_MODELS = frozenset({"gemini-flash-latest", "gemini-flash-lite-latest", "gemini-pro-latest"})
BETA_ONLY_PARAMETERS = frozenset({"response_modalities"})

# Responses

CONTENT_TYPES = frozenset({"text", "image", "audio", "video", "document"})
CONTENT_FIELDS = frozenset({"text", "data", "mime_type", "uri", "annotations"})
CONTENT_STEP_TYPES = frozenset({"model_output", "user_input"})
SYSTEM_STEP = "system_input"  # It has `content` too, but no reply holds one.

# The items of `outputs` that became steps of the same `type`, each with the stem of its class name.
MOVED_TYPES = {
    "thought": "Thought",
    "function_call": "FunctionCall",
    "function_result": "FunctionResult",
    "code_execution_call": "CodeExecutionCall",
    "code_execution_result": "CodeExecutionResult",
    "url_context_call": "URLContextCall",
    "url_context_result": "URLContextResult",
    "google_search_call": "GoogleSearchCall",
    "google_search_result": "GoogleSearchResult",
    "google_maps_call": "GoogleMapsCall",
    "google_maps_result": "GoogleMapsResult",
    "file_search_call": "FileSearchCall",
    "file_search_result": "FileSearchResult",
    "mcp_server_tool_call": "MCPServerToolCall",
    "mcp_server_tool_result": "MCPServerToolResult",
}
STEP_TYPES = CONTENT_STEP_TYPES.union(MOVED_TYPES)

# Computed by the SDKs, so absent from REST bodies and from an event's interaction.
OUTPUT_PROPERTIES = frozenset({"output_text", "output_image", "output_audio", "output_video"})
NEW_ANSWER_FIELDS = OUTPUT_PROPERTIES | {"steps"}
ANSWER_FIELDS = NEW_ANSWER_FIELDS | {"outputs"}  # The ways to the answer, in either schema.

# Fields that an item of `outputs` had, and that the step of the same type lacks.
LOST_STEP_FIELDS = {
    "signature": frozenset({"function_call", "function_result", "mcp_server_tool_call", "mcp_server_tool_result"}),
    "result": frozenset({"file_search_result"}),
}
# Fields that only a whole interaction has, and an event's no longer does.
LOST_EVENT_FIELDS = SUPERSEDED_PARAMETERS.union(
    ("agent_config", "input", "previous_interaction_id", "response_format"),
    ("system_instruction", "tools", "webhook_config"),
)
TIMESTAMP_FIELDS = frozenset({"created", "updated"})  # Python had them as datetimes until the new client.
# What went with the old client: JavaScript's helpers, and Python's ways to leave a parameter out.
PROMISE_HELPERS = frozenset({"asResponse", "withResponse"})
STREAM_HELPERS = frozenset({"controller", "toReadableStream"})
SENTINELS = frozenset({"NOT_GIVEN", "not_given", "omit"})
REMOVED_SEARCH_FIELDS = frozenset({"rendered_content", "title", "url"})
RENAMED_FIELDS = {
    "rendered_content": "search_suggestions",
    "source": "url",
    "total_reasoning_tokens": "total_thought_tokens",
}

# The SDKs' general errors, which no Interactions call raises. Seen by running 1.75.0, 1.52.0 and 3.12.0 on 2027-01-02.
GENERAL_ERRORS = frozenset(
    {*(f"google.genai.errors.{name}" for name in ("APIError", "ClientError", "ServerError")), "@google/genai.ApiError"}
)
# The resources of a client, whose calls do raise them.
OTHER_RESOURCES = frozenset(
    """
    auth_tokens authTokens batches caches chats file_search_stores fileSearchStores files live models operations tunings
    """.split()  # noqa: SIM905
)

# The statuses at which any interaction may end. Read in 3.12.0 on 2027-01-02. It also has `requires_action`, `idle` and
# `requires_continuation`, which come only with features that a request must ask for.
FINAL_STATUSES = ("completed", "failed", "cancelled", "incomplete", "budget_exceeded")
CONTINUED_STATUS = "requires_continuation"

# Streams

RENAMED_EVENTS = {
    "interaction.start": "interaction.created",
    "content.start": "step.start",
    "content.delta": "step.delta",
    "content.stop": "step.stop",
    "interaction.complete": "interaction.completed",
}
CURRENT_EVENTS = frozenset({*RENAMED_EVENTS.values(), "interaction.status_update", "error"})
EVENT_NAMES = CURRENT_EVENTS.union(RENAMED_EVENTS)
START_EVENTS = frozenset({"content.start", "step.start"})
DELTA_EVENTS = frozenset({"content.delta", "step.delta"})
# No other API has an `event_type` with one of these values. Many have an "interaction.complete".
TELLING_EVENTS = frozenset(RENAMED_EVENTS) - {"interaction.complete"}

ARGUMENTS_DELTA = "arguments_delta"
RENAMED_DELTAS = {"function_call": ARGUMENTS_DELTA, "text_annotation": "text_annotation_delta"}
# Taught by migration articles, though no current SDK has them.
MISTAUGHT_DELTA = "arguments"
FRAGMENT_DELTAS = frozenset({ARGUMENTS_DELTA, MISTAUGHT_DELTA})
MISTAUGHT_FRAGMENT_FIELD = "partial_arguments"
# A tool's delta used to carry these. Now only `step.start` does.
START_ONLY_FIELDS = frozenset({"id", "call_id"})

# Requests

FORMAT_TYPES = frozenset({"text", "image", "audio", "video"})
TEXT_MIME_TYPES = frozenset({"application/json", "text/plain"})
IMAGE_FORMAT_FIELDS = frozenset({"aspect_ratio", "image_size"})
JSON_SCHEMA_TYPES = frozenset({"object", "array", "string", "number", "integer", "boolean"})
JSON_SCHEMA_KEYWORDS = frozenset({"$defs", "$ref", "$schema", "allOf", "anyOf", "enum", "items", "oneOf", "properties"})
ROLE_STEPS = {"user": "user_input", "model": "model_output", "assistant": "model_output"}

# Names of other APIs, and what this one has. Read in google-genai and @google/genai 3.12.0 on 2027-01-02. The schema
# is open and moves, so a name that is in none of these tables is never taken for wrong.

GENERATION_KEYS = frozenset(
    """
    audio_config image_config max_output_tokens seed speech_config stop_sequences temperature thinking_level
    thinking_summaries tool_choice top_p transcription_config video_config
    """.split()  # noqa: SIM905
)
FOREIGN_REQUEST_KEYS = {"contents": "input", "config": "generation_config"}
FOREIGN_GENERATION_KEYS = {
    "thinking_config": "thinking_level",
    "thinking_budget": "thinking_level",
    "tool_config": "tool_choice",
}
FORMAT_KEYS = frozenset({"response_format", "response_mime_type"})
# `generate_content` has a tool under its name, where this API has the name as the tool's `type`.
KEYED_TOOLS = {
    "code_execution": "code_execution",
    "computer_use": "computer_use",
    "file_search": "file_search",
    "google_maps": "google_maps",
    "google_search": "google_search",
    "url_context": "url_context",
    "function_declarations": "function",
}
FOREIGN_INPUT_TYPES = {"function_response": "function_result", "input_text": "text"}
FOREIGN_ID_PARAMETER = "interaction_id"
FOREIGN_FIELDS = {
    "text": "output_text",
    "outputText": "output_text",
    "parts": "steps",
    "candidates": "steps",
    "usage_metadata": "usage",
    "usageMetadata": "usage",
}
FOREIGN_USAGE_FIELDS = {
    **dict.fromkeys(("input_tokens", "prompt_tokens", "prompt_token_count", "promptTokenCount"), "total_input_tokens"),
    **dict.fromkeys(
        ("output_tokens", "completion_tokens", "candidates_token_count", "candidatesTokenCount"), "total_output_tokens"
    ),
    **dict.fromkeys(("total_token_count", "totalTokenCount"), "total_tokens"),
}

# Type names

PYTHON_TYPES_MODULE = "google.genai.interactions"

RENAMED_TYPES = {
    "ContentStart": "StepStart",
    "ContentDelta": "StepDelta",
    "ContentStop": "StepStop",
    "InteractionStartEvent": "InteractionCreatedEvent",
    "InteractionCompleteEvent": "InteractionCompletedEvent",
    "Turn": "Step",
    **{f"{stem}Content": f"{stem}Step" for stem in MOVED_TYPES.values()},
}
RENAMED_PYTHON_TYPES = {
    "TurnParam": "StepParam",
    "UsageParam": "UsageTypedDict",
    **{f"{stem}ContentParam": f"{stem}StepParam" for stem in MOVED_TYPES.values()},
}
# These went before the last legacy release.
EARLY_RENAMED_TYPES = {"InteractionEvent": "InteractionSSEEvent"}
MEDIA_KINDS = ("Audio", "Image", "Video")
EARLY_RENAMED_PYTHON_TYPES = {
    f"{kind}MimeType{suffix}": f"{kind}ContentMimeType" for kind in MEDIA_KINDS for suffix in ("", "Param")
}
# Removed with no successor of the same shape, each with what to write.
DROPPED_SCRIPT_TYPES = {
    "ToolChoice": "`ToolChoiceType | ToolChoiceConfig`",
    **{f"{kind}MimeType": f'`{kind}Content["mime_type"]`' for kind in MEDIA_KINDS},
}
DROPPED_PYTHON_TYPES = {"WebhookRotateSigningSecretResponse": "the type that `rotate_signing_secret` returns"}
# Their successors are unions, which can annotate a value but not build or test one.
UNION_SUCCESSORS = frozenset({"Turn", "TurnParam"})
# Members of TypeScript's `ContentDelta` that `StepDelta` has under another name.
RENAMED_DELTA_TYPES = {"FunctionCall": "ArgumentsDelta", "TextAnnotation": "TextAnnotationDelta"}

# The private package is now a shim. It has one submodule, and its `types` is the unrelated `google.genai.types`.
PRIVATE_PACKAGE = "google.genai._interactions"
PRIVATE_TYPES_MODULE = "google.genai._interactions.types"
SHIM_SUBMODULES = frozenset({"core"})
REMOVED_SHIM_NAMES = frozenset(
    {
        "APIResponse",
        "AsyncAPIResponse",
        "AsyncClient",
        "AsyncGeminiNextGenAPIClient",
        "Client",
        "GeminiNextGenAPIClient",
        "resources",
        "types",
    }
)
# Removed submodules whose classes the shim itself exports.
SHIMMED_SUBMODULES = frozenset({"_exceptions", "_streaming"})

# Classes that both eras have, beside the renamed ones above.
KEPT_TYPES = frozenset(
    """
    AllowedTools AllowedToolsParam Annotation AnnotationParam AudioContent AudioContentParam CodeExecutionCallArguments
    CodeExecutionCallArgumentsParam Content ContentParam DeepResearchAgentConfig DeepResearchAgentConfigParam
    DocumentContent DocumentContentParam DynamicAgentConfig DynamicAgentConfigParam ErrorEvent FileCitation
    FileCitationParam Function FunctionParam GenerationConfig GenerationConfigParam GoogleMapsCallArguments
    GoogleMapsCallArgumentsParam GoogleMapsResult GoogleMapsResultParam GoogleSearchCallArguments
    GoogleSearchCallArgumentsParam GoogleSearchResult GoogleSearchResultParam ImageConfig ImageConfigParam ImageContent
    ImageContentParam Interaction InteractionCreateParams InteractionGetParams InteractionSSEEvent
    InteractionStatusUpdate Model ModelParam PlaceCitation PlaceCitationParam SpeechConfig SpeechConfigParam TextContent
    TextContentParam ThinkingLevel Tool ToolChoiceConfig ToolChoiceConfigParam ToolChoiceType ToolParam URLCitation
    URLCitationParam URLContextCallArguments URLContextCallArgumentsParam URLContextResult URLContextResultParam Usage
    VideoContent VideoContentParam
    """.split()  # noqa: SIM905
)

# The `event_type` or `type` of each class that has just one.
EVENT_CLASSES = {
    "InteractionStartEvent": "interaction.start",
    "InteractionCreatedEvent": "interaction.created",
    "InteractionCompleteEvent": "interaction.complete",
    "InteractionCompletedEvent": "interaction.completed",
    "InteractionStatusUpdate": "interaction.status_update",
    "ContentStart": "content.start",
    "ContentDelta": "content.delta",
    "ContentStop": "content.stop",
    "StepStart": "step.start",
    "StepDelta": "step.delta",
    "StepStop": "step.stop",
    "ErrorEvent": "error",
}
STEP_CLASSES = {
    "ModelOutputStep": "model_output",
    "UserInputStep": "user_input",
    **{f"{stem}Step": name for name, stem in MOVED_TYPES.items()},
}
CONTENT_CLASSES = {f"{name.title()}Content": name for name in CONTENT_TYPES}
LEGACY_OUTPUT_CLASSES = {f"{stem}Content": name for name, stem in MOVED_TYPES.items()}
DELTA_CLASSES = {"TextDelta": "text", "ArgumentsDelta": ARGUMENTS_DELTA, "TextAnnotationDelta": "text_annotation_delta"}
ANNOTATION_CLASSES = {"URLCitation": "url_citation", "FileCitation": "file_citation", "PlaceCitation": "place_citation"}
