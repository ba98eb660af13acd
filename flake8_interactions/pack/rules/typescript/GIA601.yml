# Copied from ../javascript by `python -m tools.pack`.
id: GIA601-typescript
language: typescript
severity: warning
message: This model or agent is reported to be shut down
note: Name its successor, and check that the replies and the price still suit you.
rule:
  regex: >-
    (?x) ^["'`] (?:models/)? (?: deep-research-pro-preview-12-2025 | antigravity-preview-05-2026 | gemini-(?:
    2\.0-flash(?:-lite)?(?:-001)? | 2\.5-flash-image-preview | 2\.5-flash(?:-lite)?-preview-09-2025
    | 2\.5-(?:flash|pro)-preview-tts | 2\.5-computer-use-preview-10-2025 | 3-pro(?:-image)?-preview
    | 3\.1-flash-(?:lite|image|tts)-preview | omni-flash-preview | robotics-er-1\.6-preview ) ) .$
  all:
    - kind: string, template_string
    - not: {inside: {has: {field: operator, regex: '[=!]='}}}
    - matches: {gia-sent-typescript: {KEY: {regex: '^.?(?:model|agent).?$', not: {matches: to_vertex}}}}

utils:
  to_vertex: # It has other dates.
    inside: {stopBy: {kind: statement_block}, kind: call_expression, has: {stopBy: {kind: object}, matches: vertex}}
  vertex: {matches: {gia-value-typescript: {IS: {regex: '^new .*\{[^/]*vertexai: true|^["''`][^ ]*aiplatform'}}}}
