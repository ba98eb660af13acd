# Anything in a file that calls the API, imports its types, or names its endpoint or its events.
id: gia-api-python
language: python
rule:
  inside:
    stopBy: end
    any:
      - kind: function_definition, module # The function often settles it, and is quicker to read.
        regex: '[cC]lient\.(?:aio\.)?interactions\.(?:create|get\(id=)'
      - kind: module
        regex: nteractions|event_type
        any:
          - regex: genai(?:\._?| import )interactions
          - {regex: '\.interactions(?:\.(?:create|get|with_)|\n| +#)', matches: gemini}
          - regex: /interactions[/?"']|["']interactions["'/]
            any: [matches: gemini, regex: /v1beta/]
            not: {matches: lyria} # On Vertex it may still answer in the legacy shape.
          - regex: '["''](?:content\.(?:start|delta|stop)|interaction\.start|arguments_delta)'
            all: [regex: event_type]

utils:
  gemini: {regex: '(?i)gemini|genai|googleapis|deep-research'}
  lyria: {all: [regex: aiplatform, regex: lyria-, has: {stopBy: end, kind: string_content, regex: '^[^ ]*lyria-'}]}
