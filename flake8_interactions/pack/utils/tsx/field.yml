# Copied from ../javascript by `python -m tools.pack`.
# The name `f` in a read from OF: `x.f`, `x?.f`, `x["f"]`, `"f" in x`, `const { f } = x`, `get(x, "f")`.
id: gia-field-tsx
language: tsx
arguments: [OF]
rule:
  any:
    - kind: property_identifier, string
      inside:
        any:
          - {kind: 'member_expression, subscript_expression', all: [has: {field: object, matches: OF}, matches: read]}
          - {kind: binary_expression, regex: '^["''][a-z_]+["''] in ', has: {field: right, matches: OF}}
          - kind: arguments
            follows: {regex: get|has|field|prop}
            has: {nthChild: 1, not: {kind: string}, matches: OF}
    - kind: property_identifier, shorthand_property_identifier_pattern
      inside:
        stopBy: {not: {kind: 'pair_pattern, object_assignment_pattern'}}
        kind: object_pattern
        inside: {any: [has: {field: value, matches: OF}, {not: {kind: variable_declarator}, matches: OF}]}

utils:
  read: {not: {precedes: {regex: '^(?:=$|\()'}}} # Neither a store nor a method's call.
