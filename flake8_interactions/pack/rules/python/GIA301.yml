id: GIA301-python
language: python
severity: error
message: '`response_mime_type` was removed from the request'
note: >-
  Put the MIME type and the schema in one `response_format` entry of the type `text`, as `mime_type` and `schema`.
rule:
  kind: identifier, string
  regex: ^["']?response_mime_type["']?$
  any:
    - matches: gia-request-key-python
    - matches: gia-api-python # Set on a dict that has an `input`, wherever it goes.
      inside:
        precedes: {regex: ^=$}
        has: {field: value, matches: {gia-value-python: {IS: {kind: dictionary, has: {regex: '^["'']input["'']'}}}}}
