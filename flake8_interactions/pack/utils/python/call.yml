# A call to the API: through the SDK, also by way of `asyncio.to_thread` or a lambda, or over HTTP.
# A function of your own that returns the interaction belongs under `wrapper` in interaction.yml.
id: gia-call-python
language: python
rule:
  kind: call
  any:
    - matches: sdk
    - has: {field: arguments, has: {any: [matches: method, {kind: lambda, has: {field: body, matches: sdk}}]}}
    - regex: ^(?:[^(]*[._])?(?:post|get|[rR]equest|stream|urlopen|call|api)(?:_[a-z]+)?\(
      all:
        - inside: {stopBy: end, kind: module, all: [regex: '[/"'']interactions', regex: 'googleapis|x-goog|/v1beta']}
        - has: {field: arguments, has: {stopBy: {kind: 'call, dictionary, attribute'}, matches: url}}
        - matches: gia-api-python

utils:
  client: {matches: {gia-value-python: {IS: {regex: 'genai\.Client(?:\(|$)'}}}}
  another_client: # It is made here, in a file that never names Gemini.
    all:
      - inside: {stopBy: end, kind: module, not: {regex: '(?i)gemini|genai|google'}}
      - matches: {gia-value-python: {IS: {kind: call, regex: '^[a-z_.]*[A-Z]'}}}
  method:
    regex: interactions\s*\.(?:with_[a-z_]+\.)?(?:create|get|cancel)$
    any: # A dict or a table can be called `interactions` too.
      - regex: create$
        precedes: {regex: '(?s)(?:model|agent) ?=.*input ?=|input ?=.*(?:model|agent) ?='}
      - matches: gia-api-python
        any:
          - regex: (?i)(?:client|gemini|genai|google|sdk|(?:^|[._])aio?)[a-z_]*(?:\(.*\))?\s*\.interactions
          - has: {stopBy: end, kind: identifier, matches: client}
    not: {has: {has: {field: object, matches: another_client}}}
  aliased: # After `api = client.interactions`.
    regex: (?:api|interactions)\.(?:create|get|cancel)$
    has: {field: object, matches: alias}
  alias: {matches: {gia-used-python: {AS: {inside: {kind: assignment, regex: '(?:lient|aio)[()]*\.interactions$'}}}}}
  sdk: {kind: call, has: {field: function, any: [matches: method, matches: aliased]}}
  address:
    any:
      - regex: '[/"'']interactions[/?"'']|(?i:interactions?_(?:url|endpoint))'
      - regex: ^f.\{[^/]*\}/\{[^/]*\}(?:\?.*)?.$ # A base and an id.
  direct: {matches: {gia-value-python: {IS: {matches: address}}}}
  prepared: {regex: '^[a-z.]*Request\(', has: {field: arguments, has: {stopBy: {kind: call}, matches: direct}}}
  url: {any: [matches: direct, matches: {gia-value-python: {IS: {matches: prepared}}}]}
