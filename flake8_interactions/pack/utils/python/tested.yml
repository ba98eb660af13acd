# A string that SUBJECT is tested for: by `==`, `in` or `match`.
id: gia-tested-python
language: python
arguments: [SUBJECT]
rule:
  inside:
    stopBy: {not: {kind: 'tuple, list, set, case_pattern, union_pattern'}}
    any:
      - {kind: comparison_operator, has: {matches: subject}}
      - {kind: case_clause, inside: {inside: {has: {field: subject, matches: subject}}}}

utils:
  subject: {not: {kind: 'string, tuple, list, set'}, matches: {gia-value-python: {IS: {matches: SUBJECT}}}}
