id: GIA305-javascript
language: javascript
severity: error
message: This key belongs to another API, or elsewhere in the request
note: >-
  Keys are in snake_case, the prompt is `input`, the model's settings are inside `generation_config`, and a tool has a
  `type`.
rule:
  all:
    - matches: name
    - kind: property_identifier, shorthand_property_identifier, string
    - matches: gia-api-javascript
    - any:
        - all: [not: {regex: response_}, matches: gia-request-key-javascript, not: {matches: own_option}]
        - regex: '[A-Z]|thinking_config|thinking_budget|tool_config|response_' # In `generation_config`.
          all: [matches: key, inside: {stopBy: {not: {kind: pair}}, matches: config}]
        - regex: (?i)^.?(?:code|computer|file|google|url|function_?d) # `tools: [{ googleSearch: {} }]`
          all: [matches: key, inside: {stopBy: {not: {kind: pair}}, matches: tool}]
        - regex: ^.(?:input_text|function_response)
          inside: {regex: '^.?type.?:', inside: {matches: {gia-sent-javascript: {KEY: {regex: '^.?input.?$'}}}}}

utils:
  name:
    regex: >-
      (?x) ^["']? (?: contents | config | seed | temperature | top(?:_p|P) | input_text | function_response
      | (?:audio|image|speech|thinking|tool|transcription|video)(?:_c|C)onfig | (?:agent|generation|webhook)Config
      | (?i-u: max_?output_?tokens | stop_?sequences | thinking_?(?:budget|level|summaries) | tool_?choice
      | response_?(?:format|mime_?type) | code_?execution | computer_?use | (?:file|google)_?search | google_?maps
      | url_?context | function_?declarations )
      | previousInteractionId | responseModalities | serviceTier | systemInstruction ) ["']?$
  key: {any: [kind: shorthand_property_identifier, inside: {kind: pair, field: key}]}
  config: {kind: object, matches: {gia-sent-javascript: {KEY: {regex: generation_config}}}}
  tool: {kind: object, not: {has: {regex: '^.?type'}}, matches: {gia-sent-javascript: {KEY: {regex: '^.?tools.?$'}}}}
  own_option: # Another function is handed it, or the program takes such a key out again.
    any:
      - inside: {stopBy: {kind: 'call_expression, statement_block'}, kind: call_expression, not: {matches: sender}}
      - matches: {gia-near-javascript: {HAS: {kind: unary_expression, regex: ^delete, has: {has: {matches: name}}}}}
  sender: {any: [matches: gia-call-javascript, regex: ^JSON\.stringify]}
