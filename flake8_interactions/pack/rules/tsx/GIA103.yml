# Copied from ../javascript by `python -m tools.pack`.
id: GIA103-tsx
language: tsx
severity: error
message: Steps and their content are confused
note: Text and media are items in the `content` list of a `model_output` step. Tool calls and thoughts are steps.
rule:
  regex: ^["']?(?:text|data|mime_type|uri|annotations|image|audio|video|document)["']?$
  all:
    - kind: property_identifier, string
    - any:
        - not: {regex: image|audio|video|document}
          matches: # `step.text`, `step.content.text`
            gia-field-tsx:
              OF:
                any:
                  - all: [matches: gia-step-tsx, matches: unmigrated]
                  - has: {field: property, matches: content}
        - regex: ^.(?:text|image|audio|video|document).$ # `step.type === "text"`
          all:
            - inside: {kind: 'binary_expression, array, switch_case'}
            - matches: gia-api-tsx
            - matches: {gia-tested-tsx: {SUBJECT: {has: {field: property, matches: type}}}}
            - matches: unmigrated

utils:
  content: {regex: ^content$, matches: {gia-field-tsx: {OF: {matches: gia-step-tsx}}}}
  type: {regex: ^type$, matches: {gia-field-tsx: {OF: {matches: gia-step-tsx}}}}
  # Code that also reads the step's `content`, or tests for `model_output`, serves both schemas.
  unmigrated:
    not: {matches: {gia-near-tsx: {HAS: {any: [matches: content, {kind: string, regex: ^.model_output.$}]}}}}
