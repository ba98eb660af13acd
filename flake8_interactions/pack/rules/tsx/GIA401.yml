# Copied from ../javascript by `python -m tools.pack`.
id: GIA401-tsx
language: tsx
severity: error
message: '`outputs` was removed, so it cannot be sent back as `input`'
note: Extend the history with the interaction's `steps`, not wrapped in a turn, or pass `previous_interaction_id`.
rule:
  regex: ^["']?outputs["']?$
  all:
    - kind: property_identifier, string
    - matches: {gia-field-tsx: {OF: {pattern: $_}}}
    - inside: {matches: {gia-sent-tsx: {KEY: {regex: '^.?input.?$'}}}}
    - not: {inside: {inside: {kind: 'binary_expression, ternary_expression', regex: steps}}} # A working fallback.
