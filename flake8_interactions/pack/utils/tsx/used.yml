# Copied from ../javascript by `python -m tools.pack`.
# An expression that also occurs, somewhere in its scope, in a place that matches AS.
id: gia-used-tsx
language: tsx
arguments: [AS]
rule:
  pattern: $NAME
  any:
    - regex: ^this\.
      inside: {stopBy: end, pattern: $SCOPE, kind: class_body}
    - regex: '[\])]$' # `steps[0]`, `steps.at(-1)`
      inside: {stopBy: end, pattern: $SCOPE, kind: 'function_declaration, method_definition'}
    - inside:
        stopBy: end
        pattern: $SCOPE
        any:
          - {kind: statement_block, matches: gia-long-tsx} # The search ends here.
          - kind: statement_block
            has: {kind: 'lexical_declaration, variable_declaration', has: {matches: declaration}}
          - kind: statement_block, switch_case, switch_default # A branch that assigns it, and leaves.
            all:
              - has: {has: {kind: assignment_expression, has: {field: left, pattern: $NAME}}}
              - any: [has: {kind: 'return_statement, break_statement'}, kind: switch_default]
          - has: {field: parameters, has: {stopBy: end, kind: identifier, pattern: $NAME}}
          - has: {field: parameter, pattern: $NAME}
          - {kind: for_in_statement, has: {field: left, pattern: $NAME}}
          - kind: program
constraints:
  SCOPE: {all: [not: {matches: gia-long-tsx}, has: {stopBy: end, all: [pattern: $NAME, matches: AS]}]}

utils:
  declaration: {kind: variable_declarator, has: {field: name, pattern: $NAME}}
