# Copied from ../javascript by `python -m tools.pack`.
id: GIA205-typescript
language: typescript
severity: error
message: JSON is parsed at each delta, but a delta may end anywhere
note: 'Join the fragments, arguments per `event.index`, and parse once: at `step.stop` or after the loop.'
rule:
  regex: ^parse$
  all:
    - kind: property_identifier
    - inside: {regex: '^JSON5?\.parse$', matches: gia-api-typescript}
    - inside: {precedes: {kind: arguments, has: {nthChild: 1, any: [matches: fragment, matches: buffer]}}}
    - matches:
        gia-near-typescript:
          HAS: {regex: '^(?:event_type|arguments_delta|partial_arguments|step\.delta|interactions)$'}
    - not: {matches: whole}

utils:
  read: {regex: '^[^ (]*delta[?!]?\.(?:text|(?:partial_)?arguments)(?:\??\.trim\(\))?$'}
  fragment: {matches: {gia-value-typescript: {IS: {matches: read}}}}
  grows:
    any:
      - all:
          - has: {field: left, pattern: $BUFFER}
          - has: {field: right, any: [matches: fragment, {kind: binary_expression, has: {matches: fragment}}]}
      - {pattern: $BUFFER.push($_), has: {field: arguments, has: {matches: fragment}}}
  # The buffer has just grown, in the same block: so no `try` waits for the rest of it, and no `if` for the end.
  buffer:
    all:
      - any: [pattern: $BUFFER.join($_), pattern: $BUFFER]
      - inside:
          stopBy: {kind: statement_block}
          kind: expression_statement, lexical_declaration, return_statement
          follows: {stopBy: {not: {kind: 'expression_statement, comment'}}, has: {matches: grows}}
  # The legacy `function_call` delta held whole arguments.
  whole:
    all:
      - not: {inside: {precedes: {regex: text}}}
      - matches:
          gia-near-typescript:
            HAS: {kind: string, regex: ^.function_call.$, matches: {gia-tested-typescript: {SUBJECT: {regex: delta}}}}
      - not: {matches: {gia-near-typescript: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}
