id: GIA403-python
language: python
severity: error
message: One history mixes steps with legacy entries
note: 'Make every entry a step: wrap content blocks in a `user_input` step, convert turns, and replay `steps`.'
utils:
  step: {any: [{kind: attribute, regex: \.steps$}, has: {kind: pair, regex: '^.type.:\s*.(?:user_input|model_output).$'}]}
  result: {has: {kind: pair, regex: '^.type.:\s*.function_result.$'}}
  block: {has: {kind: pair, regex: '^.type.:\s*.(?:text|image|audio|video|document).$'}}
  turn: {has: {kind: pair, regex: '^.role.:'}, not: {has: {regex: '^.type.:'}}}
  legacy: {any: [matches: turn, matches: block, {kind: attribute, regex: \.outputs$}]}
  # An entry of the history, and not a part of one.
  entry:
    matches: {gia-into-python: {TARGET: {pattern: $HISTORY}}}
    not: {inside: {stopBy: {not: {kind: list}}, kind: pair}}
  gets_step:
    pattern: $HISTORY
    inside: {stopBy: {not: {kind: attribute}}, has: {stopBy: end, all: [matches: step, matches: entry]}}
  gets_legacy:
    pattern: $HISTORY
    inside: {stopBy: {not: {kind: attribute}}, has: {stopBy: end, all: [matches: legacy, matches: entry]}}
  mixed_list:
    kind: list
    any:
      - all: [has: {matches: result}, has: {matches: block}]
      - all:
          - has: {stopBy: {not: {kind: list_splat}}, matches: step}
          - has: {stopBy: {not: {kind: list_splat}}, matches: legacy}
  mixed:
    any:
      - matches: {gia-value-python: {IS: {matches: mixed_list}}}
      - kind: identifier, attribute
        all:
          - matches: {gia-used-python: {AS: {matches: gets_step}}}
          - matches: {gia-used-python: {AS: {matches: gets_legacy}}}
          - not: {matches: {gia-used-python: {AS: {inside: {any: [regex: \.clear$, pattern: $LIST = $_($LIST)]}}}}}
rule:
  kind: identifier, string
  regex: ^["']?input["']?$
  all: [matches: gia-request-key-python, inside: {has: {field: value, matches: mixed}}]
