id: GIA106-python
language: python
severity: error
message: >-
  `output_text` and its siblings are computed by the SDK, so a REST body or an event's interaction lacks them
note: In a REST body, read the `content` of each `model_output` step. In a stream, gather the deltas.
rule:
  regex: ^["']?output_(?:text|image|audio|video)["']?$
  all:
    - kind: identifier, string
    - matches: gia-api-python
    - matches:
        gia-field-python:
          OF: {all: [matches: {gia-value-python: {IS: {matches: raw}}}, matches: gia-interaction-python]}
    - not: {matches: {gia-near-python: {HAS: {kind: 'identifier, string', regex: '^.?steps.?$'}}}}

utils:
  raw: {any: [{kind: call, regex: '\.json\(\)$'}, {kind: attribute, regex: '^(?:event|chunk)\.interaction$'}]}
