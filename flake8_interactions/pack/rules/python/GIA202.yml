id: GIA202-python
language: python
severity: error
message: Migration articles teach this name, but no current SDK has it
note: >-
  An event has `event_type`, not `type`. Argument deltas have the type `arguments_delta` and the field `arguments`. A
  failure has the status `failed`.
rule:
  regex: ^["']?(?:type|partial_arguments|arguments)["']?$
  all:
    - kind: identifier, string
    - any: # In each case, unless the function uses the right name too.
        - regex: type
          all:
            - matches: {gia-field-python: {OF: {matches: event}}}
            - not: {matches: {gia-near-python: {HAS: {regex: '^.event_type.$|^[a-z_]+\.event_type$'}}}}
        - regex: partial_arguments
          all:
            - matches: {gia-field-python: {OF: {regex: delta, matches: gia-api-python}}}
            - not: {matches: {gia-near-python: {HAS: {regex: '^[a-z_.(]*delta(?:\.|, .)arguments'}}}}
        - regex: ^.arguments.$
          all:
            - matches: {gia-tested-python: {SUBJECT: {regex: delta.*type, matches: gia-api-python}}}
            - not: {matches: {gia-near-python: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}

utils:
  stream: {matches: {gia-value-python: {IS: {matches: gia-call-python}}}}
  loop: {kind: 'for_statement, for_in_clause', has: {field: right, matches: stream}}
  event: {all: [kind: identifier, matches: gia-api-python, matches: {gia-value-python: {IS: {matches: loop}}}]}
