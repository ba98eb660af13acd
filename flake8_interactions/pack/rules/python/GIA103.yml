id: GIA103-python
language: python
severity: error
message: Steps and their content are confused
note: Text and media are items in the `content` list of a `model_output` step. Tool calls and thoughts are steps.
rule:
  regex: ^["']?(?:text|data|mime_type|uri|annotations|image|audio|video|document)["']?$
  all:
    - kind: identifier, string
    - any:
        - not: {regex: image|audio|video|document}
          matches: # `step.text`, `step.content.text`
            gia-field-python:
              OF:
                any: [all: [matches: gia-step-python, matches: unmigrated], has: {field: attribute, matches: content}]
        - regex: ^.(?:text|image|audio|video|document).$ # `step.type == "text"`
          all:
            - inside: {kind: 'comparison_operator, tuple, list, set, case_pattern'}
            - matches: gia-api-python
            - matches: {gia-tested-python: {SUBJECT: {any: [has: {matches: type}, has: {has: {matches: type}}]}}}
            - matches: unmigrated

utils:
  content: {regex: '^["'']?content["'']?$', matches: {gia-field-python: {OF: {matches: gia-step-python}}}}
  type: {regex: '^["'']?type["'']?$', matches: {gia-field-python: {OF: {matches: gia-step-python}}}}
  # Code that also reads the step's `content`, or tests for `model_output`, serves both schemas.
  unmigrated:
    not: {matches: {gia-near-python: {HAS: {any: [matches: content, {kind: string, regex: ^.model_output.$}]}}}}
