id: GIA101-python
snapshots:
  "\"\"\"Not keras, vLLM or lyria: to do, read reply.steps.\"\"\"\nreply = client.interactions.create(model=model, input=prompt)\nsummary[\"outputs\"] = []\nif reply.outputs:  # not reply.output_text\n    pass\n":
    labels:
    - source: outputs
      style: primary
      start: 152
      end: 159
  "BASE = \"https://generativelanguage.googleapis.com/v1beta\"\nresponse = requests.get(f\"{BASE}/interactions/{name}\")\nprint(response.json().get(\"outputs\"))\n":
    labels:
    - source: "\"outputs\""
      style: primary
      start: 139
      end: 148
  "BASE = \"https://generativelanguage.googleapis.com/v1beta\"\nurl = f\"{BASE}/interactions/{job}\"\nrequest = urllib.request.Request(url)\nwith urlopen(request) as response:\n    print(json.load(response)[\"outputs\"])\n":
    labels:
    - source: "\"outputs\""
      style: primary
      start: 196
      end: 205
  "class Chat:\n    def ask(self, prompt):\n        self.last = client.interactions.create(model=model, input=prompt)\n    def show(self):\n        print(self.last.outputs)\n":
    labels:
    - source: outputs
      style: primary
      start: 157
      end: 164
  "def ask(prompt):\n    return client.interactions.create(model=model, input=prompt)\nprint(ask(\"Hi\").outputs)\n":
    labels:
    - source: outputs
      style: primary
      start: 98
      end: 105
  "def text_of(result):\n    return result.outputs[-1].text\nprint(text_of(client.interactions.create(model=model, input=prompt)))\n":
    labels:
    - source: outputs
      style: primary
      start: 39
      end: 46
  "from .gemini import create_interaction\nprint(create_interaction(body)[\"outputs\"])\n":
    labels:
    - source: "\"outputs\""
      style: primary
      start: 70
      end: 79
  "from google.genai.interactions import Interaction\ndef count(job: Interaction):\n    return len(job.outputs)\n":
    labels:
    - source: outputs
      style: primary
      start: 98
      end: 105
  "if provider == \"openai\":\n    reply = openai.responses.create(model=model, input=prompt)\n    print(reply.output_text)\nelse:\n    reply = client.interactions.create(model=model, input=prompt)\n    print(reply.outputs)\n":
    labels:
    - source: outputs
      style: primary
      start: 205
      end: 212
  "job = await asyncio.to_thread(gemini.interactions.get, job_id)\nitems = getattr(job, 'outputs', None) or []\n":
    labels:
    - source: "'outputs'"
      style: primary
      start: 84
      end: 93
  "reply = client.interactions.create(model=model, input=prompt)\nprint(reply.outputs, reply.steps)\n":
    labels:
    - source: outputs
      style: primary
      start: 74
      end: 81
  "reply = client.interactions.create(model=model, input=prompt)\nseconds = time.time() - start\nprint(reply.outputs)\n":
    labels:
    - source: outputs
      style: primary
      start: 104
      end: 111
