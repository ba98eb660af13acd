"""The parts of the Python programs. A reply is `r`, its body as dicts `body`, and the conversation `history`."""

GRAMMAR = {
    "program": [
        """
        import json
        import os
        import urllib.request
        from contextlib import suppress
        from types import SimpleNamespace

        from google import genai

        client = genai.Client()
        MODEL = os.environ["MODEL"]
        «handler»
        """
    ],
    "handler": [
        "«story»",
        "«story»",
        "def main():\n    «story»\nmain()",
        "try:\n    «story»\nexcept Exception as error:\n    print(type(error).__name__)",
        'def main():\n    «story»\ntry:\n    main()\nexcept (TypeError, AttributeError, KeyError):\n    print("no")',
        'with suppress(AttributeError, IndexError):\n    «story»\nprint("end")',
    ],
    "story": [*["«source»\n«container»"] * 6, *["«body»\n«body_use»"] * 2, "«history»", "«history»", "«stream»"],
    "source": [
        'r = client.interactions.create(model=MODEL, input="Hi")',
        'r = client.interactions.get(client.interactions.create(model=MODEL, input="Hi").id)',
        'r = client.interactions.get(client.interactions.create(model=MODEL, input="Hi", background=True).id)',
        'def ask(prompt):\n    return client.interactions.create(model=MODEL, input=prompt)\nr = ask("Hi")',
        'r = client.interactions.create(model=MODEL, input="Hi", response_mime_type="text/plain")',
    ],
    "container": [
        "«guard»",
        "«guard»",
        "«guard»\n«guard»",
        "def show(r):\n    «guard»\nshow(r)",
        "for r in [r]:\n    «guard»",
        'kept = {"reply": r}\nr = kept["reply"]\n«guard»',
        "class View:\n    def show(self, r):\n        «guard»\nView().show(r)",
        '«guard»\nr = client.interactions.create(model="gemini-one-text", input="More")\n«guard»',
    ],
    "guard": [
        "«use»",
        "«use»",
        "«use»",
        "if «test»:\n    «use»",
        'if «test»:\n    «use»\nelse:\n    print("nothing")',
        'if not («test»):\n    raise ValueError("nothing")\n«use»',
        'if «test»:\n    print("something")\n    «use»',
        'for attempt in range(2):\n    if not («test»):\n        print("waiting")\n        continue\n    «use»',
    ],
    "test": [
        "r.outputs",
        "r.outputs",
        "r.outputs is not None",
        "len(r.outputs or []) > 0",
        "r.outputs and len(r.outputs) > 1",
        'hasattr(r, "outputs") and r.outputs',
        'getattr(r, "outputs", None)',
        "isinstance(r.outputs, list)",
        'r.outputs and r.outputs[-1].type == "text"',
        'r.outputs and hasattr(r.outputs[-1], "text")',
        'r.status == "completed" and r.outputs',
        'any(o.type == "function_call" for o in r.outputs or [])',
    ],
    "use": [
        *["value = «text»\n«escape»", "print(«text»)", "print(«measure»)"] * 2,
        "last = «list»[-1]\nprint(last.text)",
        "items = «list»\nprint(items[-1].text if items else None)",
        'def answer():\n    return «text»\nprint("Answer:", answer())',
        "for o in «list»:\n    «item_use»",
        "for o in «list»:\n    «item_use»",
        "for i, o in enumerate(«list»):\n    print(i)\n    «item_use»",
        "o = «list»[«position»]\n«item_use»",
        "def handle(o):\n    «item_use»\nfor item in «list»:\n    handle(item)",
        'for o in «list»:\n    if o.type == "thought":\n        break\nelse:\n    print("no thought")',
        "items = «list»\n«list_escape»",
        "match «list»:\n    case [*_, o]:\n        «item_use»\n    case _:\n        print(0)",
        "if (items := «list»):\n    print(items[-1].text)",
        "later = lambda: «text»\nprint(later())",
        'try:\n    value = «text»\nexcept (AttributeError, TypeError):\n    value = "none"\n«escape»',
        'pending = {o.id: o for o in «list» if o.type == "function_call"}\nprint(list(pending), len(pending))',
    ],
    "list": ["r.outputs", "r.outputs", "(r.outputs or [])", 'getattr(r, "outputs", [])', "list(r.outputs or ())"],
    "position": ["0", "-1", "1", "-2"],
    "text": [
        "r.outputs[-1].text",
        "«list»[-1].text",
        "«list»[«position»].text",
        "r.outputs[len(r.outputs) - 1].text",
        "r.outputs[-1].text.strip()",
        '(r.outputs[-1].text if r.outputs else "none")',
        "(r.outputs and r.outputs[-1].text)",
        'getattr(«list»[-1], "text", "")',
        '"".join(o.text for o in «list» if o.type == "text")',
        'next((o.text for o in reversed(«list») if o.type == "text"), None)',
    ],
    "measure": [
        "len(«list»)",
        "«list» is None",
        "«list» == []",
        "bool(«list»)",
        "«list» is r.outputs",
        "«list»[-1] is r.outputs[-1]",
        "«list».index(r.outputs[-1])",
        "[o.type for o in «list»[1:]]",
        '[o.name for o in «list» if o.type == "function_call"]',
        '[o.signature for o in «list» if o.type in ("thought", "function_call")]',
        'sum(o.type != "text" for o in «list»)',
        "[type(o).__name__ for o in «list»]",
        "«list»",
    ],
    "item_use": [
        "print(o.type)",
        'if o.type == "text":\n    print(o.text)',
        'if o.type == "function_call":\n    print(o.id, o.name, o.arguments)',
        'if o.type == "function_call":\n    print(o.name)\nelse:\n    print("other")',
        'if o.type == "thought":\n    print([part.text for part in o.summary])',
        'if o.type == "image":\n    print(o.mime_type, o.data)',
        'if o.type == "text":\n    print([note.url for note in o.annotations or [] if note.type == "url_citation"])',
        'print(getattr(o, "text", None))',
        'print(hasattr(o, "content"), hasattr(o, "name"))',
        'match o.type:\n    case "text":\n        print(o.text)\n    case _:\n        print("?")',
        "print(«whole_item»)",
    ],
    "whole_item": [
        "o",
        'f"{o!r}"',
        "str(o)[:20]",
        "o.__class__.__name__",
        "type(o)",
        "o.model_dump()",
        "o.model_dump_json(exclude_none=True)",
        "list(vars(o))",
    ],
    "escape": [
        "print(value)",
        'print(f"<{value}>")',
        "print(len(value))",
        'print(value == "It comes back.")',
        'print("yes" if value else "no")',
        'print(json.dumps({"answer": value}))',
        "box = SimpleNamespace(value=value)\nprint(box.value)",
        'print(client.interactions.create(model="gemini-echo", input=str(value)).outputs[-1].text)',
    ],
    "list_escape": [
        "items.reverse()\nprint(r.outputs[0].type)",
        "items.pop()\nprint(len(r.outputs))",
        "del items[0]\nprint(len(r.outputs))",
        "items += items\nprint(len(r.outputs))",
        "def trim(found):\n    found.clear()\ntrim(items)\nprint(len(r.outputs))",
        'items[-1].text = "changed"\nprint(r.outputs[-1].text)',
        "box = SimpleNamespace(items=items)\nprint(len(box.items))",
        "first, *rest = items\nprint(first.type, len(rest))",
        "print(id(items) == id(r.outputs))",
        'print(f"{items}")',
    ],
    "body": [
        "«source»\nbody = r.model_dump()",
        "«source»\nbody = r.model_dump(exclude_none=True)",
        "«source»\nbody = json.loads(r.model_dump_json())",
        '«rest»\nbody = post({"model": MODEL, "input": "Hi"})',
        """
        «rest»
        name = post({"model": MODEL, "input": "Hi", "background": True})["id"]
        body = json.load(urllib.request.urlopen(f"{URL}/{name}"))
        """,
    ],
    "rest": [
        """
        URL = os.environ["GOOGLE_GEMINI_BASE_URL"] + "/v1beta/interactions"
        def post(payload):
            request = urllib.request.Request(URL, json.dumps(payload).encode(), {"x-goog-api-key": "key"})
            return json.load(urllib.request.urlopen(request))
        """
    ],
    "body_use": [
        "«dict_use»",
        'if «dict_test»:\n    «dict_use»\nelse:\n    print("nothing")',
        "«dict_use»\n«dict_use»",
    ],
    "dict_test": ['"outputs" in body', '"outputs" in body and body["outputs"]', "«dicts»", "«dicts» is not None"],
    "dicts": ['body["outputs"]', 'body.get("outputs")', 'body.get("outputs", [])', '(body.get("outputs") or [])'],
    "dict_use": [
        'print(«dicts»[-1]["text"])',
        'print(«dicts»[0].get("text", "none"))',
        "print(len(«dicts»))",
        'print([o["type"] for o in «dicts»])',
        'for o in «dicts»:\n    if o["type"] == "function_call":\n        print(o["name"], o["arguments"])',
        'for o in «dicts»:\n    if "text" in o:\n        print(o["text"])',
        "print(json.dumps(«dicts»))",
        "for o in «dicts»:\n    print(list(o))",
    ],
    "history": [
        """
        history = [«turn»]
        r = client.interactions.create(model=MODEL, input=history)
        «replay»
        history.append(«turn»)
        «history_use»
        «send»
        """,
        """
        r = client.interactions.create(model=MODEL, input="Hi")
        history = [{"type": "text", "text": "Look:"}, *(r.outputs or [])]
        «send»
        """,
        'r = client.interactions.create(model=MODEL, input="Hi")\nif r.outputs:\n    history = r.outputs\n    «send»',
    ],
    "turn": [
        '{"role": "user", "content": "Hi"}',
        '{"role": "user", "content": f"Ask {len(MODEL)} questions about the tide, and then answer them"}',
        '{"role": "user", "content": [{"type": "text", "text": "Hi"}]}',
        'dict(role="user", content="Hi")',
    ],
    "replay": [
        'history.append({"role": "model", "content": r.outputs or []})',
        'if r.outputs:\n    history.append({"role": "model", "content": r.outputs})',
        'history.append({"role": "model", "content": r.outputs[-1].text})',
        'history += [{"role": "model", "content": [o.model_dump(exclude_none=True) for o in r.outputs or []]}]',
        'history.append({"role": "model", "content": [o for o in r.outputs or [] if o.type == "text"]})',
        'history.append({"role": "model", "content": (r.outputs or [])[1:]})',
        'items = r.outputs\nhistory.append({"role": "model", "content": items or []})\nprint(items and len(items))',
        'history.append({"role": "model", "content": [o.model_dump(exclude_none=True) for o in r.outputs]})',
        'history.append({"role": "model", "content": [*r.outputs]})',
        """
        for o in r.outputs or []:
            if o.type == "function_call":
                history.append({"role": "model", "content": [o]})
                result = {"type": "function_result", "call_id": o.id, "name": o.name, "result": "high"}
                history.append({"role": "user", "content": [result]})
        """,
    ],
    "history_use": [
        "pass",
        "pass",
        "print(len(history))",
        'print([turn["role"] for turn in history])',
        "history = history[-2:]",
        "history.pop(0)",
    ],
    "send": [
        'print(client.interactions.create(model="gemini-echo", input=«input»).outputs[-1].text)',
        """
        request = {"model": "gemini-echo", "input": «input»}
        print(client.interactions.create(**request).outputs[-1].text)
        """,
        """
        def send(entries):
            return client.interactions.create(model="gemini-echo", input=entries)
        print(send(«input»).outputs[-1].text)
        """,
    ],
    "input": ["history", "history", "history[-2:]", "[*history]"],
    "stream": ['for event in client.interactions.create(model=MODEL, input="Hi", stream=True):\n    «branches»'],
    "branches": ["«branch»", "«branch»\n«branch»"],
    "branch": [
        'if event.event_type == "content.delta" and event.delta.type == "text":\n    print(event.delta.text)',
        'if event.event_type == "content.delta":\n    print(getattr(event.delta, "text", ""), end="")',
        'if event.event_type == "content.delta":\n    print(event.delta.type)',
        'if event.event_type == "content.delta" and event.delta.type == "image":\n    print(event.delta.mime_type)',
        'if event.event_type == "content.start" and event.content.type == "thought":\n    print("thinking")',
        'if event.event_type == "content.stop":\n    print("stop")',
        'if event.event_type == "content.stop":\n    break',
        'if event.event_type == "content.delta":\n    print(getattr(event.delta, "text", "-"))',
        'if event.event_type != "content.delta":\n    continue\nprint(event.event_type)',
        'if event.event_type == "interaction.complete":\n    print(event.interaction.status)',
    ],
}
