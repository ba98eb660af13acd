# Copied from ../javascript by `python -m tools.pack`.
id: GIA303-typescript
language: typescript
severity: warning
message: '`image_config` has moved out of `generation_config`'
note: Put `aspect_ratio` and `image_size` in a `response_format` entry of the type `image`.
rule:
  regex: ^["']?image_config["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier, string
    - inside:
        any:
          - {kind: object, matches: config}
          - {kind: pair, inside: {matches: config}}
          - {precedes: {regex: ^=$}, has: {field: object, any: [matches: variable, has: {matches: key}]}}

utils:
  key: {regex: ^generation_config$, matches: gia-api-typescript}
  config: {matches: {gia-sent-typescript: {KEY: {regex: generation_config}}}}
  variable: {matches: {gia-used-typescript: {AS: {matches: config}}}}
