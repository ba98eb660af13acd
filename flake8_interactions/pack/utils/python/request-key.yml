# A key of a request: a keyword of the call, or a key of a dict that is sent.
id: gia-request-key-python
language: python
rule:
  any:
    - kind: identifier
      inside:
        kind: keyword_argument
        field: name
        inside: {inside: {any: [matches: request, matches: gia-call-python, {regex: ^self\., has: {matches: telling}}]}}
    - inside: {kind: pair, field: key, inside: {matches: request}}
    - kind: string
      inside:
        kind: subscript
        all: [precedes: {regex: ^=$}, matches: gia-api-python, has: {field: value, matches: variable}]

utils:
  argument: # `create(**request)`, `post(url, json=request)`
    inside:
      stopBy:
        any:
          - {kind: keyword_argument, not: {regex: '^(?:json|data|content|body|payload|request|extra_body) ?='}}
          - kind: call, pair, subscript, attribute
      any:
        - matches: gia-call-python
        - {regex: '^json\.dumps', inside: {stopBy: {kind: block}, matches: gia-call-python}}
        - {kind: dictionary_splat, inside: {matches: telling}}
  for_generate_content: {matches: {gia-used-python: {AS: {inside: {regex: ^config=}}}}}
  variable: {all: [matches: {gia-used-python: {AS: {matches: argument}}}, not: {matches: for_generate_content}]}
  literal:
    any: [kind: dictionary, {kind: call, regex: ^dict\(}]
  sent: {any: [matches: argument, matches: {gia-into-python: {TARGET: {matches: variable}}}]}
  telling: # Keys that only this API has side by side.
    all:
      - has: {regex: '^.?input.?[:=]'}
      - has: {regex: '^.?(?:generation_config|previous_interaction_id|response_mime_type)|^.model.: f?.gemini-'}
      - matches: gia-api-python
  request: {all: [matches: literal, matches: gia-api-python, any: [matches: telling, matches: sent]]}
