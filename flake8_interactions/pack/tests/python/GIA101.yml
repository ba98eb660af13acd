id: GIA101-python
valid:
  - |
    reply = client.interactions.create(model=model, input=prompt)
    text = getattr(reply, "output_text", None) or reply.outputs[-1].text
  - |
    reply = client.interactions.create(model=model, input=prompt)
    seed = prompt.strip()
    reply = LLM(model).generate(seed)
    print(reply.outputs[0].text)
  - |
    contact = customer.interactions.create(channel="email")
    print(contact.outputs)
  - |
    client.interactions.create(model=model, input=prompt)
    print(json.loads(plan).get("outputs"), note.text)
  - |
    reply = client.interactions.create(model=model, input=prompt)
    assert not hasattr(reply, "outputs")
  - |
    reply = client.interactions.create(model=model, input=prompt)
    reply.outputs = rebuild(reply)
    print(reply.outputs)
  - |
    def legacy_text(reply):
        return getattr(reply, "outputs", None)
    reply = client.interactions.create(model=model, input=prompt)
    print(reply.output_text or legacy_text(reply))
  - |
    reply = client.interactions.create(model=model, input=prompt)
    def text_of(result):
        return result.outputs[0].text
  - |
    from google import genai
    interaction = keras.models.load_model(path)
    print(interaction.outputs)
  - |
    reply = client.interactions.create(model=model, input=prompt)
    def count(result: Build):
        return len(result.outputs)
  - |
    url = "https://aiplatform.googleapis.com/v1beta1/projects/p/interactions"
    body = requests.post(url, json={"model": "lyria-3-pro-preview"}).json()
    print(body["outputs"])
  - |
    from crm import Client
    client = Client()
    note = client.interactions.create(contact="1", input="Called", model="phone")
    print(note.outputs)
invalid:
  - |
    reply = client.interactions.create(model=model, input=prompt)
    seconds = time.time() - start
    print(reply.outputs)
  - |
    job = await asyncio.to_thread(gemini.interactions.get, job_id)
    items = getattr(job, 'outputs', None) or []
  - |
    def text_of(result):
        return result.outputs[-1].text
    print(text_of(client.interactions.create(model=model, input=prompt)))
  - |
    """Not keras, vLLM or lyria: to do, read reply.steps."""
    reply = client.interactions.create(model=model, input=prompt)
    summary["outputs"] = []
    if reply.outputs:  # not reply.output_text
        pass
  - |
    reply = client.interactions.create(model=model, input=prompt)
    print(reply.outputs, reply.steps)
  - |
    def ask(prompt):
        return client.interactions.create(model=model, input=prompt)
    print(ask("Hi").outputs)
  - |
    class Chat:
        def ask(self, prompt):
            self.last = client.interactions.create(model=model, input=prompt)
        def show(self):
            print(self.last.outputs)
  - |
    BASE = "https://generativelanguage.googleapis.com/v1beta"
    response = requests.get(f"{BASE}/interactions/{name}")
    print(response.json().get("outputs"))
  - |
    from google.genai.interactions import Interaction
    def count(job: Interaction):
        return len(job.outputs)
  - |
    if provider == "openai":
        reply = openai.responses.create(model=model, input=prompt)
        print(reply.output_text)
    else:
        reply = client.interactions.create(model=model, input=prompt)
        print(reply.outputs)
  - |
    from .gemini import create_interaction
    print(create_interaction(body)["outputs"])
  - |
    BASE = "https://generativelanguage.googleapis.com/v1beta"
    url = f"{BASE}/interactions/{job}"
    request = urllib.request.Request(url)
    with urlopen(request) as response:
        print(json.load(response)["outputs"])
