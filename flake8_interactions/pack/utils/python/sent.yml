# A value that is sent under the request's KEY: directly, or in a list that a variable holds or a function returns.
id: gia-sent-python
language: python
arguments: [KEY]
rule:
  matches: {gia-into-python: {TARGET: {any: [matches: key, matches: holder]}}}

utils:
  key: {all: [matches: KEY, matches: gia-request-key-python]}
  variable: {kind: 'identifier, attribute', not: {inside: {kind: keyword_argument, field: name}}}
  sent: {all: [matches: variable, matches: {gia-into-python: {TARGET: {matches: key}}}]}
  sent_elsewhere:
    all: [matches: variable, matches: {gia-used-python: {AS: {matches: sent}}}, not: {matches: converted}]
  converted: {matches: {gia-used-python: {AS: {matches: diverted}}}}
  onward: {matches: {gia-into-python: {TARGET: {any: [matches: key, matches: sent_elsewhere]}}}}
  use: # `input=history`, `history.append(turn)`, `input=history()`
    all:
      - not: {precedes: {regex: ^\.$}}
      - matches: variable
      - any:
          - matches: onward
          - inside: {stopBy: {not: {regex: ^self\.}}, kind: call, field: function, matches: onward}
          - inside: {regex: '^self\.[A-Z_]+$', matches: onward} # A class's constant.
  diverted: # It is converted first, or serves another API too.
    inside: {any: [pattern: $LIST = $_($LIST), regex: ^messages=, inside: {follows: {regex: responses\.create$}}]}
  holder:
    all:
      - matches: variable
      - matches: gia-api-python
      - matches: {gia-used-python: {AS: {matches: use}}}
      - not: {matches: converted}
