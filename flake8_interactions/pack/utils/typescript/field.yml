# Copied from ../javascript by `python -m tools.pack`.
# The name `f` in a read from OF: `x.f`, `x?.f`, `x["f"]`, `"f" in x`, `const { f } = x`, `get(x, "f")`.
id: gia-field-typescript
language: typescript
arguments: [OF]
rule:
  all: [not: {matches: buried}] # Under `all`, it is tried before `any`.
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
  buried: # Each look at a parent starts from the root, so a chain with hundreds of reads would take minutes.
    inside: {stopBy: {regex: '^\{'}, kind: 'binary_expression, member_expression', regex: '\A(?:[^.{]*\.){300}'}
  read: {not: {precedes: {regex: '^(?:=$|\()'}}} # Neither a store nor a method's call.
