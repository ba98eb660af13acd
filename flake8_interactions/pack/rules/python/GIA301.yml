id: GIA301-python
language: python
severity: error
message: '`response_mime_type` was removed from the request'
note: >-
  Put the MIME type and the schema in one `response_format` entry of the type `text`, as `mime_type` and `schema`.
rule:
  regex: ^["']?response_mime_type["']?$
  all:
    - kind: identifier, string
    - any: [matches: gia-request-key-python, all: [matches: gia-api-python, matches: set_on_request]]
    - not: {matches: {gia-near-python: {HAS: {regex: '^(?:del |[a-z_]+\.pop\().*response_mime_type'}}}}

utils:
  # Set on a dict that has an `input`, wherever that goes.
  set_on_request:
    inside:
      precedes: {regex: ^=$}
      has: {field: value, matches: {gia-value-python: {IS: {kind: dictionary, has: {regex: '^["'']input["'']'}}}}}
