# An interaction: the result of a call, a decoded reply, a value of the SDK's type, or a value that is called one.
id: gia-interaction-python
language: python
rule:
  all:
    - inside: {stopBy: end, kind: 'function_definition, module', any: [regex: nteraction, matches: wrapper]}
    - any:
        - matches: {gia-value-python: {IS: {matches: source}}}
        - matches: kept
        - all: [matches: named, not: {matches: {gia-value-python: {IS: {matches: something_else}}}}]

utils:
  wrapper: {regex: your_wrapper} # Your own functions that return an interaction, such as `ask_gemini|ask_agent`.
  in_gemini_file: {inside: {stopBy: end, kind: module, regex: '(?i)gemini|genai|google|deep.research'}}
  result: {matches: {gia-value-python: {IS: {matches: gia-call-python}}}}
  decoded: # `response.json()`, `reply.model_dump()`, `json.load(response)`
    kind: call
    any:
      - has: {regex: '\.(?:json|model_dump|to_dict|parse)$', has: {field: object, matches: result}}
      - {regex: '^json\.loads?\(', has: {field: arguments, has: {stopBy: end, kind: identifier, matches: result}}}
  returns:
    kind: return_statement
    has: {matches: {gia-value-python: {IS: {any: [matches: gia-call-python, matches: decoded]}}}}
  helper: # A function of this file that returns one.
    kind: identifier
    matches:
      gia-used-python: {AS: {inside: {kind: function_definition, field: name, has: {stopBy: end, matches: returns}}}}
  source:
    any:
      - matches: gia-call-python
      - matches: decoded
      - {kind: call, has: {field: function, matches: wrapper}}
      - {kind: call, regex: '^(?:create|get|poll|wait_for)_interaction\(', matches: in_gemini_file}
      - {kind: call, has: {field: function, any: [matches: helper, has: {field: attribute, matches: helper}]}}
      - kind: typed_parameter, typed_default_parameter
        has: {field: type, regex: '^(?:Optional\[)?["'']?(?:[a-z_.]+\.)?Interaction["'']?(?:\]| \| None)?$'}
        inside: {stopBy: end, kind: module, regex: 'genai(?:\._?| import )interactions'}
  kept: # `self.last` or `state.plan`, which is assigned one somewhere.
    regex: ^[a-z_.]+\.[a-z_]+$
    matches: {gia-used-python: {AS: {inside: {field: left, has: {field: right, matches: result}}}}}
  named:
    regex: (?i)interaction(?:_?(?:[0-9]+|data|result|response|obj|json|dict))?(?:["'](?:, .*)?[\])])?$
    any: [kind: 'identifier, attribute', regex: event|chunk]
    matches: in_gemini_file
  something_else: # What a name cannot outweigh.
    any:
      - kind: dictionary
      - {kind: call, regex: '^(?:[a-z_.]+\.)?_?[A-Z]|\.(?:interactions|objects)\.'}
      - kind: call # Another object's method, which does not sound like the API.
        has:
          kind: attribute
          not: {regex: '(?i)^self\.[a-z_]+$|interaction|research|json|get|poll|wait|thread|result'}
      - {kind: 'typed_parameter, typed_default_parameter', not: {regex: '(?i):.*(?:any|object|dict|mapping)'}}
