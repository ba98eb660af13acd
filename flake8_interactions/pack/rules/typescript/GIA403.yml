# Copied from ../javascript by `python -m tools.pack`.
id: GIA403-typescript
language: typescript
severity: error
message: One history mixes steps with legacy entries
note: 'Make every entry a step: wrap content blocks in a `user_input` step, convert turns, and replay `steps`.'
rule:
  regex: ^["']?input["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier, string
    - matches: gia-request-key-typescript
    - any:
        - inside: {kind: pair, any: [matches: mixed, has: {field: value, matches: held}]}
        - {kind: shorthand_property_identifier, any: [all: [matches: steps, matches: others], matches: held]}

utils:
  # The kinds of entry.
  step:
    any: [{kind: member_expression, regex: '\.steps!?$'}, has: {regex: '^.?type.?: *.(?:user_input|model_output)'}]
  result: {has: {regex: '^.?type.?: *.function_result'}}
  block: {has: {regex: '^.?type.?: *.(?:text|image|audio|video|document)["'']'}}
  turn: {has: {regex: '^.?role.?(?::|$)'}, not: {has: {regex: '^.?type.?:'}}}
  legacy: {any: [{kind: object, any: [matches: turn, matches: block]}, {kind: member_expression, regex: \.outputs$}]}

  # A variable's entries. A part of an entry is none.
  entry:
    kind: object, member_expression
    matches: {gia-into-typescript: {TARGET: {pattern: $LIST}}}
    not: {inside: {stopBy: {not: {kind: array}}, kind: pair}}
  gets_step:
    pattern: $LIST
    inside: {stopBy: {not: {kind: member_expression}}, has: {stopBy: end, all: [matches: step, matches: entry]}}
  gets_legacy:
    pattern: $LIST
    inside: {stopBy: {not: {kind: member_expression}}, has: {stopBy: end, all: [matches: legacy, matches: entry]}}

  # Entries of different times meet only in a list that grows, and is never emptied, converted or shared.
  grows: {inside: {regex: '^\.\.\.|\.(?:push|unshift|concat)$'}}
  resets: {inside: {any: [regex: '\.splice$|^messages:', pattern: $LIST = $_($LIST), pattern: $LIST = $LIST.map($_)]}}
  history:
    all:
      - kind: identifier, member_expression, shorthand_property_identifier
      - matches: {gia-used-typescript: {AS: {matches: grows}}}
      - not: {matches: {gia-used-typescript: {AS: {matches: resets}}}}

  # The two eras, as entries of the value or of a history in it.
  steps: {any: [matches: step, all: [matches: history, matches: {gia-used-typescript: {AS: {matches: gets_step}}}]]}
  others:
    any: [matches: legacy, all: [matches: history, matches: {gia-used-typescript: {AS: {matches: gets_legacy}}}]]
  end: {kind: 'object, call_expression, member_expression, ternary_expression, template_string'}
  mixed: {all: [has: {stopBy: {matches: end}, matches: steps}, has: {stopBy: {matches: end}, matches: others}]}
  a_result: {matches: {gia-value-typescript: {IS: {matches: result}}}}
  mixed_list: {kind: array, any: [matches: mixed, all: [has: {matches: block}, has: {matches: a_result}]]}
  held: {matches: {gia-value-typescript: {IS: {matches: mixed_list}}}}
