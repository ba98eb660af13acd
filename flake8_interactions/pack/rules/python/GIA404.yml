id: GIA404-python
language: python
severity: error
message: The steps in `input` are malformed
note: >-
  `input` takes one flat list of steps, and a step's `content` is a list of blocks.
rule:
  regex: ^(?:["']content["']|steps)$
  all:
    - kind: string, identifier
    - inside:
        any:
          - kind: pair # A step whose `content` is a string.
            has: {field: value, kind: string}
            inside: {all: [has: {regex: '^.type.:\s*.(?:user_input|model_output).$'}, matches: gia-input-python]}
          - kind: attribute # A list of steps as one entry.
            all:
              - inside: {any: [kind: list, {kind: argument_list, follows: {regex: \.append$}}]}
              - matches: gia-input-python
