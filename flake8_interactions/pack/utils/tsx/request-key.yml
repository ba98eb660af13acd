# Copied from ../javascript by `python -m tools.pack`.
# A key of a request: of the object that the call is given, in place or in a variable.
id: gia-request-key-tsx
language: tsx
rule:
  any:
    - {kind: shorthand_property_identifier, inside: {matches: request}}
    - inside: {kind: pair, field: key, inside: {matches: request}}
    - inside:
        kind: member_expression, subscript_expression
        all:
          - precedes: {regex: ^=$}
          - matches: gia-api-tsx
          - any:
              - has: {field: object, matches: variable}
              - {not: {regex: \.input$}, has: {field: object, matches: held}}

utils:
  argument: # `create({ ...request })`, `fetch(url, { body: JSON.stringify(request) })`
    not: {kind: shorthand_property_identifier, not: {regex: '^(?:body|payload|data)$'}}
    inside:
      stopBy:
        any:
          - {kind: pair, not: {regex: '^(?:body|payload|data):'}}
          - {kind: call_expression, not: {regex: ^JSON\.stringify}}
          - kind: member_expression, statement_block
      any: [matches: gia-call-tsx, {kind: spread_element, inside: {matches: telling}}]
  for_generate_content: {matches: {gia-used-tsx: {AS: {inside: {regex: '^config:'}}}}}
  variable: {all: [matches: {gia-used-tsx: {AS: {matches: argument}}}, not: {matches: for_generate_content}]}
  sent: {any: [matches: argument, matches: {gia-into-tsx: {TARGET: {kind: identifier, matches: variable}}}]}
  telling: # Keys that only this API has side by side.
    all:
      - has: {regex: '^input(?::|$)'}
      - has: {regex: '^(?:generation_config|previous_interaction_id|response_mime_type)|^model: .gemini-'}
  request: {kind: object, all: [matches: gia-api-tsx, any: [matches: sent, matches: telling]]}
  held:
    matches:
      gia-value-tsx: {IS: {kind: object, all: [has: {regex: '^input(?::|$)'}, has: {regex: '^(?:model|agent)'}]}}
