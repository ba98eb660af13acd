# Copied from ../javascript by `python -m tools.pack`.
# An interaction: the result of a call, a decoded reply, a value of the SDK's type, or a value that is called one.
id: gia-interaction-typescript
language: typescript
rule:
  all:
    - inside: {stopBy: end, kind: 'function_declaration, method_definition, program', matches: worth_searching}
    - any:
        - matches: {gia-value-typescript: {IS: {matches: source}}}
        - matches: kept
        - all: [matches: named, not: {matches: {gia-value-typescript: {IS: {matches: something_else}}}}]

utils:
  wrapper: {regex: yourWrapper} # Your own functions that return an interaction, such as `askGemini|askAgent`.
  worth_searching: {any: [regex: nteraction, matches: wrapper]}
  in_gemini_file: {inside: {stopBy: end, kind: program, regex: '(?i)gemini|genai|google|deep.research'}}
  result: {matches: {gia-value-typescript: {IS: {matches: gia-call-typescript}}}}
  decoded: # `response.json()`, `response.data`, `JSON.parse(response.getContentText())`
    any:
      - {regex: '\.json\(\)\)?$', has: {regex: '\.(?:json|then)$', has: {field: object, matches: result}}}
      - {kind: member_expression, regex: \.data$, has: {field: object, matches: result}}
      - {regex: ^data$, inside: {kind: object_pattern, inside: {has: {field: value, matches: result}}}}
      - {regex: ^JSON\.parse\(, has: {field: arguments, has: {stopBy: end, kind: identifier, matches: result}}}
  returns:
    kind: return_statement
    has: {matches: {gia-value-typescript: {IS: {any: [matches: gia-call-typescript, matches: decoded]}}}}
  defined:
    inside:
      field: name
      has: {stopBy: end, any: [matches: returns, {kind: arrow_function, has: {field: body, matches: result}}]}
      not: {has: {stopBy: end, kind: assignment_expression, regex: '^[A-Za-z]+\.outputs ='}}
  helper: {matches: {gia-used-typescript: {AS: {matches: defined}}}} # A function of this file that returns one.
  typed:
    regex: (?::|\sas)\s+(?:Interactions\.)?Interaction(?:\s*\|\s*(?:null|undefined))*$
    inside: {stopBy: end, kind: program, regex: '@google/genai'}
  source:
    any:
      - matches: gia-call-typescript
      - matches: decoded
      - matches: typed
      - {kind: call_expression, has: {field: function, matches: wrapper}}
      - {kind: call_expression, regex: '^(?:create|get|poll|waitFor)Interaction[(<]', matches: in_gemini_file}
      - kind: call_expression
        has: {field: function, any: [{kind: identifier, matches: helper}, has: {field: property, matches: helper}]}
      - inside:
          stopBy: {kind: arguments}
          kind: arguments
          follows: {regex: \.then$, has: {field: object, matches: result}}
  kept: # `this.last` or `state.plan`, which is assigned one somewhere.
    regex: ^[A-Za-z_.]+\.[A-Za-z_#]+$
    matches: {gia-used-typescript: {AS: {inside: {field: left, has: {field: right, matches: result}}}}}
  named:
    regex: '(?i)interaction(?:_?(?:[0-9]+|data|result|response|obj|json))?!?(?: as .*\))?$'
    matches: in_gemini_file
  something_else: # What a name cannot outweigh.
    any:
      - kind: object, new_expression
      - kind: call_expression # Another object's method, which does not sound like the API.
        has:
          kind: member_expression
          any:
            - regex: \.interactions\.
            - not: {regex: '(?i)^this\.[a-z_]+$|interaction|research|json|parse|get|poll|wait'}
      - {kind: required_parameter, not: {regex: '^[^:]*$|any|unknown|Record|Interaction|\{'}}
