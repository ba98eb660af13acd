# A call to the API: through the SDK, also by way of `asyncio.to_thread` or a lambda, or over HTTP.
id: gia-call-python
language: python
utils:
  method:
    kind: attribute
    regex: interactions\s*\.(?:with_[a-z_]+\.)?(?:create|get|cancel)$
    any: # A dict or a table can be called `interactions` too.
      - regex: (?i)(?:client|gemini|genai|google|sdk|(?:^|[._])aio?)[a-z_]*(?:\(.*\))?\s*\.interactions
      - precedes: {all: [regex: '(?:model|agent)\s*=', regex: 'input\s*=']}
      - regex: ^[a-z_.]+\.interactions
        has: {stopBy: end, kind: identifier, matches: client}
  client: {matches: {gia-value-python: {IS: {regex: 'genai\.Client(?:\(|$)'}}}}
  sdk: {kind: call, has: {field: function, matches: method}}
  url: # The path, or a base and an id.
    matches: {gia-value-python: {IS: {regex: '[/"'']interactions[/?"'']|(?i:interactions?_(?:url|endpoint))|^f.\{[^/]*\}/\{[^/]*\}.$'}}}
rule:
  kind: call
  any:
    - matches: sdk
    - has: {field: arguments, has: {any: [matches: method, {kind: lambda, has: {field: body, matches: sdk}}]}}
    - regex: ^(?:[^(]*[._])?(?:post|get|[rR]equest|stream|urlopen|call|api)(?:_[a-z]+)?\(
      all:
        - inside: {stopBy: end, kind: module, all: [regex: '[/"'']interactions', regex: 'googleapis|(?i:x-goog)|/v1beta']}
        - has: {field: arguments, has: {any: [matches: url, {regex: ^url=, has: {field: value, matches: url}}]}}
  matches: gia-api-python
