# Copied from ../javascript by `python -m tools.pack`.
# A value that is sent as `input`: directly, or in a list that a variable holds or a function returns.
id: gia-input-typescript
language: typescript
utils:
  key: {regex: '^["'']?input["'']?$', matches: gia-request-key-typescript}
  sent: {matches: {gia-into-typescript: {TARGET: {matches: key}}}}
  alias: {matches: {gia-used-typescript: {AS: {matches: sent}}}}
  use: # `input: history`, `turns = history`, `input: history()`
    any:
      - matches: sent
      - {follows: {regex: ^=$}, inside: {has: {nthChild: 1, matches: alias}}}
      - inside: {stopBy: {not: {regex: ^this\.}}, kind: call_expression, field: function, matches: sent}
  diverted: # It is converted first, or serves another API too.
    inside: {any: [pattern: $LIST = $_($LIST), regex: '^messages:', inside: {inside: {follows: {regex: responses\.create$}}}]}
  history:
    all: [matches: {gia-used-typescript: {AS: {matches: use}}}, not: {matches: {gia-used-typescript: {AS: {matches: diverted}}}}]
rule:
  all:
    - matches: gia-api-typescript
    - matches: {gia-into-typescript: {TARGET: {any: [matches: key, matches: history]}}}
