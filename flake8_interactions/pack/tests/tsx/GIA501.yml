# Copied from ../typescript by `python -m tools.pack`.
id: GIA501-tsx
valid:
  - |
    import type { Interactions } from "@google/genai";
    type Part = Interactions.TextContent;
  - type Move = Interactions.Turn;
invalid:
  - |
    import type { Interactions } from "@google/genai";
    type Call = Interactions.FunctionCallContent;
  - |
    import type { Interactions as Api } from "@google/genai";
    type Delta = Api.ContentDelta;
