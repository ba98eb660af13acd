id: GIA304-javascript
language: javascript
severity: warning
message: The `Api-Revision` header no longer brings back the legacy schema
note: Remove the header, and migrate the code that reads the reply.
rule:
  regex: (?i)^["']api-revision["']$
  all:
    - kind: string
    - matches: gia-api-javascript
    - inside: {any: [has: {nthChild: 2, matches: legacy}, inside: {has: {field: right, matches: legacy}}]}

utils:
  legacy: {matches: {gia-value-javascript: {IS: {kind: string, regex: '^.2026-05-[01][0-9].$'}}}}
