"""Generated projects that grow in one way each. Every generator takes a size, and returns texts by file name."""

from collections.abc import Callable

Files = dict[str, str]

HEAD = "from google import genai\n\nclient = genai.Client()\n\n"
CALL = 'client.interactions.create(model="gemini-3-flash-preview", input={})'


def lines(size: int) -> Files:
    """One script, with a branch and a new variable in each paragraph."""
    paragraphs = (
        f"reply_{n} = {CALL.format(repr(f'Question {n}'))}\nif reply_{n}.status == 'completed':\n"
        f"    text_{n} = reply_{n}.output_text\n    print(text_{n})\n"
        for n in range(size)
    )
    return {"script.py": HEAD + "".join(paragraphs)}


def functions(size: int) -> Files:
    """Many functions around one wrapper and one helper."""
    shared = f"def ask(prompt):\n    return {CALL.format('prompt')}\n\n"
    shared += "def text(reply):\n    return reply.outputs[-1].text\n\n"
    callers = (f"def task_{n}(topic):\n    return text(ask(f'{n}: {{topic}}'))\n\n" for n in range(size))
    return {"tasks.py": HEAD + shared + "".join(callers)}


def methods(size: int) -> Files:
    """Many methods that add to one history, send it, and keep the reply in one attribute."""
    body = (
        f"    def say_{n}(self, text: str):\n        self.history.append({{'role': 'user', 'content': text}})\n"
        f"        self.last = {CALL.format('self.history')}\n        return self.last.output_text\n\n"
        for n in range(size)
    )
    return {"chat.py": HEAD + "class Chat:\n    def __init__(self):\n        self.history = []\n\n" + "".join(body)}


def findings(size: int) -> Files:
    """Many reads of one value, old and new."""
    reads = "".join(f"print({n}, reply.outputs[0].text, reply.output_text)\n" for n in range(size))
    return {"reads.py": f"{HEAD}reply = {CALL.format(repr('Hello'))}\n{reads}"}


def handlers(size: int) -> Files:
    """Many stream handlers, in TypeScript."""
    body = (
        f"export async function show{n}(input: string) {{\n"
        "  for await (const event of await ai.interactions.create({ model, input, stream: true })) {\n"
        '    if (event.event_type === "content.delta" && event.delta.type === "text") console.log(event.delta.text);\n'
        "  }\n}\n"
        for n in range(size)
    )
    head = 'import { GoogleGenAI } from "@google/genai";\nconst ai = new GoogleGenAI({});\n'
    return {"handlers.ts": head + "".join(body)}


def call_depth(size: int) -> Files:
    """A reply that is handed down one chain of calls, after coming up another."""
    down = "".join(f"def down_{n}(reply):\n    return down_{n + 1}(reply)\n\n" for n in range(size))
    up = "".join(f"def up_{n}(prompt):\n    return up_{n + 1}(prompt)\n\n" for n in range(size))
    ends = f"def down_{size}(reply):\n    return reply.outputs\n\n"
    ends += f"def up_{size}(prompt):\n    return {CALL.format('prompt')}\n\n"
    return {"chain.py": f"{HEAD}{down}{up}{ends}down_0(up_0('Hello'))\n"}


def files(size: int) -> Files:
    """Many modules that read what one gateway returns."""
    reader = "from gateway import ask\n\ndef report(topic):\n    return ask(topic).outputs[-1].text\n"
    gateway = f"{HEAD}def ask(prompt):\n    return {CALL.format('prompt')}\n"
    return {"gateway.py": gateway} | {f"reader_{n}.py": reader for n in range(size)}


GENERATORS: list[Callable[[int], Files]] = [lines, functions, methods, findings, handlers, call_depth, files]
