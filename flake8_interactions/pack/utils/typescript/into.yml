# Copied from ../javascript by `python -m tools.pack`.
# A value that goes into TARGET, alone or in a collection. TARGET is a key, a variable that is assigned or pushed to,
# or the name of the function that returns the value.
id: gia-into-typescript
language: typescript
arguments: [TARGET]
rule:
  any:
    - {kind: shorthand_property_identifier, matches: TARGET}
    - inside:
        stopBy: {not: {matches: collection}}
        any:
          - kind: pair, variable_declarator, assignment_expression, assignment_pattern
            has: {nthChild: 1, matches: target}
          - kind: call_expression
            has: {field: function, regex: '\.(?:push|unshift)$', has: {field: object, matches: TARGET}}
          - {kind: arrow_function, inside: {kind: variable_declarator, has: {field: name, matches: TARGET}}}
          - kind: return_statement
            inside:
              stopBy: {has: {field: parameters, regex: .}}
              any:
                - has: {field: name, matches: TARGET}
                - {kind: arrow_function, inside: {has: {field: name, matches: TARGET}}}

utils:
  mapping: {kind: arguments, follows: {regex: '\.(?:map|flatMap)$'}}
  collection:
    not: {regex: '[\])}]{50}$'} # Nested too deep to climb for each of its keys.
    any:
      - kind: array, object, spread_element, arguments, binary_expression, ternary_expression, parenthesized_expression
      - {kind: pair, regex: '^["'']?content["'']?:'}
      - {kind: call_expression, has: {field: function, regex: '\.(?:concat|slice|map|flatMap)$'}}
      - {kind: member_expression, regex: '\.(?:concat|slice)$'}
      - {kind: arrow_function, inside: {matches: mapping}}
      - kind: return_statement, statement_block
        inside: {stopBy: {not: {kind: statement_block}}, kind: arrow_function, inside: {matches: mapping}}
      - kind: as_expression, non_null_expression, satisfies_expression
  target: {any: [matches: TARGET, {kind: member_expression, has: {field: property, matches: TARGET}}]}
