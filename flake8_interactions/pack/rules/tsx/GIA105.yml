# Copied from ../javascript by `python -m tools.pack`.
id: GIA105-tsx
language: tsx
severity: error
message: This field no longer exists
note: >-
  Use `result[0].search_suggestions` for the search widget, a `url_citation`'s `url` and `title` for sources,
  `total_thought_tokens` for reasoning tokens, and each step's `type` for the role.
rule:
  regex: ^["']?(?:total_reasoning_tokens|rendered_content|role)["']?$
  all:
    - kind: property_identifier, shorthand_property_identifier_pattern, string
    - any:
        - regex: total_reasoning_tokens
          all:
            - matches: gia-api-tsx
            - matches: {gia-field-tsx: {OF: {regex: usage}}}
            - not: {matches: {gia-near-tsx: {HAS: {regex: '^.?total_thought_tokens.?$'}}}}
        - regex: rendered_content # `generateContent` still has it, on `search_entry_point`.
          all:
            - matches: {gia-field-tsx: {OF: {not: {regex: '(?i)entry'}}}}
            - matches: {gia-near-tsx: {HAS: {kind: string, regex: ^.google_search_result.$}}}
            - not: {matches: {gia-near-tsx: {HAS: {regex: '^.?search_suggestions.?$'}}}}
        - regex: ^role
          matches:
            gia-field-tsx: {OF: {all: [matches: gia-api-tsx, matches: gia-interaction-tsx]}}
