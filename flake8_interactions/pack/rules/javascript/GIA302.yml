id: GIA302-javascript
language: javascript
severity: warning
message: A bare JSON schema as `response_format` is superseded
note: Wrap it in an entry of the type `text`, with the `mime_type` `application/json` and the `schema`.
rule:
  regex: ^["']?response_format["']?$
  all:
    - kind: property_identifier, string
    - matches: gia-request-key-javascript
    - inside:
        stopBy: {kind: 'pair, assignment_expression'}
        kind: pair, assignment_expression
        has: {nthChild: 2, any: [matches: bare, matches: named]}
    - not: {matches: {gia-near-javascript: {HAS: {matches: mime_type}}}} # GIA301 covers both.

utils:
  schema:
    any:
      - kind: object
        has: {regex: '^.?type.?: *(?:.(?:object|array|string|number|integer|boolean)["'']|Type\.)|^.?properties'}
      - {kind: call_expression, has: {field: function, regex: '(?i)tojsonschema$'}}
  bare: {matches: {gia-value-javascript: {IS: {matches: schema}}}}
  # A value that is called a schema, unless it is seen to be something else.
  named:
    kind: 'identifier, member_expression'
    regex: '(?i)schema$'
    not: {matches: {gia-value-javascript: {IS: {kind: 'object, array, call_expression'}}}}
  mime_type: {regex: '^["'']?response_mime_type["'']?$', matches: gia-request-key-javascript}
