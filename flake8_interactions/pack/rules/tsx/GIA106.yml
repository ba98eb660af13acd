# Copied from ../javascript by `python -m tools.pack`.
id: GIA106-tsx
language: tsx
severity: error
message: >-
  `output_text` and its siblings are computed by the SDK, so a REST body or an event's interaction lacks them
note: In a REST body, read the `content` of each `model_output` step. In a stream, gather the deltas.
rule:
  regex: ^["']?output_(?:text|image|audio|video)["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier_pattern, string
    - matches: gia-api-tsx
    - matches:
        gia-field-tsx:
          OF: {all: [matches: {gia-value-tsx: {IS: {matches: raw}}}, matches: gia-interaction-tsx]}
    - not:
        inside: {stopBy: {kind: statement_block}, kind: binary_expression, has: {field: right, kind: call_expression}}
    - not: {matches: {gia-near-tsx: {HAS: {regex: '^.?steps.?$'}}}}

utils:
  raw: {regex: '\.json\(\)$|^data$|\.data$|^(?:event|chunk)\.interaction$'}
