# Copied from ../javascript by `python -m tools.pack`.
id: GIA202-tsx
language: tsx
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
            - matches: {gia-field-tsx: {OF: {matches: event}}}
            - not: {matches: {gia-near-tsx: {HAS: {regex: ^event_type$}}}}
        - regex: partial_arguments
          all:
            - matches: {gia-field-tsx: {OF: {regex: delta, matches: gia-api-tsx}}}
            - not: {matches: {gia-near-tsx: {HAS: {kind: member_expression, regex: 'delta\??\.arguments$'}}}}
        - regex: ^.arguments.$
          all:
            - matches: {gia-tested-tsx: {SUBJECT: {regex: delta.*\.type$, matches: gia-api-tsx}}}
            - not: {matches: {gia-near-tsx: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}

utils:
  stream: {matches: {gia-value-tsx: {IS: {matches: gia-call-tsx}}}}
  loop: {kind: for_in_statement, has: {field: right, matches: stream}}
  item: {matches: {gia-value-tsx: {IS: {matches: loop}}}}
  event: {all: [kind: identifier, matches: gia-api-tsx, matches: {gia-value-tsx: {IS: {matches: item}}}]}
