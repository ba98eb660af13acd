# Copied from ../javascript by `python -m tools.pack`.
# An expression that matches IS, or a variable whose nearest binding does. IS also sees the binding when that is a
# parameter, a loop or a destructured name. `await`, brackets, casts and defaults are looked through.
id: gia-value-typescript
language: typescript
arguments: [IS]
rule:
  any: [matches: core, {matches: wrapper, has: {stopBy: {not: {matches: wrapper}}, matches: core}}]
constraints: # These are checked after the search, so an earlier binding cannot stand in for the nearest.
  SOURCE:
    any: [matches: IS, {matches: wrapper, has: {stopBy: {not: {matches: wrapper}}, matches: IS}}]

utils:
  wrapper:
    any:
      - kind: await_expression, parenthesized_expression, ternary_expression
      - {kind: binary_expression, has: {field: operator, regex: '\?\?|\|\|'}}
      - {kind: 'call_expression, member_expression', any: [regex: \.catch$, has: {field: function, regex: \.catch$}]}
      - kind: as_expression, non_null_expression, satisfies_expression
  name: {pattern: $NAME}
  assignment:
    any:
      - kind: variable_declarator, assignment_expression
        all: [has: {nthChild: 1, matches: name}, has: {nthChild: {position: 1, reverse: true}, pattern: $SOURCE}]
        not: {regex: '= (?:null|undefined)$'}
      - {kind: variable_declarator, has: {kind: object_pattern, has: {matches: parameter}}}
  parameter: {any: [matches: name, has: {nthChild: 1, matches: name}], pattern: $SOURCE}
  assigns:
    has: {stopBy: {kind: 'variable_declarator, call_expression, function_declaration, class_body'}, matches: assignment}
  simply_assigns: {kind: 'expression_statement, lexical_declaration', matches: assigns}
  variable:
    any: [kind: 'identifier, shorthand_property_identifier', regex: '^this\.[A-Za-z_#]+$']
    matches: name
    inside:
      stopBy: end
      any:
        - {kind: for_in_statement, has: {field: left, matches: name}, pattern: $SOURCE}
        - has: {field: parameter, matches: parameter}
        - has: {field: parameters, has: {stopBy: {not: {regex: '^\{'}}, matches: parameter}}
        - kind: >-
            expression_statement, return_statement, throw_statement, lexical_declaration, variable_declaration,
            if_statement, for_statement, for_in_statement, while_statement, do_statement, try_statement,
            switch_statement, function_declaration, class_declaration, export_statement
          any:
            - follows: {stopBy: {not: {kind: comment}}, matches: simply_assigns}
            - all:
                - not: {inside: {matches: gia-long-typescript}}
                - follows: {stopBy: end, not: {kind: 'function_declaration, statement_block'}, matches: assigns}
  core: {any: [matches: IS, matches: variable]}
