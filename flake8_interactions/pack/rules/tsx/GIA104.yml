# Copied from ../javascript by `python -m tools.pack`.
id: GIA104-tsx
language: tsx
severity: warning
message: '`content` is read from every step, whatever its type'
note: >-
  Keep only the steps whose `type` is `model_output`: a thought has no `content`, and `get` also returns the prompt.
rule:
  regex: ^content$
  all:
    - kind: property_identifier
    - inside:
        kind: member_expression
        any: [precedes: {regex: '^[.\[]$'}, inside: {kind: 'for_in_statement, spread_element'}]
        has:
          field: object
          kind: identifier
          all:
            - matches: gia-step-tsx
            - not: {matches: {gia-value-tsx: {IS: {kind: 'subscript_expression, call_expression'}}}}
            - not: {matches: {gia-used-tsx: {AS: {any: [matches: checked, matches: guarded]}}}}

utils:
  # Any other field that is read from the step, or any call that is handed it, may tell its type.
  checked: {inside: {any: [{kind: member_expression, not: {regex: \.content$}}, kind: 'arguments, binary_expression']}}
  guarded:
    inside:
      regex: \.content$
      precedes: {regex: '^(?:\?\.|\?\?|\|\||&&|\?|\))$'}
      not: {inside: {kind: for_in_statement}}
