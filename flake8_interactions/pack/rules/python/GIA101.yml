id: GIA101-python
language: python
severity: error
message: '`outputs` was removed from the interaction'
note: >-
  Read `output_text` for the answer (not on a REST body), or go through `steps`: text and media are in the `content` of
  each `model_output` step. Only renaming `outputs` to `steps` gives an empty answer.
rule:
  regex: ^["']?outputs["']?$
  all:
    - kind: identifier, string
    - matches: {gia-field-python: {OF: {all: [matches: reply, not: {matches: patched}]}}}
    - not: {all: [matches: guarded, matches: has_alternative]} # `reply.output_text or reply.outputs[-1].text` works.
    - not: {inside: {matches: {gia-sent-python: {KEY: {regex: '^.?input.?$'}}}}} # That is GIA401.
    - not: {inside: {stopBy: {kind: block}, regex: '^(?:assert .*not |self\.assert(?:False|NotIn))'}}

utils:
  # An interaction (see utils/*/interaction.yml), or a value that cannot be traced and has one of these names.
  reply:
    any:
      - matches: gia-interaction-python
      - all:
          - regex: (?:^r|^res|resp|response|result|reply|data|body|payload|status|final|research|job)$
          - matches: gia-api-python
          - matches: {gia-value-python: {IS: {matches: untraced}}}
          - not: {inside: {inside: {regex: 'outputs\[0\]$'}}} # That is vLLM's idiom.
  untraced: # A loosely typed parameter, or what a polling helper gives.
    any:
      - {regex: '^[a-z_]+(?:=|$)|:.*(?:Any|object|[dD]ict|Mapping)', inside: {kind: 'parameters, lambda_parameters'}}
      - {kind: call, regex: '^(?:self\.)?[a-z_]*(?:interaction|poll|wait|retry)[a-z_]*\('}

  # The program puts `outputs` on this value itself. The regex only spares the search.
  patched:
    all:
      - inside: {stopBy: end, kind: module, regex: 'outputs["''\]]* ?='}
      - matches: {gia-used-python: {AS: {inside: {matches: store}}}}
  store:
    any:
      - {regex: 'outputs.?\]?$', inside: {kind: assignment, field: left, not: {regex: '= (?:\[\]$|.*\.outputs)'}}}
      - {regex: update$, precedes: {regex: outputs}}

  # The read cannot raise, or may not run.
  guarded:
    inside:
      stopBy: {kind: function_definition}
      any:
        - kind: try_statement, else_clause, boolean_operator, conditional_expression, lambda
        - has: {field: condition, regex: 'outputs|steps|output_text|not |None|(?i)legacy|version'}
        - {kind: with_statement, regex: ^with .*suppress}
        - {kind: call, regex: '^[a-z_.]*(?:get|attr|field)[a-z_]*\('}
        - kind: return_statement, for_statement
          follows: {stopBy: {not: {kind: comment}}, kind: 'if_statement, try_statement, with_statement'}

  # The same reply is also read the new way: here, or by the caller of a helper such as `legacy_text`.
  has_alternative:
    any:
      - matches:
          gia-field-python: {OF: {matches: {gia-used-python: {AS: {all: [matches: in_new_read, matches: reply]}}}}}
      - inside:
          stopBy: {kind: function_definition}
          has: {field: name, regex: legacy|outputs, matches: {gia-used-python: {AS: {matches: near_new_read}}}}
  in_new_read: {inside: {stopBy: {not: {kind: 'attribute, argument_list'}}, matches: new_read}}
  near_new_read: {inside: {kind: call, matches: {gia-near-python: {HAS: {matches: new_read}}}}}
  new_read: # `x.steps`, `x.get("output_text")`, `text_of_steps(x)`
    kind: attribute, subscript, call, comparison_operator
    regex: ^[^#]*(?:\.(?:steps|output_text)$|["'](?:steps|output_text)["']|steps[a-z_]*\()
