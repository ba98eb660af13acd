# The name `f` in a read from OF: `x.f`, `x["f"]`, `"f" in x`, `x.get("f")`, `getattr(x, "f")` and the like.
id: gia-field-python
language: python
arguments: [OF]
rule:
  all: [not: {matches: buried}] # Under `all`, it is tried before `any`.
  any:
    - kind: identifier
      inside: {kind: attribute, field: attribute, all: [has: {field: object, matches: OF}, matches: read]}
    - kind: string
      inside:
        any:
          - {kind: subscript, all: [has: {field: value, matches: OF}, matches: read]}
          - {kind: comparison_operator, regex: '^["''][a-z_]+["''] (?:not )?in ', has: {nthChild: 2, matches: OF}}
          - {kind: argument_list, regex: '^\(\s*["'']', follows: {regex: \.get$, has: {field: object, matches: OF}}}
          - kind: argument_list
            follows: {regex: attr|get|field}
            has: {nthChild: 1, not: {kind: string}, matches: OF}

utils:
  buried: # Each look at a parent starts from the root, so a chain with hundreds of reads would take minutes.
    inside: {stopBy: {kind: block}, kind: 'binary_operator, boolean_operator, attribute', regex: '\A(?:[^.]*\.){300}'}
  read: {not: {precedes: {regex: '^(?:=$|\()'}}} # Neither a store nor a method's call.
