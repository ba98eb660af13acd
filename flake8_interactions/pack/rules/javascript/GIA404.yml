id: GIA404-javascript
language: javascript
severity: error
message: The steps in `input` are malformed
note: >-
  `input` takes one flat list of steps, and a step's `content` is a list of blocks.
rule:
  regex: ^(?:content|steps)$
  all:
    - kind: property_identifier
    - inside:
        any:
          - kind: pair # A step whose `content` is a string.
            has: {field: value, kind: 'string, template_string'}
            inside: {all: [has: {regex: '^type:\s*.(?:user_input|model_output)'}, matches: in_input]}
          - regex: \.steps$ # A list of steps as one entry.
            all: [inside: {any: [kind: array, {kind: arguments, follows: {regex: \.push$}}]}, matches: in_input]

utils:
  in_input: {matches: {gia-sent-javascript: {KEY: {regex: '^.?input.?$'}}}}
