# Copied from ../javascript by `python -m tools.pack`.
id: GIA304-tsx
language: tsx
severity: warning
message: The `Api-Revision` header no longer brings back the legacy schema
note: Remove the header, and migrate the code that reads the reply.
rule:
  regex: (?i)^["']api-revision["']$
  all:
    - kind: string
    - matches: gia-api-tsx
    - inside: {any: [has: {nthChild: 2, matches: legacy}, inside: {has: {field: right, matches: legacy}}]}

utils:
  legacy: {matches: {gia-value-tsx: {IS: {kind: string, regex: '^.2026-05-[01][0-9].$'}}}}
