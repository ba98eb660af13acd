id: GIA402-python
language: python
severity: error
message: '`input` no longer takes turns with a `role`'
note: >-
  Send steps: the type `user_input` or `model_output`, with a list of blocks as `content`. Tool calls, their results and
  thoughts are steps of their own.
rule:
  regex: ^["']?role["']?$
  all:
    - kind: identifier, string
    - precedes: {regex: '^[:=]$'}
    - inside:
        kind: pair, keyword_argument
        inside:
          not: {has: {regex: '^["'']?type["''=]'}}
          matches: {gia-sent-python: {KEY: {regex: '^.?input.?$'}}}
