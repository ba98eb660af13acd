# Copied from ../javascript by `python -m tools.pack`.
id: GIA206-typescript
language: typescript
severity: warning
message: A function call's `arguments` are taken from `step.start`, where they are reported to be empty
note: Join the `arguments_delta` fragments per `event.index`, and parse them at `step.stop`.
rule:
  regex: ^arguments$
  all:
    - kind: property_identifier
    - matches: gia-api-typescript
    - matches: {gia-field-typescript: {OF: {matches: {gia-value-typescript: {IS: {matches: event_step}}}}}}
    - not: # No code in the file looks at argument deltas.
        inside:
          stopBy: end
          kind: program
          all:
            - matches: fragments
            - has: {stopBy: {not: {matches: fragments}}, regex: '^[^ /]*$', matches: fragments}

utils:
  event_step: {regex: '^(?:event|chunk|ev|evt)\??\.step$'}
  fragments: {regex: 'arguments_delta|ArgumentsDelta|delta\??\.arguments'}
