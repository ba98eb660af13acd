id: GIA303-javascript
language: javascript
severity: warning
message: '`image_config` has moved out of `generation_config`'
note: Put `aspect_ratio` and `image_size` in a `response_format` entry of the type `image`.
rule:
  regex: ^["']?image_config["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier, string
    - inside:
        any:
          - matches: config
          - {kind: pair, inside: {matches: config}}
          - {kind: member_expression, precedes: {regex: ^=$}, has: {field: object, matches: variable}}

utils:
  key: {regex: '^["'']?generation_config["'']?$', matches: gia-request-key-javascript}
  passed: {any: [matches: key, matches: {gia-into-javascript: {TARGET: {matches: key}}}]}
  variable: {matches: {gia-used-javascript: {AS: {matches: passed}}}}
  config: {kind: object, matches: {gia-into-javascript: {TARGET: {any: [matches: key, matches: variable]}}}}
