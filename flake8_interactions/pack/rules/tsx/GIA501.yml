# Copied from ../typescript by `python -m tools.pack`.
id: GIA501-tsx
language: tsx
severity: error
message: The SDK no longer has this type or module
note: >-
  Tool and thought classes end in `Step` now, stream events are `StepStart`, `StepDelta` and `StepStop`, and Python's
  types are in `google.genai.interactions`.
rule:
  kind: nested_type_identifier, nested_identifier
  all:
    - has: {nthChild: 2, matches: removed}
    - any: # The SDK's namespace, by its own name or an alias.
        - regex: ^(?:[A-Za-z]+\.)?Interactions\.
          not: {inside: {stopBy: end, kind: program, not: {regex: '@google/genai'}}}
        - has: {nthChild: 1, matches: {gia-used-tsx: {AS: {inside: {regex: '^(?:type )?Interactions as '}}}}}

utils:
  removed:
    regex: >-
      (?x) ^(?: Content(?:Start|Delta|Stop) | Interaction(?:Start|Complete)Event | Turn | ThoughtContent
      | (?:Function|CodeExecution|URLContext|GoogleSearch|GoogleMaps|FileSearch|MCPServerTool)(?:Call|Result)Content )$
