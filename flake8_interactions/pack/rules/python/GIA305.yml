id: GIA305-python
language: python
severity: error
message: This key belongs to another API, or elsewhere in the request
note: >-
  Keys are in snake_case, the prompt is `input`, the model's settings are inside `generation_config`, and a tool has a
  `type`.
rule:
  all:
    - matches: name
    - kind: keyword_argument, string # Not the keyword alone: `config` is among the commonest identifiers.
    - matches: gia-api-python
    - any:
        - all: [not: {regex: '^.?response_'}, matches: at_top]
        - regex: '^[^=]*[A-Z]|^.(?:thinking_config|thinking_budget|tool_config|response_)' # In `generation_config`.
          inside: {field: key, inside: {matches: {gia-sent-python: {KEY: {regex: generation_config}}}}}
        - regex: (?i)^.(?:code|computer|file|google|url|function_?d) # `tools=[{"google_search": {}}]`
          inside:
            field: key
            inside: {not: {has: {regex: '^.type.:'}}, matches: {gia-sent-python: {KEY: {regex: '^.?tools.?$'}}}}
        - regex: ^.(?:input_text|function_response)
          inside: {regex: '^.type.:', inside: {matches: {gia-sent-python: {KEY: {regex: '^.?input.?$'}}}}}

utils:
  name:
    regex: >-
      (?x) ^["']? (?: contents | config | seed | temperature | top(?:_p|P) | input_text | function_response
      | (?:audio|image|speech|thinking|tool|transcription|video)(?:_c|C)onfig | (?:agent|generation|webhook)Config
      | (?i-u: max_?output_?tokens | stop_?sequences | thinking_?(?:budget|level|summaries) | tool_?choice
      | response_?(?:format|mime_?type) | code_?execution | computer_?use | (?:file|google)_?search | google_?maps
      | url_?context | function_?declarations )
      | previousInteractionId | responseModalities | serviceTier | systemInstruction ) (?:["']$|\ ?=)
  at_top:
    all:
      - any:
          - has: {field: name, matches: gia-request-key-python}
          - all: [matches: gia-request-key-python, not: {matches: {gia-near-python: {HAS: {matches: taken_out}}}}]
      - not: {inside: {stopBy: {kind: block}, kind: keyword_argument, regex: ^extra_body}}
      - not: {inside: {stopBy: {kind: 'call, block'}, matches: own_function}}
  taken_out: {kind: string, matches: name, inside: {inside: {regex: '^del |^[a-z_]+\.pop\('}}}
  own_function: # It may take options of its own.
    {kind: call, not: {any: [matches: gia-call-python, regex: '^(?:dict|json\.dumps|[a-z_]+\.update)\(']}}
