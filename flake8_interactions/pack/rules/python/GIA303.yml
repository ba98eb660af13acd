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
          - {kind: pair, inside: {matches: config}}
          - {kind: subscript, precedes: {regex: ^=$}, has: {field: value, matches: variable}}

utils:
  config: {matches: {gia-sent-python: {KEY: {regex: generation_config}}}}
  variable: {matches: {gia-used-python: {AS: {matches: config}}}}
