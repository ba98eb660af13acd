"""Puts the rules together as the files of an ast-grep project."""

import sysconfig
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from flake8_interactions.cli.pack import BANNER, PACK
from flake8_interactions.rules import all_rules
from tools.pack import histories, requests, responses, streams
from tools.pack.grammar import Grammar
from tools.pack.javascript import AngleBracketTypeScript, JavaScript, TypeScript
from tools.pack.matchers import Matcher, compacted, either, kind
from tools.pack.python import Python

AST_GREP = Path(sysconfig.get_path("scripts")) / "ast-grep"
SNAPSHOTS = PACK / "tests" / "__snapshots__"
EXAMPLES = Path(__file__).parent / "examples"
CONFIGURATION = {"ruleDirs": ["rules"], "utilDirs": ["utils"], "testConfigs": [{"testDir": "tests"}]}

# Each grammar, with the files of examples that it must pass.
GRAMMARS = {
    Python("python"): ("python",),
    JavaScript("javascript"): ("javascript",),
    AngleBracketTypeScript("typescript"): ("javascript", "typescript"),
    TypeScript("tsx"): ("javascript", "typescript"),
}
RULES: dict[str, Callable[[Grammar], Matcher]] = {
    "GIA101": responses.outputs_read,
    "GIA102": responses.step_by_position,
    "GIA103": responses.step_as_content,
    "GIA104": responses.untested_content,
    "GIA105": responses.removed_field,
    "GIA106": responses.computed_field,
    "GIA201": streams.legacy_event,
    "GIA202": streams.mistaught_stream,
    "GIA203": streams.start_content,
    "GIA204": streams.legacy_delta,
    "GIA205": streams.parse_per_delta,
    "GIA206": streams.start_arguments,
    "GIA301": requests.mime_type,
    "GIA302": requests.bare_schema,
    "GIA303": requests.image_config,
    "GIA304": requests.legacy_revision,
    "GIA401": responses.outputs_replayed,
    "GIA402": histories.turn,
    "GIA403": histories.mixed_history,
    "GIA404": histories.malformed_step,
    "GIA501": lambda g: g.removed_type(),
}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _document(content: dict[str, Any], comment: str = "") -> str:
    header = BANNER + "\n" + "".join(f"# {line}".rstrip() + "\n" for line in comment.splitlines())
    return header + yaml.dump(
        content, Dumper=_Dumper, sort_keys=False, default_flow_style=False if "valid" in content else None, width=120
    )


def _nested_templates(node: object, nested: bool = False) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from _nested_templates(item, nested)
    elif isinstance(node, dict):
        for key, value in node.items():
            if nested and key == "matches" and isinstance(value, dict):
                yield from value
            yield from _nested_templates(value, nested or key not in ("all", "any", "not"))


def _load_order(g: Grammar, matchers: list[Matcher]) -> dict[str, Matcher]:
    """A part that is never matched, and names the templates that must be loaded first.

    ast-grep orders utilities by their references, but overlooks those under `has`, `inside` and the like. Without this
    it fails at random with "Rule is not defined".
    """
    uses = [
        {"matches": {name: dict.fromkeys(g.utilities[name].parameters, kind("comment"))}}
        for name in sorted(set(_nested_templates(matchers)))
    ]
    return {"load_first": either(*uses)} if uses else {}


def _files_of(g: Grammar, sources: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    examples = [yaml.safe_load((EXAMPLES / f"{source}.yml").read_text(encoding="utf-8")) for source in sources]
    for code, build in RULES.items():
        if not (matcher := build(g)):
            continue
        rule, identifier = all_rules()[code], f"{code}-{g.language}"
        about = {"severity": rule.severity.value, "message": rule.summary, "note": rule.help}
        content = {"id": identifier, "language": g.language, **about, "rule": compacted(matcher)}
        yield f"rules/{g.language}/{code}.yml", _document(content)
        cases = {
            verdict: [
                f"{source['preamble']}\n{case.rstrip()}\n"
                for source in examples
                for case in source.get(code, {}).get(verdict, [])
            ]
            for verdict in ("valid", "invalid")
        }
        yield f"tests/{g.language}/{code}.yml", _document({"id": identifier, **cases})
    for identifier, (comment, matcher, parts, parameters) in g.utilities.items():
        name = identifier.removeprefix("gia-").removesuffix(f"-{g.language}")
        parts = parts | _load_order(g, [matcher, *parts.values()])
        local = {"utils": compacted(parts)} if parts else {}
        arguments = {"arguments": list(parameters)} if parameters else {}
        content = {"id": identifier, "language": g.language, **arguments, **local, "rule": compacted(matcher)}
        yield f"utils/{g.language}/{name}.yml", _document(content, comment)


def files() -> dict[str, str]:
    """The text of each file of the pack, by its path in the pack."""
    generated = {path: text for g, sources in GRAMMARS.items() for path, text in _files_of(g, sources)}
    return {"sgconfig.yml": _document(CONFIGURATION), **generated}
