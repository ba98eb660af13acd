id: GIA303-python
language: python
severity: warning
message: '`image_config` has moved out of `generation_config`'
note: Put `aspect_ratio` and `image_size` in a `response_format` entry of the type `image`.
rule:
  regex: ^["']image_config["']$
  all:
    - kind: string
    - inside:
        any:
          - {kind: pair, inside: {matches: {gia-into-python: {TARGET: {any: [matches: key, matches: variable]}}}}}
          - {kind: subscript, precedes: {regex: ^=$}, has: {field: value, matches: variable}}

utils:
  key: {regex: '^["'']?generation_config["'']?$', matches: gia-request-key-python}
  passed: {matches: {gia-into-python: {TARGET: {matches: key}}}}
  variable: {matches: {gia-used-python: {AS: {matches: passed}}}}
