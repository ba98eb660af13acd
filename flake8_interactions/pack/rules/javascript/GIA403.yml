id: GIA403-javascript
language: javascript
severity: error
message: One history mixes steps with legacy entries
note: 'Make every entry a step: wrap content blocks in a `user_input` step, convert turns, and replay `steps`.'
utils:
  step: {any: [{kind: member_expression, regex: \.steps!?$}, has: {regex: '^.?type.?: *.(?:user_input|model_output)'}]}
  result: {has: {regex: '^.?type.?: *.function_result'}}
  block: {has: {regex: '^.?type.?: *.(?:text|image|audio|video|document)["'']'}}
  turn: {has: {regex: '^.?role.?(?::|$)'}, not: {has: {regex: '^.?type.?:'}}}
  legacy: {any: [{kind: object, any: [matches: turn, matches: block]}, {kind: member_expression, regex: \.outputs$}]}

  # An entry that is put into the variable, and not a part of one.
  entry:
    kind: object, member_expression
    matches: {gia-into-javascript: {TARGET: {pattern: $LIST}}}
    not: {inside: {stopBy: {not: {kind: array}}, kind: pair}}
  gets_step:
    pattern: $LIST
    inside: {stopBy: {not: {kind: member_expression}}, has: {stopBy: end, all: [matches: step, matches: entry]}}
  gets_legacy:
    pattern: $LIST
    inside: {stopBy: {not: {kind: member_expression}}, has: {stopBy: end, all: [matches: legacy, matches: entry]}}
  grows: {inside: {regex: '^\.\.\.|\.(?:push|unshift|concat)$'}}
  resets: {inside: {any: [regex: '\.splice$|^messages:', pattern: $LIST = $_($LIST), pattern: $LIST = $LIST.map($_)]}}
  history:
    all:
      - kind: identifier, member_expression, shorthand_property_identifier
      - matches: {gia-used-javascript: {AS: {matches: grows}}}
      - not: {matches: {gia-used-javascript: {AS: {matches: resets}}}}

  steps: {any: [matches: step, all: [matches: history, matches: {gia-used-javascript: {AS: {matches: gets_step}}}]]}
  others: {any: [matches: legacy, all: [matches: history, matches: {gia-used-javascript: {AS: {matches: gets_legacy}}}]]}
  end: {kind: 'object, call_expression, member_expression, ternary_expression, template_string'}
  mixed: {all: [has: {stopBy: {matches: end}, matches: steps}, has: {stopBy: {matches: end}, matches: others}]}
  a_result: {matches: {gia-value-javascript: {IS: {matches: result}}}}
  mixed_list: {kind: array, any: [matches: mixed, all: [has: {matches: block}, has: {matches: a_result}]]}
  held: {matches: {gia-value-javascript: {IS: {matches: mixed_list}}}}
rule:
  regex: ^["']?input["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier, string
    - matches: gia-request-key-javascript
    - any:
        - inside: {kind: pair, any: [matches: mixed, has: {field: value, matches: held}]}
        - {kind: shorthand_property_identifier, any: [all: [matches: steps, matches: others], matches: held]}
