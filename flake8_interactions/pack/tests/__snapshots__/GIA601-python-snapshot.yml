id: GIA601-python
snapshots:
  "MODEL = os.getenv(\"MODEL\", \"models/gemini-2.0-flash\")\ndef ask(prompt, model=MODEL):\n    return client.interactions.create(model=model, input=prompt)\n":
    labels:
    - source: "\"models/gemini-2.0-flash\""
      style: primary
      start: 27
      end: 52
  "class Research:\n    AGENT = \"deep-research-pro-preview-12-2025\"\n    def start(self, topic):\n        return client.interactions.create(agent=self.AGENT, input=topic)\n":
    labels:
    - source: "\"deep-research-pro-preview-12-2025\""
      style: primary
      start: 28
      end: 63
  "client.interactions.create(model=\"gemini-2.0-flash\", input=prompt)\n":
    labels:
    - source: "\"gemini-2.0-flash\""
      style: primary
      start: 33
      end: 51
