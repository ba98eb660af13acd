"""Reads a surface from the SDK's generated declarations. TypeScript 7 has no API to ask."""

import re

TOKEN = re.compile(r"""/\*.*?\*/|//[^\n]*|("[^"\n]*"|'[^'\n]*'|[\w$.]+|=>|\S)""", re.DOTALL)
CLOSERS = {"(": ")", "[": "]", "<": ">", "{": "}"}
NAMESPACE = "Interactions."
RESOURCE_CLASSES = ("BaseInteractions", "GeminiNextGenInteractions")


def surface(text):
    declared = Declarations()
    declared.read(nested(filter(None, TOKEN.findall(text))), "")
    types = {name: declared.resolved(name) for name in declared.types}
    names = {name.removeprefix(NAMESPACE): [name] for name in types if name.startswith(NAMESPACE) and "#" not in name}
    for public, [name] in [*names.items()]:  # An exported name brings the namespace of the same name.
        for local in types[name] if name in declared.exports else ():
            inner = (other for other in types if other.startswith(f"{local}.") and "#" not in other)
            names |= {public + other.removeprefix(local): [other] for other in inner}
    return {"names": names | {"interactions": [name for name in RESOURCE_CLASSES if name in types]}, "types": types}


def nested(tokens, closer=None):
    """The tokens up to the closer, with each bracketed part as a list that starts with its opener."""
    found = []
    for token in tokens:
        if token == closer:
            break
        found.append([token, *nested(tokens, CLOSERS[token])] if token in CLOSERS else token)
    return found


def is_block(token):
    return isinstance(token, list) and token[0] == "{"


def split(tokens, separator):
    parts = [[]]
    for token in tokens:
        parts.append([]) if token == separator else parts[-1].append(token)
    return [part for part in parts if part]


class Declarations:
    def __init__(self):
        self.types, self.bases, self.exports = {}, {}, set()

    def read(self, tokens, scope):
        for position, token in enumerate(tokens[:-1]):
            name = tokens[position + 1]
            if token == "export" and is_block(name):
                for *_, local, _, public in (part for part in split(name[1:], ",") if "as" in part):
                    self.types[scope + public] = [local]
                    self.exports.add(scope + public)
            elif token == "type" and isinstance(name, str):
                self.types[scope + name] = self._ids(tokens[position + 2 : tokens.index(";", position)], scope + name)
            elif token in ("namespace", "interface", "class"):
                end = next(n for n in range(position, len(tokens)) if is_block(tokens[n]))
                if token == "namespace":
                    self.read(tokens[end][1:], f"{scope}{name}.")
                else:
                    self._record(tokens[end], scope + name)
                    self.bases[scope + name] = [word for word in tokens[position + 3 : end] if isinstance(word, str)]

    def _record(self, block, name):
        members = [[token for token in member if token != "readonly"] for member in split(block[1:], ";")]
        self.types[name] = {
            field.strip("\"'"): self._ids(rest, f"{name}#{field}") if rest[0] in ("?", ":") else []
            for field, *rest in members
            if isinstance(field, str) and field not in ("private", "protected", "static", "constructor")
        }

    def _ids(self, tokens, place):
        found = []
        for token in tokens:
            if is_block(token):
                found.append(f"{place}#{len(self.types)}")
                self.types[found[-1]] = {}
                self._record(token, found[-1])
            elif isinstance(token, list):
                found += self._ids(token[1:], place)
            elif token[0] in "\"'":
                found.append(f"={token[1:-1]}")
            elif token[0].isalpha():
                found.append(token)
        return found

    def resolved(self, name):
        """With full ids, and a record with the fields of its bases."""
        found = self.types[name]
        if isinstance(found, list):
            return [self._full(word, name) for word in found]
        bases = [self._full(word, name) for word in self.bases.get(name, ())]
        fields = {}
        for base in bases:
            inherited = self.resolved(base) if base in self.types else {}
            fields |= inherited if isinstance(inherited, dict) else {}
            bases += inherited if isinstance(inherited, list) else []
        return fields | {field: [self._full(word, name) for word in words] for field, words in found.items()}

    def _full(self, word, user):
        word = word.removeprefix("InteractionsAPI.").removeprefix("interactions.")
        scope = "" if user in self.exports else user.partition("#")[0].rpartition(".")[0]
        inner = f"{scope}.{word}"
        return inner if inner in self.types and inner != user and inner not in self.exports else word
