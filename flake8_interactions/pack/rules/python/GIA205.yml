id: GIA205-python
language: python
severity: error
message: JSON is parsed at each delta, but a delta may end anywhere
note: 'Join the fragments, arguments per `event.index`, and parse once: at `step.stop` or after the loop.'
rule:
  regex: ^(?:loads|model_validate_json)$
  all:
    - kind: identifier
    - matches: gia-api-python
    - inside:
        stopBy: {not: {kind: attribute}}
        kind: call
        field: function
        not: {regex: '^[a-z_]*(?:repair|partial)'}
        has: {field: arguments, has: {nthChild: 1, any: [matches: fragment, matches: buffer]}}
    - matches:
        gia-near-python: {HAS: {regex: '^(?:event_type|arguments_delta|partial_arguments|step\.delta|interactions)$'}}
    - not: {matches: whole}

utils:
  read: # `event.delta.text`, `delta["arguments"]`, `delta.get("arguments", "")`
    kind: attribute, subscript, call
    regex: ^(?:getattr\()?[^ (]*delta["'\])]*(?:\.|\[["']|\.get\(["']|, ["'])(?:text|(?:partial_)?arguments)(?:["'].*)?$
  fragment:
    matches: {gia-value-python: {IS: {any: [matches: read, {regex: \.strip\(\)$, has: {stopBy: end, matches: read}}]}}}
  grows:
    any:
      - all:
          - has: {field: left, pattern: $BUFFER}
          - has: {field: right, any: [matches: fragment, {kind: binary_operator, has: {matches: fragment}}]}
      - {pattern: $BUFFER.append($_), has: {field: arguments, has: {matches: fragment}}}
  # The buffer has just grown, in the same block: so no `try` waits for the rest of it, and no `if` for the end.
  buffer:
    all:
      - any: [pattern: $_.join($BUFFER), pattern: $BUFFER]
      - inside:
          stopBy: {kind: block}
          kind: expression_statement, return_statement
          follows: {stopBy: {not: {kind: 'expression_statement, comment'}}, has: {matches: grows}}
  # The legacy `function_call` delta held whole arguments.
  whole:
    all:
      - not: {inside: {precedes: {regex: text}}}
      - matches:
          gia-near-python: {HAS: {kind: comparison_operator, regex: '^\S*(?:delta.*|d)type.* == .function_call.$'}}
      - not: {matches: {gia-near-python: {HAS: {kind: string, regex: ^.arguments_delta.$}}}}
