id: GIA203-python
language: python
severity: error
message: A start event has `step`, not `content`
note: Read `event.step`. Tool calls and thoughts keep their `type`; text and media start as a `model_output` step.
rule:
  regex: ^["']?content["']?$
  all:
    - kind: identifier, string
    - matches: {gia-field-python: {OF: {regex: '^(?:[a-z_]*event|chunk|evt?|e)$', matches: gia-api-python}}}
    - inside: # A branch for a start event.
        stopBy: {kind: function_definition}
        kind: block
        follows: {stopBy: end, not: {kind: comment}, has: {stopBy: end, matches: start}}
    - not: {matches: migrated}

utils:
  start: {kind: string, regex: '^.(?:content|step)\.start.$'}
  migrated:
    matches: {gia-near-python: {HAS: {regex: '^.?step.?$', matches: {gia-field-python: {OF: {kind: identifier}}}}}}
