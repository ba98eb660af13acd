# Copied from ../javascript by `python -m tools.pack`.
id: GIA201-typescript
language: typescript
severity: error
message: This stream event was renamed, so the test never holds
note: >-
  The names are now `interaction.created` for `interaction.start`, `step.start` for `content.start`, `step.delta` for
  `content.delta`, `step.stop` for `content.stop`, `interaction.completed` for `interaction.complete`.
rule:
  regex: '^["''](?:event: ?)?(?:content\.(?:start|delta|stop)|interaction\.(?:start|complete))["'']$'
  all:
    - kind: string
    - matches: gia-api-typescript
    - matches: received
    - not: {matches: fallback}
  any: # Many services have an `interaction.complete`, so it takes another sign of a stream.
    - not: {regex: complete}
    - matches: {gia-near-typescript: {HAS: {matches: gia-call-typescript}}}
    - matches: {gia-tested-typescript: {SUBJECT: {regex: '^(?:[a-z]*(?:[eE]vent|[cC]hunk)|evt?[^a-z])'}}}
    - matches:
        gia-near-typescript:
          HAS: {kind: string, regex: '^.(?:content|step)\.|^.interaction\.start', matches: received}

utils:
  received:
    any:
      - matches: {gia-tested-typescript: {SUBJECT: {regex: 'event_type(?:["'']\])?$'}}}
      # OpenAI's stream helper has a `content.delta` too, on `type`.
      - all:
          - matches: {gia-tested-typescript: {SUBJECT: {kind: 'identifier, member_expression'}}}
          - not: {matches: {gia-tested-typescript: {SUBJECT: {regex: '(?:^|\.)type$'}}}}
      - inside: {kind: pair, field: key, not: {has: {field: value, regex: '^.(?:step|interaction)\.'}}} # A table.
      - inside: {kind: arguments, follows: {regex: \.addEventListener$}}
      - regex: '^.event:' # A line of a raw stream.
      - inside: # A constant, or a set of them.
          stopBy: {not: {kind: 'array, arguments, new_expression'}}
          kind: variable_declarator
          has: {field: name, matches: {gia-used-typescript: {AS: {matches: beside_event_type}}}}
  beside_event_type:
    inside: {stopBy: {not: {kind: member_expression}}, kind: 'binary_expression, call_expression', regex: event_type}
  # The function handles the new name too.
  fallback:
    any:
      - {regex: content.start, matches: {gia-near-typescript: {HAS: {kind: string, regex: ^.step\.start.$}}}}
      - {regex: content.delta, matches: {gia-near-typescript: {HAS: {kind: string, regex: ^.step\.delta.$}}}}
      - {regex: content.stop, matches: {gia-near-typescript: {HAS: {kind: string, regex: ^.step\.stop.$}}}}
      - regex: interaction.start
        matches: {gia-near-typescript: {HAS: {kind: string, regex: ^.interaction\.created.$}}}
      - regex: interaction.complete
        matches: {gia-near-typescript: {HAS: {kind: string, regex: ^.interaction\.completed.$}}}
