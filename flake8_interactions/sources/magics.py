"""Makes IPython's syntax parse as Python, with every offset left as it is."""

import re

# A magic is one only at the start of a statement, so strings, comments and brackets are followed.
TOKEN = re.compile(
    r"""(?P<triple>'''|\"\"\")(?:\\[\s\S]|(?!(?P=triple))[\s\S])*+(?P=triple)?"""
    r"""|(?P<quote>['"])(?:\\\r\n|\\[\s\S]|(?!(?P=quote))[^\r\n])*+(?P=quote)?"""
    r"|#[^\r\n]*|\\\r?\n|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<newline>\r\n?|\n)"
)
REST = r"(?:\\\r?\n|[^\r\n])*+"
TARGETS = r"[\w.]++(?:[ \t]*,[ \t]*[\w.]++)*+[ \t]*=[ \t]*"
MAGIC = re.compile(
    rf"[ \t]*+(?P<targets>{TARGETS})?(?:"
    # %time answer = ask()
    r"(?P<timer>%(?:time|timeit|prun)(?:[ \t]+-(?:[nrpls][ \t]*\w+|[a-z]+))*+[ \t]++)"
    r"(?!(?:for|while|if|with|async)\b|[\r\n]|\Z)"
    # !ls, %cd .., names = !ls, ?print, print?, pip install google-genai
    rf"|(?P<command>(?:[%!?]|[\w.*]++\?|pip[ \t]+install\b){REST}))"
)
ANY_MAGIC = re.compile(r"[%!?]|pip[ \t]")
PLACEHOLDER = "_"


def masked(code: str) -> str:
    """A command becomes a name, which can be a block's only statement. The statement that a timer runs is kept."""
    if not ANY_MAGIC.search(code):
        return code
    pieces, copied, position = [], 0, 0
    while position < len(code):
        if magic := MAGIC.match(code, position):
            start, position = magic.span("timer" if magic["timer"] else "command")
            mask = PLACEHOLDER if magic["command"] else "" if magic["targets"] else f"{PLACEHOLDER};"
            pieces += [code[copied:start], mask, re.sub(r"[^\r\n]", " ", code[start + len(mask) : position])]
            copied = position
        position = _next_statement(code, position)
    return "".join([*pieces, code[copied:]])


def _next_statement(code: str, position: int) -> int:
    depth = 0
    for token in TOKEN.finditer(code, position):
        depth = max(0, depth + bool(token["open"]) - bool(token["close"]))
        if token["newline"] and not depth:
            return token.end()
    return len(code)
