"""A grammar is a table of parts. In a part, `«name»` stands for one of the parts of that name."""

import random
import re
from textwrap import dedent

SLOT = re.compile(r"«(\w+)»")
# `⟨as any⟩` is TypeScript's alone.
TYPED = re.compile(r"⟨(.*?)⟩", re.DOTALL)


def compose(grammar, chance):
    def filled(name):
        part = dedent(chance.choice(grammar[name])).strip("\n")
        return "\n".join(map(filled_line, part.split("\n")))

    def filled_line(line):
        margin = line[: len(line) - len(line.lstrip())]
        return SLOT.sub(lambda slot: filled(slot[1]).replace("\n", f"\n{margin}"), line)

    return filled("program") + "\n"


def programs(grammar, suffix, count, seed):
    """Different programs, by the names of their files."""
    chance, found = random.Random(f"{suffix} {seed}"), {}
    while len(found) < count:
        found[TYPED.sub(r"\1" if suffix == ".ts" else "", compose(grammar, chance))] = None
    return {f"p{number}{suffix}": code for number, code in enumerate(found)}
