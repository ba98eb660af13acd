id: GIA102-python
language: python
severity: warning
message: A step picked by position may be a thought, a tool call or the prompt
note: Read `output_text` (not on a REST body), or check that the step's `type` is `model_output` before using it.
rule:
  regex: ^(?:-?[0-9]|len\(.*\) ?- ?1)$
  all:
    - kind: integer, unary_operator, binary_operator
    - inside:
        kind: subscript
        regex: steps
        all:
          - matches: gia-step-python
          - any:
              - {inside: {kind: 'attribute, subscript'}, matches: unchecked}
              - inside: {kind: assignment, has: {field: left, matches: unchecked}}

utils:
  # The step's type is read, or the step is handed to something that may read it.
  checked:
    inside:
      any:
        - kind: argument_list, match_statement
        - regex: (?:\.type|["']type["']\])$
        - {kind: attribute, precedes: {regex: '^\(["'']type'}}
  unchecked: {not: {matches: {gia-used-python: {AS: {matches: checked}}}}}
