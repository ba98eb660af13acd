id: GIA206-python
language: python
severity: warning
message: A function call's `arguments` are taken from `step.start`, where they are reported to be empty
note: Join the `arguments_delta` fragments per `event.index`, and parse them at `step.stop`.
rule:
  regex: ^["']?arguments["']?$
  all:
    - kind: identifier, string
    - matches:
        gia-field-python:
          OF: {all: [matches: gia-api-python, matches: {gia-value-python: {IS: {matches: event_step}}}]}
    - not: # No code in the file looks at argument deltas.
        inside:
          stopBy: end
          kind: module
          matches: fragments
          has: {stopBy: {not: {matches: fragments}}, regex: '^[^ #]*$', matches: fragments}

utils:
  event_step: {regex: '^(?:getattr\(|\*\*)?(?:event|chunk|evt?)(?:\.|.{1,6}["''])step(?:["''].*)?$'}
  fragments: {regex: 'arguments_delta|ArgumentsDelta|delta.{1,7}arguments'}
