id: GIA202-python
language: python
severity: error
message: Migration articles teach this name, but no current SDK has it
note: >-
  An event has `event_type`, not `type`. Argument deltas have the type `arguments_delta` and the field `arguments`. A
  failure has the status `failed`.
utils:
  stream: {matches: {gia-value-python: {IS: {matches: gia-call-python}}}}
  event: {matches: {gia-value-python: {IS: {kind: 'for_statement, for_in_clause', has: {field: right, matches: stream}}}}}
rule:
  regex: ^["']?(?:type|partial_arguments|arguments)["']?$
  all:
    - kind: identifier, string
    - any:
        - regex: type
          matches: {gia-field-python: {OF: {all: [kind: identifier, matches: gia-api-python, matches: event]}}}
          not: {matches: {gia-near-python: {HAS: {regex: '^.?event_type.?$', inside: {kind: 'attribute, argument_list'}}}}}
        - regex: partial_arguments
          matches: {gia-field-python: {OF: {regex: delta, matches: gia-api-python}}}
          not: {matches: {gia-near-python: {HAS: {regex: 'delta(?:\.|, .)arguments.?$'}}}}
        - regex: ^.arguments.$
          matches: {gia-tested-python: {SUBJECT: {regex: delta.*type, matches: gia-api-python}}}
          not: {matches: {gia-near-python: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}
