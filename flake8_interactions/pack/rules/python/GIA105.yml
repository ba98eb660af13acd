id: GIA105-python
language: python
severity: error
message: This field no longer exists
note: >-
  Use `result[0].search_suggestions` for the search widget, a `url_citation`'s `url` and `title` for sources,
  `total_thought_tokens` for reasoning tokens, and each step's `type` for the role.
rule:
  regex: ^["']?(?:total_reasoning_tokens|rendered_content|role)["']?$
  all:
    - kind: identifier, string
    - any:
        - regex: total_reasoning_tokens
          all:
            - matches: gia-api-python
            - matches: {gia-field-python: {OF: {regex: usage}}}
            - not:
                matches: {gia-near-python: {HAS: {kind: 'identifier, string', regex: '^.?total_thought_tokens.?$'}}}
        - regex: rendered_content # `generate_content` still has it, on `search_entry_point`.
          all:
            - matches: {gia-field-python: {OF: {not: {regex: entry}}}}
            - matches: {gia-near-python: {HAS: {kind: string, regex: ^.google_search_result.$}}}
            - not: {matches: {gia-near-python: {HAS: {kind: 'identifier, string', regex: '^.?search_suggestions.?$'}}}}
        - regex: ^role
          matches: {gia-field-python: {OF: {all: [matches: gia-api-python, matches: gia-interaction-python]}}}
