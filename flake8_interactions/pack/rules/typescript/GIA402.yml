# Copied from ../javascript by `python -m tools.pack`.
id: GIA402-typescript
language: typescript
severity: error
message: '`input` no longer takes turns with a `role`'
note: >-
  Send steps: the type `user_input` or `model_output`, with a list of blocks as `content`. Tool calls, their results and
  thoughts are steps of their own.
rule:
  regex: ^["']?role["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier, string
    - any: [kind: shorthand_property_identifier, precedes: {regex: '^:$'}]
    - inside:
        stopBy: {not: {kind: pair}}
        kind: object
        not: {has: {regex: '^["'']?type["'']?(?::|$)'}}
        matches: {gia-sent-typescript: {KEY: {regex: '^.?input.?$'}}}
