# Something in a function that has a match of HAS. In long code, only the statement around it is searched.
id: gia-near-python
language: python
arguments: [HAS]
rule:
  inside:
    stopBy: end
    pattern: $SCOPE
    any:
      - kind: function_definition, module
      - kind: expression_statement, if_statement, for_statement, while_statement, try_statement, with_statement
        inside: {matches: gia-long-python}
constraints:
  SCOPE: {all: [not: {matches: gia-long-python}, has: {stopBy: end, matches: HAS}]}
