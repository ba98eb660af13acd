id: GIA201-python
language: python
severity: error
message: This stream event was renamed, so the test never holds
note: >-
  The names are now `interaction.created` for `interaction.start`, `step.start` for `content.start`, `step.delta` for
  `content.delta`, `step.stop` for `content.stop`, `interaction.completed` for `interaction.complete`.
rule:
  regex: '^["''](?:event: ?)?(?:content\.(?:start|delta|stop)|interaction\.(?:start|complete))["'']$'
  all:
    - kind: string
    - matches: gia-api-python
    - matches: received
    - not: {matches: fallback}
  any: # Many services have an `interaction.complete`, so it takes another sign of a stream.
    - not: {regex: complete}
    - matches: {gia-near-python: {HAS: {matches: gia-call-python}}}
    - matches: {gia-tested-python: {SUBJECT: {regex: '^(?:getattr\()?(?:[a-z_]*(?:event|chunk)|evt?[^a-z])'}}}
    - matches:
        gia-near-python: {HAS: {kind: string, regex: '^.(?:content|step)\.|^.interaction\.start', matches: received}}

utils:
  event_type: {kind: 'identifier, attribute, subscript, call', regex: 'event_type(?:["''].*)?$'}
  received:
    any:
      - matches: {gia-tested-python: {SUBJECT: {matches: event_type}}}
      # OpenAI's stream helper has a `content.delta` too, on `type`.
      - all:
          - matches: {gia-tested-python: {SUBJECT: {kind: 'identifier, attribute, subscript, call'}}}
          - not: {matches: {gia-tested-python: {SUBJECT: {regex: '[."'']type(?:["''].*)?$'}}}}
      - inside: {kind: pair, field: key, not: {has: {field: value, regex: '^.(?:step|interaction)\.'}}} # A table.
      - inside: {stopBy: {kind: 'block, case_pattern'}, kind: case_pattern} # `case {"event_type": ...}`
        matches: {gia-near-python: {HAS: {kind: dict_pattern, regex: event_type}}}
      - regex: '^.event:' # A line of a raw stream.
      - inside: # A constant, or a set of them.
          stopBy: {not: {kind: 'tuple, list, set, argument_list, call'}}
          kind: assignment
          has:
            field: left
            matches: {gia-used-python: {AS: {matches: {gia-tested-python: {SUBJECT: {matches: event_type}}}}}}
  # The function handles the new name too.
  fallback:
    any:
      - {regex: content.start, matches: {gia-near-python: {HAS: {kind: string, regex: ^.step\.start.$}}}}
      - {regex: content.delta, matches: {gia-near-python: {HAS: {kind: string, regex: ^.step\.delta.$}}}}
      - {regex: content.stop, matches: {gia-near-python: {HAS: {kind: string, regex: ^.step\.stop.$}}}}
      - {regex: interaction.start, matches: {gia-near-python: {HAS: {kind: string, regex: ^.interaction\.created.$}}}}
      - regex: interaction.complete
        matches: {gia-near-python: {HAS: {kind: string, regex: ^.interaction\.completed.$}}}
