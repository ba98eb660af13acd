id: GIA501-typescript
snapshots:
  "import type { Interactions as Api } from \"@google/genai\";\ntype Delta = Api.ContentDelta;\n":
    labels:
    - source: Api.ContentDelta
      style: primary
      start: 71
      end: 87
    - source: ContentDelta
      style: secondary
      start: 75
      end: 87
    - source: Api
      style: secondary
      start: 71
      end: 74
  "import type { Interactions } from \"@google/genai\";\ntype Call = Interactions.FunctionCallContent;\n":
    labels:
    - source: Interactions.FunctionCallContent
      style: primary
      start: 63
      end: 95
    - source: FunctionCallContent
      style: secondary
      start: 76
      end: 95
