id: GIA302-python
language: python
severity: warning
message: A bare JSON schema as `response_format` is superseded
note: Wrap it in an entry of the type `text`, with the `mime_type` `application/json` and the `schema`.
rule:
  regex: ^["']?response_format["']?$
  all:
    - kind: identifier, string
    - matches: gia-request-key-python
    - inside: {any: [has: {field: value, matches: bare}, inside: {has: {field: right, matches: bare}}]}
    - not: {matches: {gia-near-python: {HAS: {matches: mime_type}}}} # GIA301 covers both.

utils:
  schema:
    any:
      - kind: dictionary
        has: {regex: '^.type.: *.(?:object|array|string|number|integer|boolean).$|^.properties.:'}
      - {kind: call, has: {field: function, regex: 'json_schema$|\.schema$'}}
  bare:
    any:
      - matches: {gia-value-python: {IS: {matches: schema}}}
      - regex: (?i)^[a-z_.]*schema$ # It is called one, and not seen to be something else.
        not: {matches: {gia-value-python: {IS: {kind: 'dictionary, list, call'}}}}
  mime_type: {kind: 'identifier, string', regex: '^["'']?response_mime_type["'']?$', matches: gia-request-key-python}
