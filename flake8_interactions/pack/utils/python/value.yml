# An expression that matches IS, or a variable whose nearest binding does. IS also sees the binding when that is a
# parameter or a loop. `await`, brackets, `cast` and defaults are looked through.
id: gia-value-python
language: python
arguments: [IS]
rule:
  any: [matches: core, {matches: wrapper, has: {stopBy: {not: {matches: wrapper}}, matches: core}}]
constraints: # These are checked after the search, so an earlier binding cannot stand in for the nearest.
  SOURCE:
    any: [matches: IS, {matches: wrapper, has: {stopBy: {not: {matches: wrapper}}, matches: IS}}]

utils:
  wrapper:
    any:
      - kind: await, parenthesized_expression, boolean_operator, conditional_expression, list_splat, argument_list
      - {kind: call, regex: '^(?:cast|list|reversed|enumerate)\('}
  name: {pattern: $NAME}
  assignment:
    kind: assignment, named_expression
    all: [has: {nthChild: 1, matches: name}, has: {nthChild: {position: 1, reverse: true}, pattern: $SOURCE}]
    not: {regex: '= None$'}
  loop:
    kind: for_statement, for_in_clause
    has: {field: left, any: [matches: name, {kind: pattern_list, has: {matches: name}}]}
    pattern: $SOURCE
  parameter: {any: [matches: name, has: {nthChild: 1, matches: name}], pattern: $SOURCE}
  with_item:
    kind: with_item
    has: {all: [has: {field: alias, has: {matches: name}}, has: {nthChild: 1, pattern: $SOURCE}]}
  assigns: {has: {stopBy: {kind: 'assignment, call, function_definition, class_definition'}, matches: assignment}}
  variable:
    any: [kind: identifier, regex: '^self\.[a-z_]+$']
    matches: name
    inside:
      stopBy: end
      any:
        - matches: loop
        - {kind: 'list_comprehension, generator_expression, dictionary_comprehension', has: {matches: loop}}
        - {kind: 'function_definition, lambda', has: {field: parameters, has: {matches: parameter}}}
        - {kind: with_statement, has: {kind: with_clause, has: {matches: with_item}}}
        - kind: >-
            expression_statement, return_statement, assert_statement, raise_statement, if_statement, for_statement,
            while_statement, with_statement, try_statement, match_statement, function_definition, class_definition
          any:
            - follows: {stopBy: {not: {kind: comment}}, kind: expression_statement, matches: assigns}
            - all:
                - not: {inside: {matches: gia-long-python}}
                - follows: {stopBy: end, not: {kind: 'function_definition, class_definition'}, matches: assigns}
  core: {any: [matches: IS, matches: variable]}
