id: GIA404-python
language: python
severity: error
message: The steps in `input` are malformed
note: >-
  `input` takes one flat list of steps, and a step's `content` is a list of blocks.
rule:
  regex: ^["']content["']$|\.steps$
  all:
    - kind: string, attribute
    - any:
        - kind: string # A step whose `content` is a string.
          inside:
            kind: pair
            has: {field: value, kind: string}
            inside: {all: [has: {regex: '^.type.: *.(?:user_input|model_output).$'}, matches: in_input]}
        - all: # A list of steps as one entry.
            - regex: ^[^*].*steps$
            - inside: {any: [kind: list, {kind: argument_list, follows: {regex: \.append$}}]}
            - matches: in_input

utils:
  in_input: {matches: {gia-sent-python: {KEY: {regex: '^.?input.?$'}}}}
