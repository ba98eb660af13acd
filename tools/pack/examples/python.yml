# The cases of `ast-grep test`, by code. The generator puts `preamble` in front of each.
preamble: from google import genai
GIA101:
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
  invalid:
    - |
      reply = client.interactions.create(model=model, input=prompt)
      seconds = time.time() - start
      print(reply.outputs)
    - |
      job = await asyncio.to_thread(client.interactions.get, job_id)
      items = getattr(job, 'outputs', None) or []
    - |
      def text_of(result):
          return result.outputs[-1].text
      print(text_of(client.interactions.create(model=model, input=prompt)))
GIA102:
  valid:
    - |
      last = client.interactions.get(name).steps[-1]
      print(last.content[0].text if is_answer(last) else "")
  invalid:
    - print(client.interactions.get(name).steps[-1].content[0].text)
GIA103:
  valid:
    - print([part.text for step in client.interactions.get(name).steps for part in step.content])
  invalid:
    - print([step.text for step in client.interactions.get(name).steps])
GIA104:
  valid:
    - print([step.content for step in client.interactions.get(name).steps if step.type == "model_output"])
  invalid:
    - print([part for step in client.interactions.get(name).steps for part in step.content])
GIA105:
  valid:
    - print(client.interactions.get(name).usage.total_thought_tokens)
  invalid:
    - print(client.interactions.get(name).usage.total_reasoning_tokens)
GIA106:
  valid:
    - print(client.interactions.get(name).output_text)
  invalid:
    - print(requests.get("https://generativelanguage.googleapis.com/v1/interactions/" + name).json()["output_text"])
GIA201:
  valid:
    - is_delta = event.event_type in ("content.delta", "step.delta")
    - is_delta = event.type == "content.delta"
  invalid:
    - is_delta = event["event_type"] == 'content.delta'
GIA202:
  valid:
    - print([event for event in client.interactions.get(name, stream=True) if event.event_type == "step.delta"])
  invalid:
    - print([event for event in client.interactions.get(name, stream=True) if event.type == "step.delta"])
GIA203:
  valid:
    - |
      for event in client.interactions.get(name, stream=True):
          if event.event_type == "step.start":
              print(event.step.content)
  invalid:
    - |
      for event in client.interactions.get(name, stream=True):
          if event.event_type == "step.start":
              print(event.content.type)
GIA204:
  valid:
    - is_call = event.event_type == "content.delta" and step.type == "function_call"
  invalid:
    - is_call = event.event_type == "content.delta" and event.delta.type == "function_call"
GIA205:
  valid:
    - |
      for event in client.interactions.get(name, stream=True):
          if event.event_type == "step.delta":
              buffer += event.delta.text
      print(json.loads(buffer))
  invalid:
    - |
      if event.delta.type == "arguments_delta" and event.event_type == "step.delta":
          print(json.loads(event.delta.arguments))
    - |
      for event in client.interactions.get(name, stream=True):
          if event.event_type == "step.delta":
              buffer += event.delta.text
              print(json.loads(buffer))
GIA206:
  valid:
    - |
      for event in client.interactions.get(name, stream=True):
          if event.event_type == "step.start" and event.step.type == "function_call":
              print(event.step.name)
  invalid:
    - |
      for event in client.interactions.get(name, stream=True):
          if event.event_type == "step.start" and event.step.type == "function_call":
              run(**event.step.arguments)
GIA301:
  valid:
    - |
      config = {"response_mime_type": "application/json"}
      client.models.generate_content(model=model, contents=prompt, config=config)
      client.interactions.create(model=model, input=prompt)
  invalid:
    - client.interactions.create(model=model, input=prompt, response_mime_type="application/json")
    - |
      request = {"model": model, "input": prompt}
      request["response_mime_type"] = "application/json"
      client.interactions.create(**request)
GIA302:
  valid:
    - 'client.interactions.create(model=model, input=prompt, response_format={"type": "text", "schema": schema})'
  invalid:
    - client.interactions.create(model=model, input=prompt, response_format=Recipe.model_json_schema())
GIA303:
  valid:
    - 'client.models.generate_content(model=model, contents=prompt, config={"image_config": square})'
  invalid:
    - 'client.interactions.create(model=model, input=prompt, generation_config={"image_config": square})'
GIA304:
  valid:
    - 'client.interactions.get(name, extra_headers={"Api-Revision": "2026-05-20"})'
  invalid:
    - 'client.interactions.get(name, extra_headers={"Api-Revision": "2026-05-07"})'
GIA401:
  valid:
    - client.interactions.create(model=model, input=client.interactions.get(name).outputs[-1].text)
  invalid:
    - |
      reply = client.interactions.create(model=model, input=history)
      history.extend(reply.outputs)
GIA402:
  valid:
    - |
      contents = [{"role": "user", "parts": [{"text": prompt}]}]
      client.interactions.create(model=model, input=contents)
    - |
      history = [{"role": "user", "content": prompt}]
      history = to_steps(history)
      client.interactions.create(model=model, input=history)
  invalid:
    - 'client.interactions.create(model=model, input=[{"role": "user", "content": prompt}])'
GIA403:
  valid:
    - 'client.interactions.create(model=model, input=[*client.interactions.get(name).steps, {"type": "user_input"}])'
  invalid:
    - |
      history = [{"role": "user", "content": prompt}]
      reply = client.interactions.create(model=model, input=history)
      history.extend(reply.steps)
GIA404:
  valid:
    - 'client.interactions.create(model=model, input=[{"type": "user_input", "content": blocks}])'
  invalid:
    - 'client.interactions.create(model=model, input=[{"type": "user_input", "content": "Hello"}])'
GIA501:
  valid:
    - from google.genai.interactions import TextContent
  invalid:
    - from google.genai.interactions import ContentDelta
    - from google.genai._interactions.types import Usage
