# Copied from ../javascript by `python -m tools.pack`.
id: GIA106-typescript
language: typescript
severity: error
message: >-
  `output_text` and its siblings are computed by the SDK, so a REST body or an event's interaction lacks them
note: In a REST body, read the `content` of each `model_output` step. In a stream, gather the deltas.
rule:
  regex: ^["']?output_(?:text|image|audio|video)["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier_pattern, string
    - matches: gia-api-typescript
    - matches:
        gia-field-typescript:
          OF: {all: [matches: {gia-value-typescript: {IS: {matches: raw}}}, matches: gia-interaction-typescript]}
    - not:
        inside: {stopBy: {kind: statement_block}, kind: binary_expression, has: {field: right, kind: call_expression}}
    - not: {matches: {gia-near-typescript: {HAS: {regex: '^.?steps.?$'}}}}

utils:
  raw: {regex: '\.json\(\)$|^data$|\.data$|^(?:event|chunk)\.interaction$'}
