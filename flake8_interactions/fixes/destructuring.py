"""Rebuilds the list where a pattern takes `outputs` out of an interaction."""

import re

from flake8_interactions.fixes.arrivals import is_body
from flake8_interactions.fixes.lines import indentation, line_end, starts_line
from flake8_interactions.fixes.patches import Patch, expect, is_tight, present, require
from flake8_interactions.fixes.variables import reads_of
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import is_written, names_in, references


def rebuild_destructured(patch: Patch, entry: ir.Entry, helper: str, suffix: str) -> None:
    """`const {id, outputs} = reply`, or the same as a parameter. The suffix follows the helper's call."""
    target, pattern = present(entry.value), expect(entry.parent, ir.Record)
    if isinstance(target, ir.Default):
        require(is_tight(target.value))
        suffix = f" ?? {target.value.text}"
        target = target.target
    require(not any(isinstance(other, ir.Spread) for other in pattern.entries))
    holder, style = pattern.parent, patch.style(entry)
    if isinstance(holder, ir.Assign) and holder.value and len(pattern.entries) == 1 and not holder.annotation:
        patch.replace(pattern, target.text)
        patch.splice(holder, pattern.end, holder.value.start, f" = {helper}({'' if is_tight(holder.value) else '('}")
        patch.splice(
            holder, holder.value.end, holder.end, (".steps)" if is_tight(holder.value) else ").steps)") + suffix
        )
        return
    name = "steps" if target.text == "outputs" else re.sub(r"\W", "", target.text) + "Steps"
    function = entry.enclosing(ir.Function)
    if name in names_in(function or entry.program):
        name = "interactionSteps"
    patch.replace(entry, "steps" if name == "steps" else f"steps: {name}")
    if isinstance(holder, ir.Parameter) and function and not is_body(function.lowered().body):
        uses = reads_of(target)  # An arrow's one expression has no room for a variable.
        require(isinstance(target, ir.Name) and len(uses) == 1 and not isinstance(uses[0].parent, ir.Entry))
        require(uses[0].enclosing(ir.Function) is function and not uses[0].enclosing(ir.Loop))
        patch.replace(uses[0], ("({})" if "??" in suffix else "{}").format(f"{helper}({name}){suffix}"))
        return
    if isinstance(holder, ir.Parameter) and function:
        first = present(next(iter(expect(function.lowered().body, ir.Block).items), None)).statement
        require(starts_line(first))
        patch.insert(
            first,
            first.start,
            f"{_keyword(target)} {target.text} = {helper}({name}){suffix}{style.semicolon}\n{indentation(first)}",
        )
        return
    statement = expect(holder, ir.Assign).statement
    require(isinstance(statement.parent, ir.Block))
    require(statement.snippet.code[present(holder).end : statement.end].strip() in ("", ";"))  # No more declarators.
    keyword = statement.text.split()[0]
    require(
        keyword in ("const", "let", "var")
        and re.fullmatch(r"\s*(?://.*)?", statement.snippet.code[statement.end : line_end(statement)])
    )
    patch.insert(
        statement,
        line_end(statement),
        f"\n{indentation(statement)}{keyword} {target.text} = {helper}({name}){suffix}{style.semicolon}",
    )


def _keyword(target: ir.Node) -> str:
    return "let" if isinstance(target, ir.Name) and sum(map(is_written, references(target))) > 1 else "const"
