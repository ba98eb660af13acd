# Copied from ../javascript by `python -m tools.pack`.
id: GIA403-typescript
language: typescript
severity: error
message: One history mixes steps with legacy entries
note: 'Make every entry a step: wrap content blocks in a `user_input` step, convert turns, and replay `steps`.'
utils:
  step: {any: [{kind: member_expression, regex: \.steps$}, has: {kind: pair, regex: '^.?type.?:\s*.(?:user_input|model_output)'}]}
  result: {has: {kind: pair, regex: '^.?type.?:\s*.function_result'}}
  block: {has: {kind: pair, regex: '^.?type.?:\s*.(?:text|image|audio|video|document)["'']'}}
  turn: {kind: object, has: {regex: '^.?role.?(?::|$)'}, not: {has: {regex: '^.?type.?:'}}}
  legacy: {any: [matches: turn, matches: block, {kind: member_expression, regex: \.outputs$}]}
  # An entry of the history, and not a part of one.
  entry:
    matches: {gia-into-typescript: {TARGET: {pattern: $HISTORY}}}
    not: {inside: {stopBy: {not: {kind: array}}, kind: pair}}
  gets_step:
    pattern: $HISTORY
    inside: {stopBy: {not: {kind: member_expression}}, has: {stopBy: end, all: [matches: step, matches: entry]}}
  gets_legacy:
    pattern: $HISTORY
    inside: {stopBy: {not: {kind: member_expression}}, has: {stopBy: end, all: [matches: legacy, matches: entry]}}
  mixed_list:
    kind: array
    any:
      - all: [has: {matches: result}, has: {matches: block}]
      - all:
          - has: {stopBy: {kind: 'object, call_expression, member_expression'}, matches: step}
          - has: {stopBy: {kind: 'object, call_expression, member_expression'}, matches: legacy}
  mixed:
    any:
      - matches: {gia-value-typescript: {IS: {matches: mixed_list}}}
      - kind: identifier, member_expression, shorthand_property_identifier
        all:
          - matches: {gia-used-typescript: {AS: {matches: gets_step}}}
          - matches: {gia-used-typescript: {AS: {matches: gets_legacy}}}
          - not: {matches: {gia-used-typescript: {AS: {inside: {any: [regex: '^messages:', pattern: $LIST = $_($LIST)]}}}}}
rule:
  kind: property_identifier, shorthand_property_identifier, string
  regex: ^["']?input["']?$
  all:
    - matches: gia-request-key-typescript
    - any: [{kind: shorthand_property_identifier, matches: mixed}, inside: {has: {field: value, matches: mixed}}]
