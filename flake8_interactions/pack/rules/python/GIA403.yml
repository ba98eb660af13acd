id: GIA403-python
language: python
severity: error
message: One history mixes steps with legacy entries
note: 'Make every entry a step: wrap content blocks in a `user_input` step, convert turns, and replay `steps`.'
rule:
  regex: ^["']?input["']?$
  all:
    - kind: identifier, string
    - inside: {has: {field: value, not: {kind: string}}}
    - matches: gia-request-key-python
    - inside: {any: [matches: mixed, has: {field: value, matches: {gia-value-python: {IS: {matches: mixed_list}}}}]}

utils:
  # The kinds of entry.
  step: {any: [{kind: attribute, regex: \.steps$}, has: {regex: '^.type.: *.(?:user_input|model_output).$'}]}
  result: {has: {regex: '^.type.: *.function_result.$'}}
  block: {has: {regex: '^.type.: *.(?:text|image|audio|video|document).$'}}
  turn: {has: {regex: '^.role.:'}, not: {has: {regex: '^.type.:'}}}
  legacy: {any: [matches: turn, matches: block, {kind: attribute, regex: \.outputs$}]}

  # A variable's entries. A part of an entry is none.
  entry:
    matches: {gia-into-python: {TARGET: {pattern: $LIST}}}
    not: {inside: {stopBy: {not: {kind: list}}, kind: pair}}
  gets_step:
    pattern: $LIST
    inside: {stopBy: {not: {kind: attribute}}, has: {stopBy: end, all: [matches: step, matches: entry]}}
  gets_legacy:
    pattern: $LIST
    inside: {stopBy: {not: {kind: attribute}}, has: {stopBy: end, all: [matches: legacy, matches: entry]}}

  # Entries of different times meet only in a list that grows, and is never emptied, converted or shared.
  grows:
    inside: {any: [kind: 'list_splat, binary_operator, augmented_assignment', regex: '^\*|\.(?:append|extend|insert)$']}
  resets: {inside: {any: [regex: \.clear$|^messages=, pattern: $LIST = $_($LIST)]}}
  history:
    all:
      - kind: identifier, attribute
      - not: {precedes: {regex: ^=$}}
      - matches: {gia-used-python: {AS: {matches: grows}}}
      - not: {matches: {gia-used-python: {AS: {matches: resets}}}}

  # The two eras, as entries of the value or of a history in it.
  steps: {any: [matches: step, all: [matches: history, matches: {gia-used-python: {AS: {matches: gets_step}}}]]}
  others: {any: [matches: legacy, all: [matches: history, matches: {gia-used-python: {AS: {matches: gets_legacy}}}]]}
  end: {not: {any: [kind: 'list, list_splat, binary_operator, argument_list', regex: ^list\(]}}
  mixed: {all: [has: {stopBy: {matches: end}, matches: steps}, has: {stopBy: {matches: end}, matches: others}]}
  a_result: {matches: {gia-value-python: {IS: {matches: result}}}}
  mixed_list: {kind: list, any: [matches: mixed, all: [has: {matches: block}, has: {matches: a_result}]]}
