# Copied from ../javascript by `python -m tools.pack`.
id: GIA101-typescript
language: typescript
severity: error
message: '`outputs` was removed from the interaction'
note: >-
  Read `output_text` for the answer (not on a REST body), or go through `steps`: text and media are in the `content` of
  each `model_output` step. Only renaming `outputs` to `steps` gives an empty answer.
rule:
  regex: ^["']?outputs["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier_pattern, string
    - matches: {gia-field-typescript: {OF: {all: [matches: reply, not: {matches: patched}]}}}
    - not: {all: [matches: guarded, matches: has_alternative]} # `reply.output_text ?? reply.outputs[0].text` works.
    - not: {inside: {matches: {gia-sent-typescript: {KEY: {regex: '^.?input.?$'}}}}} # That is GIA401.
    - not: {inside: {stopBy: {kind: statement_block}, regex: '^(?:expect|assert).*(?:ndefined|[fF]als|\.not\.|\(!)'}}

utils:
  # An interaction (see utils/*/interaction.yml), or a value that cannot be traced and has one of these names.
  reply:
    any:
      - matches: gia-interaction-typescript
      - all:
          - regex: (?i)(^r|^res|resp|response|result|reply|data|body|payload|status|final|research|job)( as any.)?$
          - matches: gia-api-typescript
          - matches: {gia-value-typescript: {IS: {matches: untraced}}}
          - not: {inside: {inside: {regex: 'outputs\[0\]$'}}} # That is other libraries' idiom.
  untraced: # A loosely typed parameter, or what a polling helper gives.
    any:
      - {regex: '^[A-Za-z]+$|:.*(?:any|unknown|Interaction)', inside: {kind: formal_parameters}}
      - inside: {stopBy: {not: {kind: object_pattern}}, regex: Interaction, inside: {kind: formal_parameters}} # Props.
      - {kind: call_expression, regex: '(?i)^(?:this\.)?[a-z_]*(?:interaction|poll|wait|retry)[a-z_]*\('}

  # The program puts `outputs` on this value itself. The regex only spares the search.
  patched:
    all:
      - inside: {stopBy: end, kind: program, regex: '\.outputs [?|]*='}
      - matches: {gia-used-typescript: {AS: {inside: {regex: \.outputs$, matches: store}}}}
  store: {precedes: {regex: '^[?|]*=$'}, inside: {not: {regex: '= (?:\[\]$|.*\.outputs)'}}}

  # The read cannot throw, or may not run.
  guarded:
    any:
      - not: {inside: {precedes: {regex: '^[.\[!]$'}}}
      - inside:
          stopBy: {kind: 'function_declaration, method_definition'}
          any:
            - kind: try_statement, else_clause, binary_expression, ternary_expression, array
            - has: {field: condition, regex: 'outputs|steps|output_text|!|null|undefined|(?i)legacy|version'}
            - kind: return_statement, lexical_declaration
              follows: {stopBy: {not: {kind: comment}}, kind: 'if_statement, try_statement'}

  # The same reply is also read the new way: here, or by the caller of a helper such as `legacyText`.
  has_alternative:
    any:
      - matches: {gia-field-typescript: {OF: {matches: {gia-value-typescript: {IS: {matches: migrated}}}}}}
      - inside: {kind: object_pattern, has: {regex: '^(?:steps|output_text)'}}
      - inside:
          stopBy: {kind: function_declaration}
          any: [kind: function_declaration, has: {kind: arrow_function}]
          has: {field: name, regex: '[lL]egacy|Outputs', matches: {gia-used-typescript: {AS: {matches: near_new_read}}}}
  migrated:
    kind: identifier, member_expression
    matches: {gia-used-typescript: {AS: {all: [matches: in_new_read, matches: reply]}}}
  in_new_read: {inside: {stopBy: {kind: 'member_expression, call_expression, variable_declarator'}, matches: new_read}}
  near_new_read: {inside: {kind: call_expression, matches: {gia-near-typescript: {HAS: {matches: new_read}}}}}
  new_read: # `x.steps`, `{ output_text } = x`, `textOfSteps(x)`
    kind: member_expression, subscript_expression, call_expression, binary_expression, variable_declarator
    regex: '^[^/]*(?:\.(?:steps|output_text)$|["''{, ](?:steps|output_text)["'',: }]|[sS]teps[A-Za-z]*\()'
