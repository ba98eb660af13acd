import os


def read_file(path: str) -> str:
    with open(path) as f:
        return f.read()


def list_dir(path: str = ".") -> str:
    return "\n".join(sorted(os.listdir(path)))


def _declare(fn, description):
    return {
        "type": "function",
        "name": fn.__name__,
        "description": description,
        "parameters": {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]},
    }


TOOLS = {
    "read_file": {"definition": _declare(read_file, "Read a file"), "function": read_file},
    "list_dir": {"definition": _declare(list_dir, "List a directory"), "function": list_dir},
}
