# Something in a function that has a match of HAS. In long code, only the statement around it is searched.
id: gia-near-javascript
language: javascript
arguments: [HAS]
rule:
  inside:
    stopBy: end
    pattern: $SCOPE
    any:
      - kind: function_declaration, generator_function_declaration, method_definition, program
      - {kind: 'arrow_function, function_expression', not: {inside: {kind: arguments}}}
      - kind: expression_statement, lexical_declaration, if_statement, for_in_statement, while_statement, try_statement
        inside: {matches: gia-long-javascript}
constraints:
  SCOPE: {all: [not: {matches: gia-long-javascript}, has: {stopBy: end, matches: HAS}]}
