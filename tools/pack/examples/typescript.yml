# More cases of `ast-grep test` for TypeScript and TSX. `preamble` goes in front of each.
preamble: import type { Interactions } from "@google/genai";
GIA101:
  valid:
    - 'const count = (job: Build) => job.outputs.length;'
  invalid:
    - 'const count = (job: Interactions.Interaction) => (job as any).outputs!.length;'
    - const count = (cached as Interactions.Interaction).outputs?.length;
GIA501:
  valid:
    - type Part = Interactions.TextContent;
  invalid:
    - type Call = Interactions.FunctionCallContent;
