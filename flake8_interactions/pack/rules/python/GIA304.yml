id: GIA304-python
language: python
severity: warning
message: The `Api-Revision` header no longer brings back the legacy schema
note: Remove the header, and migrate the code that reads the reply.
rule:
  regex: (?i)^["']api-revision["']$
  all:
    - kind: string
    - matches: gia-api-python
    - inside: {any: [has: {field: value, matches: legacy}, inside: {has: {field: right, matches: legacy}}]}

utils:
  legacy: {matches: {gia-value-python: {IS: {kind: string, regex: '^.2026-05-[01][0-9].$'}}}}
