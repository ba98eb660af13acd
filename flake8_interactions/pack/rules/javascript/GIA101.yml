id: GIA101-javascript
language: javascript
severity: error
message: '`outputs` was removed from the interaction'
note: >-
  Read `output_text` for the answer (not on a REST body), or go through `steps`: text and media are in the `content` of
  each `model_output` step. Only renaming `outputs` to `steps` gives an empty answer.
utils:
  reply: {any: [matches: gia-interaction-javascript, matches: likely_reply]}
  # In a file that uses the API, a name will do for a loosely typed parameter, or for what a polling helper gives.
  likely_reply:
    all:
      - regex: '(?i)(?:^r|^res|resp|response|result|reply|data|body|payload|status|final|research|job)(?: as any\))?$'
      - matches: gia-api-javascript
      - matches: {gia-value-javascript: {IS: {matches: untraced}}}
      - not: {inside: {inside: {regex: 'outputs\[0\]$'}}} # That is other libraries' idiom.
  untraced:
    any:
      - regex: '^[A-Za-z]+$|(?i):.*(?:any|unknown|interaction)'
        inside: {kind: formal_parameters}
      - {kind: call_expression, regex: '(?i)^(?:this\.)?[a-z_]*(?:interaction|poll|wait|retry)[a-z_]*\('}

  # `reply.output_text ?? reply.outputs?.at(-1)?.text` works: the read is guarded, and there is an alternative.
  guarded:
    any:
      - not: {inside: {precedes: {regex: '^[.\[!]$'}}}
      - inside:
          stopBy: {kind: 'function_declaration, method_definition'}
          any:
            - kind: if_statement, try_statement, binary_expression, ternary_expression, array
            - {kind: 'return_statement, lexical_declaration', follows: {kind: 'if_statement, try_statement'}}
  new_read:
    kind: member_expression, subscript_expression, call_expression, binary_expression, variable_declarator
    regex: '^[^/]*(?:\.(?:steps|output_text)$|["''{, ](?:steps|output_text)["'',: }]|[sS]teps[A-Za-z]*\()'
  read_anew: {inside: {stopBy: {kind: 'member_expression, call_expression, variable_declarator'}, matches: new_read}}
  migrated: {kind: 'identifier, member_expression', matches: {gia-used-javascript: {AS: {all: [matches: read_anew, matches: reply]}}}}
  called_beside_new_read: {inside: {kind: call_expression, matches: {gia-near-javascript: {HAS: {matches: new_read}}}}}
  alternative:
    any:
      - matches: {gia-field-javascript: {OF: {matches: {gia-value-javascript: {IS: {matches: migrated}}}}}}
      - inside: {kind: object_pattern, has: {regex: '^(?:steps|output_text)'}}
      - inside:
          stopBy: {kind: function_declaration}
          any: [kind: function_declaration, has: {kind: arrow_function}]
          has: {field: name, regex: (?i)legacy|outputs, matches: {gia-used-javascript: {AS: {matches: called_beside_new_read}}}}

  # The program puts the field on this value itself.
  stored: {inside: {regex: \.outputs$, precedes: {regex: '^(?:\?\?|\|\|)?=$'}}}
rule:
  regex: ^["']?outputs["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier_pattern, string
    - matches: {gia-field-javascript: {OF: {all: [matches: reply, not: {matches: {gia-used-javascript: {AS: {matches: stored}}}}]}}}
    - not: {all: [matches: guarded, matches: alternative]}
    - not: {inside: {matches: gia-input-javascript}} # That is GIA401.
    - not: {inside: {stopBy: {kind: statement_block}, regex: '^(?:expect|assert).*(?:[uU]ndefined|[fF]als|\.not\.|\(!)'}}
