id: GIA104-python
language: python
severity: warning
message: '`content` is read from every step, whatever its type'
note: >-
  Keep only the steps whose `type` is `model_output`: a thought has no `content`, and `get` also returns the prompt.
rule:
  regex: ^content$
  all:
    - kind: identifier
    - inside:
        kind: attribute
        has:
          field: object
          kind: identifier
          all:
            - matches: gia-step-python
            - matches: {gia-value-python: {IS: {kind: 'for_statement, for_in_clause'}}}
            - not: {matches: {gia-used-python: {AS: {matches: checked}}}}
            - not: {inside: {stopBy: {kind: for_statement}, kind: 'try_statement, with_statement'}}

utils:
  # Any other field that is read from the step, or any call that is handed it, may tell its type.
  checked: {inside: {any: [{kind: attribute, not: {regex: \.content$}}, kind: 'argument_list, match_statement']}}
