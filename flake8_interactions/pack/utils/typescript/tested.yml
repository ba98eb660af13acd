# Copied from ../javascript by `python -m tools.pack`.
# A string that SUBJECT is tested for: by `===`, `includes` or `switch`.
id: gia-tested-typescript
language: typescript
arguments: [SUBJECT]
rule:
  inside:
    any:
      - kind: binary_expression
        all: [has: {field: operator, regex: '[=!]='}, has: {regex: '[a-z]', matches: subject}]
      - {kind: switch_case, inside: {inside: {has: {field: value, has: {regex: '[a-z]', matches: subject}}}}}
      - {kind: array, inside: {regex: \.includes$, precedes: {has: {nthChild: 1, matches: subject}}}}

utils:
  subject: {not: {kind: string}, matches: {gia-value-typescript: {IS: {matches: SUBJECT}}}}
