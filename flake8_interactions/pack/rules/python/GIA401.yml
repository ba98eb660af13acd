id: GIA401-python
language: python
severity: error
message: '`outputs` was removed, so it cannot be sent back as `input`'
note: Extend the history with the interaction's `steps`, not wrapped in a turn, or pass `previous_interaction_id`.
rule:
  regex: ^["']?outputs["']?$
  all:
    - kind: identifier, string
    - matches: {gia-field-python: {OF: {pattern: $_}}}
    - inside: {kind: 'attribute, subscript', matches: {gia-sent-python: {KEY: {regex: '^.?input.?$'}}}}
    - not: {inside: {inside: {kind: 'boolean_operator, conditional_expression', regex: steps}}} # A working fallback.
