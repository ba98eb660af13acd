"""A component's template as code: its expressions, inside the loops and conditions that stand around them."""

import re
from typing import NamedTuple

from flake8_interactions.sources.pages import Anchor, Grammar, Page, Snippet

# A quote after a letter is an apostrophe in JSX text, and two slashes after a colon are a URL's.
TOKEN = re.compile(
    r"""[{}]|(?<!:)//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)|`(?s:[^`\\]|\\.)*+`?"""
    r"""|"(?:[^"\\\r\n]|\\.)*+"|(?<!\w)'(?:[^'\\\r\n]|\\.)*+'"""
)


class Part(NamedTuple):
    """A range of the page."""

    start: int
    end: int


class Template:
    """It is written as a function that is called, since it is drawn again whenever the script has changed a value."""

    def __init__(self, page: Page, parameters: str = "", arguments: str = "") -> None:
        self.page = page
        self._pieces = [f"(async ({parameters}) => {{\n"]
        self._ending = f"}})({arguments});\n"
        self._length = len(self._pieces[0])
        self._anchors: list[Anchor] = []

    def write(self, form: str, **parts: Part) -> None:
        """The form is code, with `$name` in the place of each part."""
        for number, piece in enumerate(re.split(r"\$(\w+)", form + "\n")):
            if number % 2:
                start, end = parts[piece]
                self._anchors.append(Anchor(self._length, start))
                # A line break ends any comment in the part.
                piece = self.page.text[start:end] + "\n" * ("//" in self.page.text[start:end])
            self._pieces.append(piece)
            self._length += len(piece)

    def write_match(self, form: str, match: re.Match[str]) -> None:
        """The parts are the match's groups."""
        self.write(form, **{name: Part(*match.span(name)) for name in match.groupdict() if match[name] is not None})

    def expression(self, start: int, end: int) -> None:
        """It goes into a list, where a spread, a lone comment and nothing at all are valid too."""
        self.write("void [$code];", code=Part(start, end))

    def snippets(self, language: Grammar) -> list[Snippet]:
        if not self._anchors:
            return []
        anchors = (Anchor(0, self._anchors[0].in_page), *self._anchors)
        code = "".join([*self._pieces, self._ending])
        return [Snippet(self.page, language, code, anchors, margin=None, is_template=True)]


def closing_brace(text: str, start: int) -> int:
    """Where the expression ends that starts here, just after its opening brace."""
    depth = 1
    for token in TOKEN.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.start()
    return len(text)
