# A call to the API: through the SDK, also by way of a retry helper, or over HTTP.
# A function of your own that returns the interaction belongs under `wrapper` in interaction.yml.
id: gia-call-javascript
language: javascript
rule:
  kind: call_expression
  any:
    - matches: sdk
    - regex: (?i)^[^(]*(?:retry|timeout|deadline|backoff)
      has: {field: arguments, has: {any: [matches: sdk, has: {field: body, matches: sdk}]}}
    - has: {field: function, regex: '(?i)(?:fetch|post|get|request|axios|call|api)(?:json|with[a-z]+)?$'}
      all:
        - inside: {stopBy: end, kind: program, all: [regex: '[/"''`]interactions', regex: 'googleapis|x-goog|/v1beta']}
        - has: {field: arguments, has: {stopBy: {kind: 'call_expression, object, member_expression'}, matches: url}}
  matches: gia-api-javascript

utils:
  client: {matches: {gia-value-javascript: {IS: {regex: GoogleGenAI}}}}
  another_client: # It is made here, in a file that never names Gemini.
    all:
      - inside: {stopBy: end, kind: program, not: {regex: '(?i)gemini|genai|google'}}
      - matches: {gia-value-javascript: {IS: {kind: new_expression}}}
  own_table:
    all:
      - inside: {stopBy: end, kind: program, regex: interactions = new}
      - matches: {gia-used-javascript: {AS: {inside: {regex: '^[^=]*= new (?:Map|Collection)'}}}}
  sdk:
    kind: call_expression
    has:
      field: function
      regex: '(?:interactions(?: as any\))?|^api|this\.api)[?!]?(?:\s|//.*)*\.(?:create|get|cancel)$'
      any: # A Map or a table can be called `interactions` too.
        - regex: '(?i)(?:client|gemini|google|sdk|(?:^|[.(]|gen)ai)[a-z]*(?:\(.*\))?(?: as .*\))?[?!]?\s*\.interactions'
        - precedes: {all: [regex: model|agent, regex: 'input\s*[:,}]']}
        - has: {stopBy: end, kind: identifier, matches: client}
      not: {has: {field: object, has: {field: object, matches: another_client}}}
    not: {has: {field: function, regex: interactions\.get$, has: {field: object, matches: own_table}}}
  address:
    any:
      - regex: '[/"''`]interactions[/?"''`$]|(?i:interactions?_?(?:url|endpoint))'
      - regex: ^`\$\{[^/]*\}/\$\{[^/]*\}(?:\?.*)?`$ # A base and an id.
  url: {matches: {gia-value-javascript: {IS: {matches: address}}}}
