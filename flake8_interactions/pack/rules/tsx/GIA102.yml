# Copied from ../javascript by `python -m tools.pack`.
id: GIA102-tsx
language: tsx
severity: warning
message: A step picked by position may be a thought, a tool call or the prompt
note: Read `output_text` (not on a REST body), or check that the step's `type` is `model_output` before using it.
rule:
  regex: ^(?:-?[0-9]|\S*\.length ?- ?1|pop)$
  all:
    - kind: number, unary_expression, binary_expression, property_identifier
    - any:
        - inside: {kind: subscript_expression, field: index, matches: pick}
        - inside: {regex: '^\(|\.pop$', inside: {kind: call_expression, matches: pick}}

utils:
  # The step's type is read, or the step is handed to something that may read it.
  checked:
    inside: {stopBy: {not: {regex: '!$|^\(| as '}}, any: [kind: arguments, regex: '(?:\.type|["'']type["'']\])$']}
  unchecked: {not: {matches: {gia-used-tsx: {AS: {matches: checked}}}}}
  pick:
    regex: steps
    all:
      - matches: gia-step-tsx
      - any:
          - {precedes: {regex: '^(?:\??\.|!)$'}, matches: unchecked}
          - inside: {kind: variable_declarator, has: {field: name, kind: identifier, matches: unchecked}}
