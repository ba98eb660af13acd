# A value that is sent as `input`: directly, or in a list that a variable holds or a function returns.
id: gia-input-python
language: python
utils:
  key: {regex: '^["'']?input["'']?$', matches: gia-request-key-python}
  sent: {matches: {gia-into-python: {TARGET: {matches: key}}}}
  alias: {matches: {gia-used-python: {AS: {matches: sent}}}}
  use: # `input=history`, `turns = history`, `input=history()`
    any:
      - matches: sent
      - {follows: {regex: ^=$}, inside: {kind: assignment, has: {field: left, matches: alias}}}
      - inside: {stopBy: {not: {kind: attribute}}, kind: call, field: function, matches: sent}
  diverted: # It is converted first, or serves another API too.
    inside: {any: [pattern: $LIST = $_($LIST), regex: ^messages=, inside: {follows: {regex: responses\.create$}}]}
  history:
    all: [matches: {gia-used-python: {AS: {matches: use}}}, not: {matches: {gia-used-python: {AS: {matches: diverted}}}}]
rule:
  all:
    - matches: gia-api-python
    - matches: {gia-into-python: {TARGET: {any: [matches: key, matches: history]}}}
