# Copied from ../javascript by `python -m tools.pack`.
# A value that is sent as `input`: directly, or in a list that a variable holds or a function returns.
id: gia-input-tsx
language: tsx
utils:
  key: {regex: '^["'']?input["'']?$', matches: gia-request-key-tsx}
  sent: {matches: {gia-into-tsx: {TARGET: {matches: key}}}}
  alias: {matches: {gia-used-tsx: {AS: {matches: sent}}}}
  use: # `input: history`, `turns = history`, `input: history()`
    any:
      - matches: sent
      - {follows: {regex: ^=$}, inside: {has: {nthChild: 1, matches: alias}}}
      - inside: {stopBy: {not: {regex: ^this\.}}, kind: call_expression, field: function, matches: sent}
  diverted: # It is converted first, or serves another API too.
    inside: {any: [pattern: $LIST = $_($LIST), regex: '^messages:', inside: {inside: {follows: {regex: responses\.create$}}}]}
  history:
    all: [matches: {gia-used-tsx: {AS: {matches: use}}}, not: {matches: {gia-used-tsx: {AS: {matches: diverted}}}}]
rule:
  all:
    - matches: gia-api-tsx
    - matches: {gia-into-tsx: {TARGET: {any: [matches: key, matches: history]}}}
