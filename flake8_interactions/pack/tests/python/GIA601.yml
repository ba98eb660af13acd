id: GIA601-python
valid:
  - |
    client.models.generate_content(model="gemini-2.0-flash", contents=prompt)
    client.interactions.create(model=model, input=prompt)
  - |
    LABELS = {"gemini-2.0-flash": "old"}
    client.interactions.create(model=model, input=prompt)
  - |
    client = genai.Client(vertexai=True)
    client.interactions.create(model="gemini-2.0-flash", input=prompt)
invalid:
  - |
    client.interactions.create(model="gemini-2.0-flash", input=prompt)
  - |
    MODEL = os.getenv("MODEL", "models/gemini-2.0-flash")
    def ask(prompt, model=MODEL):
        return client.interactions.create(model=model, input=prompt)
  - |
    class Research:
        AGENT = "deep-research-pro-preview-12-2025"
        def start(self, topic):
            return client.interactions.create(agent=self.AGENT, input=topic)
