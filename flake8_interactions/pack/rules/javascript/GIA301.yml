id: GIA301-javascript
language: javascript
severity: error
message: '`response_mime_type` was removed from the request'
note: >-
  Put the MIME type and the schema in one `response_format` entry of the type `text`, as `mime_type` and `schema`.
rule:
  regex: ^["']?response_mime_type["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier, string
    - matches: gia-request-key-javascript
    - not: {matches: {gia-near-javascript: {HAS: {regex: '^delete .*response_mime_type|^response_mime_type: undef'}}}}
