# A value that is sent under the request's KEY: directly, or in a list that a variable holds or a function returns.
id: gia-sent-javascript
language: javascript
arguments: [KEY]
rule:
  matches: {gia-into-javascript: {TARGET: {any: [matches: key, matches: holder]}}}

utils:
  key: {all: [matches: KEY, matches: gia-request-key-javascript]}
  variable: {regex: '^[A-Za-z0-9_.#]+$', not: {inside: {kind: pair, field: key}}}
  sent: {all: [matches: variable, matches: {gia-into-javascript: {TARGET: {matches: key}}}]}
  sent_elsewhere:
    all: [matches: variable, matches: {gia-used-javascript: {AS: {matches: sent}}}, not: {matches: converted}]
  converted: {matches: {gia-used-javascript: {AS: {matches: diverted}}}}
  onward: {matches: {gia-into-javascript: {TARGET: {any: [matches: key, matches: sent_elsewhere]}}}}
  use: # `input: history`, `history.push(turn)`, `input: history()`
    all:
      - not: {precedes: {regex: ^\.$, not: {precedes: {regex: '^(?:concat|slice)$'}}}}
      - matches: variable
      - any:
          - matches: onward
          - inside: {stopBy: {not: {regex: ^this\.}}, kind: call_expression, field: function, matches: onward}
  diverted: # It is converted first, or serves another API too.
    inside:
      any:
        - pattern: $LIST = $_($LIST)
        - pattern: $LIST = $LIST.map($_)
        - regex: '^messages:'
        - inside: {inside: {follows: {regex: responses\.create$}}}
  holder:
    all:
      - matches: variable
      - matches: gia-api-javascript
      - matches: {gia-used-javascript: {AS: {matches: use}}}
      - not: {matches: converted}
