id: GIA202-javascript
language: javascript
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
            - matches: {gia-field-javascript: {OF: {matches: event}}}
            - not: {matches: {gia-near-javascript: {HAS: {regex: ^event_type$}}}}
        - regex: partial_arguments
          all:
            - matches: {gia-field-javascript: {OF: {regex: delta, matches: gia-api-javascript}}}
            - not: {matches: {gia-near-javascript: {HAS: {kind: member_expression, regex: 'delta\??\.arguments$'}}}}
        - regex: ^.arguments.$
          all:
            - matches: {gia-tested-javascript: {SUBJECT: {regex: delta.*\.type$, matches: gia-api-javascript}}}
            - not: {matches: {gia-near-javascript: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}

utils:
  stream: {matches: {gia-value-javascript: {IS: {matches: gia-call-javascript}}}}
  loop: {kind: for_in_statement, has: {field: right, matches: stream}}
  item: {matches: {gia-value-javascript: {IS: {matches: loop}}}}
  event: {all: [kind: identifier, matches: gia-api-javascript, matches: {gia-value-javascript: {IS: {matches: item}}}]}
