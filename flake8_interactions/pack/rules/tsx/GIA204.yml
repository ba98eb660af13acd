# Copied from ../javascript by `python -m tools.pack`.
id: GIA204-tsx
language: tsx
severity: error
message: No delta has this type any more, so the test never holds
note: >-
  `text_annotation` is now `text_annotation_delta`. A function call's `id` and `name` come on `step.start`, and its
  arguments as `arguments_delta` fragments, to be joined per `event.index` and parsed at `step.stop`.
rule:
  regex: ^["'](?:function_call|text_annotation)["']$
  all:
    - kind: string
    - matches: gia-api-tsx
    - matches:
        gia-tested-tsx: {SUBJECT: {kind: member_expression, regex: '[dD]elta(?:[?!]| as .*\)\??)?\.type$'}}
    - any: # Unless the function handles the new name too.
        - regex: function_call
          not: {matches: {gia-near-tsx: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}
        - regex: text_annotation
          not: {matches: {gia-near-tsx: {HAS: {kind: string, regex: ^.text_annotation_delta.$}}}}
