id: GIA501-python
language: python
severity: error
message: The SDK no longer has this type or module
note: >-
  Tool and thought classes end in `Step` now, stream events are `StepStart`, `StepDelta` and `StepStop`, and Python's
  types are in `google.genai.interactions`.
rule:
  kind: dotted_name, attribute
  any:
    - kind: dotted_name
      any:
        - regex: ^google\.genai\._interactions\.(?:types|resources|_exceptions|_streaming)
        - matches: removed
          inside: {stopBy: {kind: import_from_statement}, regex: '^from google\.genai\.interactions import'}
        - regex: ^(?:types|resources|(?:Async)?(?:APIResponse|Client|GeminiNextGenAPIClient))$
          inside: {regex: '^from google\.genai\._interactions import'}
    - regex: ^(?:google\.)?(?:genai\.)?[a-z_]*interactions\.[A-Z]
      all: [has: {field: attribute, matches: removed}, matches: gia-api-python]
  not: # A `try` that carries on may be a working fallback.
    inside: {stopBy: {kind: function_definition}, kind: try_statement, not: {has: {stopBy: end, kind: raise_statement}}}

utils:
  removed:
    regex: >-
      (?x) ^(?: Content(?:Start|Delta|Stop) | Interaction(?:Start|Complete)Event | UsageParam
      | (?:Turn|ThoughtContent)(?:Param)?
      | (?:Function|CodeExecution|URLContext|GoogleSearch|GoogleMaps|FileSearch|MCPServerTool)(?:Call|Result)Content
      (?:Param)? )$
