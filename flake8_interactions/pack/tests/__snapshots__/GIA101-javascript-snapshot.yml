id: GIA101-javascript
snapshots:
  "// Not keras or lyria: to do, read reply.steps.\nconst reply = await ai.interactions.create({ model, input });\nsummary.outputs = [];\nshow(reply.outputs);\n":
    labels:
    - source: outputs
      style: primary
      start: 143
      end: 150
  ai.interactions.get(id).then((saved) => saved.outputs);:
    labels:
    - source: outputs
      style: primary
      start: 46
      end: 53
  "class Chat {\n  async ask(input) { this.last = await ai.interactions.create({ model, input }); }\n  show() { show(this.last.outputs); }\n}\n":
    labels:
    - source: outputs
      style: primary
      start: 122
      end: 129
  "const BASE = \"https://generativelanguage.googleapis.com/v1beta\";\nconst response = await fetch(`${BASE}/interactions/${id}`);\nconst saved = await response.json();\nshow(saved.outputs);\n":
    labels:
    - source: outputs
      style: primary
      start: 173
      end: 180
  "const answer = await ai.interactions.create({ model, input }).catch(() => null);\nshow(answer?.outputs);\n":
    labels:
    - source: outputs
      style: primary
      start: 94
      end: 101
  "const ask = (input) => ai.interactions.create({ model, input });\nshow((await ask(\"Hi\")).outputs);\n":
    labels:
    - source: outputs
      style: primary
      start: 88
      end: 95
  "const reply = await ai.interactions.create({ model, input });\nconst finished = Date.now();\nshow(reply?.['outputs']);\n":
    labels:
    - source: "'outputs'"
      style: primary
      start: 104
      end: 113
  "const textOf = (result) => result.outputs.at(-1).text;\nshow(textOf(await ai.interactions.get(id)));\n":
    labels:
    - source: outputs
      style: primary
      start: 34
      end: 41
  "const { outputs = [] } = await ai.interactions.get(id);":
    labels:
    - source: outputs
      style: primary
      start: 8
      end: 15
  "import { getInteraction } from \"./gemini.js\";\nshow((await getInteraction(id)).outputs);\n":
    labels:
    - source: outputs
      style: primary
      start: 78
      end: 85
