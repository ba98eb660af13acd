# A value that goes into TARGET, alone or in a collection. TARGET is a key, a variable that is assigned or appended to,
# or the name of the function that returns the value.
id: gia-into-python
language: python
arguments: [TARGET]
rule:
  inside:
    stopBy: {not: {matches: collection}}
    any:
      - kind: keyword_argument, pair, assignment, augmented_assignment, default_parameter, typed_default_parameter
        has: {nthChild: 1, any: [matches: TARGET, {kind: subscript, has: {kind: string, matches: TARGET}}]}
      - kind: call
        has: {field: function, regex: '\.(?:append|extend|insert|update)$', has: {field: object, matches: TARGET}}
      - kind: return_statement
        inside: {stopBy: {kind: function_definition}, kind: function_definition, has: {field: name, matches: TARGET}}

utils:
  collection:
    not: {regex: '[\])}]{50}$'} # Nested too deep to climb for each of its keys.
    any:
      - kind: >-
          list, list_splat, list_comprehension, dictionary, dictionary_splat, expression_list, argument_list,
          binary_operator, boolean_operator, conditional_expression, parenthesized_expression
      - {kind: 'pair, keyword_argument', regex: '^["'']?content["''=]'}
      - {kind: subscript, has: {kind: slice}}
      - {kind: call, regex: '^(?:list|dict|os\.getenv|os\.environ\.get)\('}
