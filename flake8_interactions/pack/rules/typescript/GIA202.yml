# Copied from ../javascript by `python -m tools.pack`.
id: GIA202-typescript
language: typescript
severity: error
message: Migration articles teach this name, but no current SDK has it
note: >-
  An event has `event_type`, not `type`. Argument deltas have the type `arguments_delta` and the field `arguments`. A
  failure has the status `failed`.
rule:
  regex: ^(?:type|partial_arguments|["']arguments["'])$
  all:
    - kind: property_identifier, shorthand_property_identifier_pattern, string
    - any: # In each case, unless the function uses the right name too.
        - regex: type
          all:
            - matches: {gia-field-typescript: {OF: {matches: event}}}
            - not: {matches: {gia-near-typescript: {HAS: {regex: ^event_type$}}}}
        - regex: partial_arguments
          all:
            - matches: {gia-field-typescript: {OF: {regex: delta, matches: gia-api-typescript}}}
            - not: {matches: {gia-near-typescript: {HAS: {kind: member_expression, regex: 'delta\??\.arguments$'}}}}
        - regex: ^.arguments.$
          all:
            - matches: {gia-tested-typescript: {SUBJECT: {regex: delta.*\.type$, matches: gia-api-typescript}}}
            - not: {matches: {gia-near-typescript: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}

utils:
  stream: {matches: {gia-value-typescript: {IS: {matches: gia-call-typescript}}}}
  loop: {kind: for_in_statement, has: {field: right, matches: stream}}
  item: {matches: {gia-value-typescript: {IS: {matches: loop}}}}
  event: {all: [kind: identifier, matches: gia-api-typescript, matches: {gia-value-typescript: {IS: {matches: item}}}]}
