id: GIA101-python
language: python
severity: error
message: '`outputs` was removed from the interaction'
note: >-
  Read `output_text` for the answer (not on a REST body), or go through `steps`: text and media are in the `content` of
  each `model_output` step. Only renaming `outputs` to `steps` gives an empty answer.
utils:
  reply: {any: [matches: gia-interaction-python, matches: likely_reply]}
  # In a file that uses the API, a name will do for a loosely typed parameter, or for what a polling helper gives.
  likely_reply:
    all:
      - any:
          - regex: (?:^r|^res|resp|response|result|reply|data|body|payload|status|final|research|job)$
          - inside: {inside: {regex: 'outputs\[-1\]$'}}
      - matches: gia-api-python
      - matches: {gia-value-python: {IS: {matches: untraced}}}
      - not: {inside: {inside: {regex: 'outputs\[0\]$'}}} # That is vLLM's idiom.
  untraced:
    any:
      - {regex: '^[a-z_]+(?:=|$)|(?i):.*(?:any|object|dict|mapping)', inside: {kind: 'parameters, lambda_parameters'}}
      - {kind: call, regex: '^(?:self\.)?[a-z_]*(?:interaction|poll|wait|retry)[a-z_]*\('}

  # `reply.output_text or reply.outputs[-1].text` works: the read is guarded, and there is an alternative.
  guarded:
    inside:
      stopBy: {kind: function_definition}
      any:
        - kind: if_statement, try_statement, with_statement, boolean_operator, conditional_expression, lambda
        - {kind: call, regex: '^[a-z_.]*(?:get|attr|field)[a-z_]*\('}
        - {kind: 'return_statement, for_statement', follows: {kind: 'if_statement, try_statement, with_statement'}}
  new_read:
    kind: attribute, subscript, call, comparison_operator
    regex: ^[^#]*(?:\.(?:steps|output_text)$|["'](?:steps|output_text)["']|steps[a-z_]*\()
  read_anew: {all: [inside: {stopBy: {not: {kind: 'attribute, argument_list'}}, matches: new_read}, matches: reply]}
  called_beside_new_read: {inside: {kind: call, matches: {gia-near-python: {HAS: {matches: new_read}}}}}
  alternative:
    any:
      - matches: {gia-field-python: {OF: {matches: {gia-used-python: {AS: {matches: read_anew}}}}}}
      - inside:
          stopBy: {kind: function_definition}
          has: {field: name, regex: legacy|outputs, matches: {gia-used-python: {AS: {matches: called_beside_new_read}}}}

  # The program puts the field on this value itself.
  stored:
    inside: {any: [{regex: 'outputs.?\]?$', precedes: {regex: ^=$}}, {regex: update$, precedes: {regex: outputs}}]}
rule:
  regex: ^["']?outputs["']?$
  all:
    - kind: identifier, string
    - matches: {gia-field-python: {OF: {all: [matches: reply, not: {matches: {gia-used-python: {AS: {matches: stored}}}}]}}}
    - not: {all: [matches: guarded, matches: alternative]}
    - not: {inside: {matches: gia-input-python}} # That is GIA401.
    - not: {inside: {stopBy: {kind: block}, regex: '^(?:assert .*not |self\.assert(?:False|NotIn))'}}
