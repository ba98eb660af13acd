# Copied from ../javascript by `python -m tools.pack`.
id: GIA101-tsx
language: tsx
severity: error
message: '`outputs` was removed from the interaction'
note: >-
  Read `output_text` for the answer (not on a REST body), or go through `steps`: text and media are in the `content` of
  each `model_output` step. Only renaming `outputs` to `steps` gives an empty answer.
utils:
  reply: {any: [matches: gia-interaction-tsx, {matches: gia-api-tsx, any: [matches: named_reply, matches: last_item]}]}
  # In a file that uses the API, a name will do for a loosely typed parameter, or for what a polling helper gives.
  named_reply:
    regex: '(?i)(?:^r|res|resp|response|result|reply|data|body|payload|status|final|research|job)(?: as any\))?$'
    matches:
      gia-value-tsx:
        IS:
          any:
            - {inside: {kind: formal_parameters}, regex: '^[A-Za-z]+$|(?i):.*(?:any|unknown|interaction)'}
            - {kind: call_expression, regex: '(?i)^(?:this\.)?[a-z_]*(?:interaction|poll|wait|retry)[a-z_]*\('}
  last_item: {inside: {stopBy: {kind: 'arguments, statement_block'}, regex: '^\S*\.outputs[?!]?(?:\.at\(-1\)|\.?\[.*- ?1\])[?!]?\.text$'}}

  # `reply.output_text ?? reply.outputs?.at(-1)?.text` works: the read is guarded, and there is an alternative.
  guarded:
    inside:
      stopBy: {kind: 'function_declaration, method_definition'}
      any:
        - kind: if_statement, try_statement, binary_expression, ternary_expression, array, object_pattern
        - {kind: 'member_expression, subscript_expression', regex: 'outputs\?\.'}
        - {kind: 'return_statement, lexical_declaration', follows: {kind: 'if_statement, try_statement'}}
  new_read:
    kind: member_expression, subscript_expression, call_expression, binary_expression
    regex: ^[^/]*(?:\.(?:steps|output_text)$|["'](?:steps|output_text)["']|[sS]teps[A-Za-z]*\()
  read_anew: {all: [inside: {stopBy: {kind: 'member_expression, call_expression, statement_block'}, matches: new_read}, matches: reply]}
  called_beside_new_read: {inside: {kind: call_expression, matches: {gia-near-tsx: {HAS: {matches: new_read}}}}}
  alternative:
    any:
      - matches: {gia-field-tsx: {OF: {matches: {gia-value-tsx: {IS: {kind: 'identifier, member_expression', matches: {gia-used-tsx: {AS: {matches: read_anew}}}}}}}}}
      - inside: {kind: object_pattern, has: {regex: '^(?:steps|output_text)'}}
      - inside:
          stopBy: {kind: function_declaration}
          kind: function_declaration
          has: {field: name, regex: (?i)legacy|outputs, matches: {gia-used-tsx: {AS: {matches: called_beside_new_read}}}}

  # The program puts the field on this value itself.
  stored: {inside: {regex: \.outputs$, precedes: {regex: '^(?:\?\?|\|\|)?=$'}}}
rule:
  kind: property_identifier, shorthand_property_identifier_pattern, string
  regex: ^["']?outputs["']?$
  all:
    - matches: {gia-field-tsx: {OF: {all: [matches: reply, not: {matches: {gia-used-tsx: {AS: {matches: stored}}}}]}}}
    - not: {all: [matches: guarded, matches: alternative]}
    - not: {inside: {matches: gia-input-tsx}} # That is GIA401.
    - not: {inside: {stopBy: {kind: statement_block}, regex: '^expect\(.*\)\.(?:toBeUndefined|toBeFalsy|not\.|toBe\(false)|^assert.*(?:undefined|!)'}}
