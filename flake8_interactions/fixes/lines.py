"""Where a node stands in the text: on its line, and among its neighbours."""

import re

from flake8_interactions.syntax import ir


def line_start(node: ir.Node) -> int:
    code, start = node.snippet.code, node.start
    newline = code.rfind("\n", 0, start)
    return max(newline, code.rfind("\r", newline + 1, start)) + 1


def line_end(node: ir.Node) -> int:
    """The end of the node's last line, before the line break."""
    found = re.compile(r"[^\r\n]*").match(node.snippet.code, node.end)
    return found.end() if found else node.end


def indentation(node: ir.Node) -> str:
    line = node.snippet.code[line_start(node) : node.start]
    return line[: len(line) - len(line.lstrip(" \t"))]


def starts_line(node: ir.Node) -> bool:
    return not node.snippet.code[line_start(node) : node.start].strip()


def is_definition(text: str) -> bool:
    """Whether inserted text ends with an empty line, so that any number can stand at one point."""
    return re.search(r"(?:\A|\n[ \t>]*)\r?\n[ \t>]*\Z|(?:\A|\r)\r\Z", text) is not None


def separated(code: str, start: int, end: int, text: str) -> str:
    """The text for a range, with a space where it would run into a word, as after the `return` of `return(a)`."""
    if re.fullmatch(r"\w\W", code[start - 1 : start + 1]) and re.match(r"\w", text + code[end : end + 1]):
        text = f" {text}"
    if start < end and re.fullmatch(r"\W\w", code[end - 1 : end + 1]) and re.search(r"\w\Z", text):
        text = f"{text} "
    return text


def follows_open_statement(near: ir.Node, offset: int) -> bool:
    """Whether a script's statement starts here, after one without a semicolon, which a bracket would continue."""
    statement = next(node for node in (near, *near.ancestors()) if isinstance(node.parent, ir.Block | None))
    if statement.statement.start != offset or not statement.parent or statement.parent.children[0] is statement:
        return False
    return not near.snippet.code[max(0, offset - 200) : offset].rstrip().endswith(";")
