# One of an interaction's steps: picked by index, or the variable of a loop over them all.
id: gia-step-python
language: python
rule:
  any: [kind: identifier, regex: steps]
  all:
    - inside: {stopBy: end, kind: 'function_definition, module', regex: '[."'']steps'}
    - matches:
        gia-value-python:
          IS:
            any:
              - {kind: subscript, not: {has: {kind: slice}}, has: {field: value, matches: steps}}
              - {kind: 'for_statement, for_in_clause', has: {field: right, matches: steps}}

utils:
  field: {regex: '^["'']?steps["'']?$', matches: {gia-field-python: {OF: {matches: gia-interaction-python}}}}
  read:
    kind: 'attribute, subscript, call'
    any: [has: {matches: field}, has: {field: arguments, has: {matches: field}}]
  steps: {matches: {gia-value-python: {IS: {matches: read}}}}
