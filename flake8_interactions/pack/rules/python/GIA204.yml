id: GIA204-python
language: python
severity: error
message: No delta has this type any more, so the test never holds
note: >-
  `text_annotation` is now `text_annotation_delta`. A function call's `id` and `name` come on `step.start`, and its
  arguments as `arguments_delta` fragments, to be joined per `event.index` and parsed at `step.stop`.
rule:
  regex: ^["'](?:function_call|text_annotation)["']$
  all:
    - kind: string
    - matches: gia-api-python
    - matches:
        gia-tested-python: {SUBJECT: {kind: 'identifier, attribute, subscript, call', regex: 'delta.{1,7}type'}}
    - any: # Unless the function handles the new name too.
        - {regex: function_call, not: {matches: {gia-near-python: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}}
        - regex: text_annotation
          not: {matches: {gia-near-python: {HAS: {kind: string, regex: ^.text_annotation_delta.$}}}}
