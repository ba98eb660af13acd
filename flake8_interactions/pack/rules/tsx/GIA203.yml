# Copied from ../javascript by `python -m tools.pack`.
id: GIA203-tsx
language: tsx
severity: error
message: A start event has `step`, not `content`
note: Read `event.step`. Tool calls and thoughts keep their `type`; text and media start as a `model_output` step.
rule:
  regex: ^content$
  all:
    - kind: property_identifier, shorthand_property_identifier_pattern
    - matches:
        gia-field-tsx:
          OF: {regex: '^\(?(?:[a-z]*[eE]vent|chunk|evt?|e)(?: as .*)?$', matches: gia-api-tsx}
    - inside: # A branch for a start event.
        stopBy: {kind: 'function_declaration, method_definition'}
        any: [has: {field: value, matches: start}, has: {field: condition, has: {stopBy: end, matches: start}}]
    - not: {matches: migrated}

utils:
  start: {kind: string, regex: '^.(?:content|step)\.start.$'}
  migrated:
    matches: {gia-near-tsx: {HAS: {regex: ^step$, matches: {gia-field-tsx: {OF: {pattern: $_}}}}}}
