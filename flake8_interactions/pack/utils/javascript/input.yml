# A value that is sent as `input`: directly, or in a list that a variable holds or a function returns.
id: gia-input-javascript
language: javascript
utils:
  key: {regex: '^["'']?input["'']?$', matches: gia-request-key-javascript}
  sent: {matches: {gia-into-javascript: {TARGET: {matches: key}}}}
  alias: {matches: {gia-used-javascript: {AS: {matches: sent}}}}
  use: # `input: history`, `turns = history`, `input: history()`
    any:
      - matches: sent
      - {follows: {regex: ^=$}, inside: {has: {nthChild: 1, matches: alias}}}
      - inside: {stopBy: {not: {regex: ^this\.}}, kind: call_expression, field: function, matches: sent}
  diverted: # It is converted first, or serves another API too.
    inside: {any: [pattern: $LIST = $_($LIST), regex: '^messages:', inside: {inside: {follows: {regex: responses\.create$}}}]}
  history:
    all: [matches: {gia-used-javascript: {AS: {matches: use}}}, not: {matches: {gia-used-javascript: {AS: {matches: diverted}}}}]
rule:
  all:
    - matches: gia-api-javascript
    - matches: {gia-into-javascript: {TARGET: {any: [matches: key, matches: history]}}}
