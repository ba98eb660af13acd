# Copied from ../javascript by `python -m tools.pack`.
id: GIA103-typescript
language: typescript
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
            gia-field-typescript:
              OF:
                any:
                  - all: [matches: gia-step-typescript, matches: unmigrated]
                  - has: {field: property, matches: content}
        - regex: ^.(?:text|image|audio|video|document).$ # `step.type === "text"`
          all:
            - inside: {kind: 'binary_expression, array, switch_case'}
            - matches: gia-api-typescript
            - matches: {gia-tested-typescript: {SUBJECT: {has: {field: property, matches: type}}}}
            - matches: unmigrated

utils:
  content: {regex: ^content$, matches: {gia-field-typescript: {OF: {matches: gia-step-typescript}}}}
  type: {regex: ^type$, matches: {gia-field-typescript: {OF: {matches: gia-step-typescript}}}}
  # Code that also reads the step's `content`, or tests for `model_output`, serves both schemas.
  unmigrated:
    not: {matches: {gia-near-typescript: {HAS: {any: [matches: content, {kind: string, regex: ^.model_output.$}]}}}}
