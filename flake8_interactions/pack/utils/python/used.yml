# An expression that also occurs, somewhere in its scope, in a place that matches AS.
id: gia-used-python
language: python
arguments: [AS]
rule:
  pattern: $NAME
  any:
    - kind: identifier
      inside:
        stopBy: end
        pattern: $SCOPE
        any:
          - {kind: block, matches: gia-long-python} # The search ends here.
          - {kind: function_definition, has: {stopBy: {kind: 'call, assignment'}, matches: declaration}}
          - kind: block # A branch that leaves.
            all: [has: {kind: return_statement}, has: {has: {matches: declaration}}]
          - kind: module
    - {regex: ^self\., inside: {stopBy: end, pattern: $SCOPE, kind: class_definition}}
    - inside: {stopBy: end, pattern: $SCOPE, kind: 'function_definition, module'}
constraints:
  SCOPE:
    all:
      - not: {matches: gia-long-python}
      - has: {stopBy: end, all: [kind: 'identifier, attribute, subscript', pattern: $NAME, matches: AS]}

utils:
  declaration:
    any:
      - {kind: 'assignment, for_statement, parameters, typed_parameter', has: {nthChild: n, pattern: $NAME}}
      - {kind: 'default_parameter, typed_default_parameter', has: {field: name, pattern: $NAME}}
