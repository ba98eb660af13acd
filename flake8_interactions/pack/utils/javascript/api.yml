# Anything in a file that calls the API, imports its types, or names its endpoint or its events.
id: gia-api-javascript
language: javascript
rule:
  inside:
    stopBy: end
    any:
      - kind: function_declaration, method_definition, program # The function often settles it, and is quicker to read.
        regex: (?:[cC]lient|ai)\.interactions\.create|ai\.interactions\.get
      - kind: program
        regex: nteractions|event_type
        any:
          - regex: 'interactions[?!]?\s*\.create|\.interactions(?:[?!]?\s*\.get|;)|[{,]\s*(?:type )?Interactions[ ,}]'
            matches: gemini
          - regex: /interactions[/?"'`$]|["'`]interactions["'`/]
            any: [matches: gemini, regex: /v1beta/]
            not: {matches: lyria} # On Vertex it may still answer in the legacy shape.
          - regex: '["''`](?:content\.(?:start|delta|stop)|interaction\.start|arguments_delta)'
            all: [regex: event_type]

utils:
  gemini: {regex: '(?i)gemini|genai|googleapis|deep-research'}
  lyria: {all: [regex: aiplatform, regex: lyria-, has: {stopBy: end, kind: string_fragment, regex: '^[^ ]*lyria-'}]}
