id: GIA106-python
valid:
  - print(client.interactions.get(id=name).output_text)
invalid:
  - print(requests.get("https://generativelanguage.googleapis.com/v1/interactions/" + name).json()["output_text"])
