"""Calls, and the builtins that are reads or tests in a call's form."""

from __future__ import annotations

import re
from collections.abc import Callable

from flake8_interactions import schema
from flake8_interactions.flow.build import conditions
from flake8_interactions.flow.build.annotations import declared
from flake8_interactions.flow.build.conditions import name_test, remembered
from flake8_interactions.flow.build.frame import Frame, lowers
from flake8_interactions.flow.build.reads import RESOURCE, element, read, read_under, resource
from flake8_interactions.flow.calls import Arguments, MethodSite, Site
from flake8_interactions.flow.graph import Cell
from flake8_interactions.flow.heap import Allocation, Load, Store, load
from flake8_interactions.flow.labels import constant_in
from flake8_interactions.flow.models.methods import CLASS_METHODS, METHODS, model_of
from flake8_interactions.flow.narrowing import Comparison, Match
from flake8_interactions.flow.origins import doubles
from flake8_interactions.flow.reach import FAR
from flake8_interactions.flow.roles import TAG_FIELDS
from flake8_interactions.flow.values import Each, Key, Shape, Spelling
from flake8_interactions.syntax import ir
from flake8_interactions.syntax.queries import dotted_name, references

Form = Callable[[Frame, ir.Call], Cell | None]
FORMS: dict[str, Form] = {}  # By the callee's last word. A form gives None for a call that is not its own.
AFFIXES = {"startswith": Match.PREFIX, "endswith": Match.SUFFIX}
# The result is still the field that the receiver was read from, as far as a test goes.
NORMALISERS = frozenset({"lower", "strip", "toLowerCase", "trim"})
ASSERTIONS = {
    **dict.fromkeys(("assertEqual", "assertNotEqual", "equal", "strictEqual"), Match.EQUAL),
    **dict.fromkeys(("toBe", "toEqual", "toStrictEqual"), Match.EQUAL),
    **dict.fromkeys(("assertIn", "toContain"), Match.PART),
}
PARSERS = ("loads", "parse", "model_validate_json", "validate_json", "parse_raw")
LISTENERS = frozenset({"on", "once", "addEventListener"})


def form(*names: str) -> Callable[[Form], Form]:
    def register(handler: Form) -> Form:
        FORMS.update(dict.fromkeys(names, handler))
        return handler

    return register


@lowers(ir.Call)
def _call(frame: Frame, node: ir.Call) -> Cell:
    name = node.name or ""
    cell = (FORMS[name](frame, node) if name in FORMS else None) or _site(frame, node).target
    if frame.file.has_doubles:
        _note_double(frame, node, cell)
    return declared(frame, cell, node.type_argument) if node.type_argument and name != "useState" else cell


def _site(frame: Frame, node: ir.Call, *, has_model: bool = True) -> Site:
    callee, file = node.callee, frame.file
    if isinstance(callee, ir.Name) and callee.name == "super":
        site = Site(
            file, frame.closure, node, _inherited(frame, file.language.constructor), _arguments(frame, node), Cell()
        )
    elif not isinstance(callee, ir.Attribute):
        site = Site(file, frame.closure, node, frame.value(callee), _arguments(frame, node), Cell())
    elif _is_super(callee.receiver):
        site = Site(file, frame.closure, node, _inherited(frame, callee.name), _arguments(frame, node), Cell())
    else:
        receiver = frame.value(callee.receiver)
        if isinstance(callee.receiver, ir.Name) and callee.receiver.name == RESOURCE and callee.name == "create":
            receiver = resource(frame, node, Cell(), receiver)
        arguments, model = _arguments(frame, node), model_of if has_model else None
        site = MethodSite(file, frame.closure, node, receiver, arguments, callee.name, model)
        site.is_own = callee.name not in METHODS and not hasattr(str, callee.name)
        if callee.name in CLASS_METHODS:
            CLASS_METHODS[callee.name](site)
        elif callee.name in NORMALISERS and receiver in frame.loads:
            frame.loads[site.target] = frame.loads[receiver]
        elif callee.name == "setdefault" and (stored := constant_in(site.argument(0))):
            file.note_access(stored.value, site.target, is_store=True)
        elif callee.name in LISTENERS and arguments.positional:
            frame.graph.notes.append(Comparison(file, node, receiver, arguments.positional[0], Match.EQUAL))
    if (key := constant_in(site.argument(1))) and key.value in TAG_FIELDS:  # get(event, "type") is taken for a getter.
        frame.loads[site.target] = Load(site.argument(0), site.target, key.value)
    if node.name in PARSERS:
        file.parses.append(site.target)
    site.start()
    return site


def _is_super(node: ir.Node) -> bool:
    named = node.callee if isinstance(node, ir.Call) else node
    return isinstance(named, ir.Name) and named.name == "super"


def _inherited(frame: Frame, name: str) -> Cell:
    owner = frame.closure.owner if frame.closure else None
    return load(frame.graph, owner.copied, name) if owner and owner.copied else Cell()


def _arguments(frame: Frame, node: ir.Call) -> Arguments:
    positional: list[Cell] = []
    rest: list[Cell] = []
    for argument in node.arguments:
        if isinstance(argument, ir.Spread):
            rest.append(element(frame, argument, frame.value(argument.value), Each(argument)))
        else:
            (rest or positional).append(frame.value(argument))
    keywords = frame.value(node.keywords) if node.keywords else None
    return Arguments(positional, keywords, frame.graph.union(*rest) if rest else None)


def _is_builtin(node: ir.Call, *owners: str) -> bool:
    """`name(...)` that the program does not define, or `Owner.name(...)`."""
    callee = node.callee
    if isinstance(callee, ir.Name):
        return not callee.variable.bindings
    return isinstance(callee, ir.Attribute) and isinstance(callee.receiver, ir.Name) and callee.receiver.name in owners


@form("getattr", "get")
def _get(frame: Frame, node: ir.Call) -> Cell | None:
    """`getattr(a, "b", c)`, lodash's `get(a, "b.c", d)`, or `a.get("b", c)`."""
    arguments, callee = node.arguments, node.callee
    is_lodash = node.name == "get" and len(arguments) > 1 and (dotted_name(callee) or "").startswith("lodash")
    if len(arguments) > 1 and (is_lodash or _is_builtin(node, "Reflect")):
        owner, key, *default = map(frame.value, arguments)
        spelling = Spelling.DEFAULTED if default or is_lodash else Spelling.LOOKUP
        if is_lodash and (path := constant_in(key)):
            return read(frame, node, owner, re.split(r"\W", path.value)[0], path.node, spelling)
        return _or_default(frame, read_under(frame, node, owner, key, spelling), default)
    if not (node.name == "get" and isinstance(callee, ir.Attribute) and arguments):
        return None
    key_node = arguments[0]
    if not (isinstance(key_node, ir.Constant) and isinstance(key_node.value, str) and "/" not in key_node.value):
        site = _site(frame, node)
        frame.graph.notes.append(Comparison(frame.file, node, site.argument(0), site.source, Match.MEMBER))
        return site.target
    site = _site(frame, node, has_model=False)
    site.is_resolved = True
    found = read(frame, node, site.source, key_node.value, key_node, Spelling.DEFAULTED)
    return _or_default(frame, found, [site.target, *site.arguments.positional[1:2]])


def _or_default(frame: Frame, found: Cell, defaults: list[Cell]) -> Cell:
    if not defaults:
        return found
    cell = frame.graph.union(found, *defaults)
    if found in frame.loads:
        frame.loads[cell] = frame.loads[found]
    return frame.identify(cell, frame.identity(found))


@form("setattr")
def _setattr(frame: Frame, node: ir.Call) -> Cell | None:
    if len(node.arguments) != 3 or not _is_builtin(node):
        return None
    owner, key, value = map(frame.value, node.arguments)
    name = constant_in(key)
    Store(frame.file, frame.closure, owner, name.value if name else Key.ELEMENT, value, node, *node.arguments[1:])
    return Cell()


@form("hasattr", "hasOwn", "hasOwnProperty")
def _hasattr(frame: Frame, node: ir.Call) -> Cell | None:
    operands = [*node.arguments]
    if node.name == "hasOwnProperty" and isinstance(node.callee, ir.Attribute):
        operands.insert(0, node.callee.receiver)
    if len(operands) != 2:
        return None
    return remembered(frame, conditions.has_field(frame, node, *map(frame.value, operands)))


@form("isinstance", "isArray")
def _isinstance(frame: Frame, node: ir.Call) -> Cell | None:
    if len(node.arguments) != (2 if node.name == "isinstance" else 1):
        return None
    value = frame.value(node.arguments[0])
    if node.name == "isArray":
        return remembered(frame, conditions.of_kind(frame, value, ["Array"]))
    return remembered(frame, conditions.of_class(frame, node, value, node.arguments[1]))


@form("includes", "has", "indexOf")
def _includes(frame: Frame, node: ir.Call) -> Cell | None:
    if len(node.arguments) != 1 or not isinstance(node.callee, ir.Attribute):
        return None
    site = _site(frame, node, has_model=False)
    site.is_resolved = True
    outcome = conditions.membership(frame, node, site.argument(0), site.source)
    return site.target if node.name == "indexOf" else remembered(frame, outcome)


@form("startswith", "startsWith", "endswith", "endsWith")
def _affix(frame: Frame, node: ir.Call) -> Cell | None:
    if not node.arguments or not isinstance(node.callee, ir.Attribute):
        return None
    tag, names = frame.value(node.callee.receiver), frame.value(node.arguments[0])
    return remembered(frame, name_test(frame, node, tag, names, AFFIXES[node.callee.name.lower()]))


@form(*ASSERTIONS)
def _assertion(frame: Frame, node: ir.Call) -> Cell | None:
    """`assertEqual(a, b)`, `assertIn(b, a)`, or `expect(a).toBe(b)`."""
    site, operands = _site(frame, node, has_model=False), [*node.arguments[:2]]
    site.is_resolved = True
    owner = node.callee.receiver if isinstance(node.callee, ir.Attribute) else None
    owner = owner.receiver if isinstance(owner, ir.Attribute) and owner.name == "not" else owner
    if isinstance(owner, ir.Call) and owner.name == "expect":
        operands = [*owner.arguments[:1], *operands]
    cells = [cell for operand in operands[:2] if (cell := frame.graph.cells.get(operand))]
    for tag, names in (cells, cells[::-1]) if len(cells) == 2 else ():
        match = Match.PART if isinstance(operands[0], ir.Items) else ASSERTIONS[node.name or ""]
        frame.graph.notes.append(Comparison(frame.file, node, tag, names, match, frame.loads.get(tag)))
    return site.target


@form("fromEntries")
def _from_entries(frame: Frame, node: ir.Call) -> Cell | None:
    """`Object.fromEntries(Object.entries(a).filter(([, value]) => ...))` copies `a`, as no key is looked at."""
    match node.arguments:
        case [ir.Call(callee=ir.Attribute(name="filter", receiver=pairs), arguments=[ir.Function() as test])]:
            if isinstance(pairs, ir.Call) and pairs.name == "entries" and pairs.arguments and _ignores_key(test):
                copy = Allocation(Shape.RECORD, node, frame.file, frame.closure)
                copy.write(Key.ALL, frame.value(pairs.arguments[0]), node, None, pairs.arguments[0])
                return frame.graph.cell(copy)
    return None


def _ignores_key(test: ir.Function) -> bool:
    match test.lowered().parameters:
        case [ir.Parameter(target=ir.Items(items=[key, _]))]:
            return not isinstance(key, ir.Name) or len(references(key)) == 1
    return False


@form("cast")
def _cast(frame: Frame, node: ir.Call) -> Cell | None:
    if len(node.arguments) != 2 or not frame.file.language.has_runtime_types:
        return None
    return declared(frame, frame.value(node.arguments[1]), node.arguments[0])


@form("require", "import")
def _require(frame: Frame, node: ir.Call) -> Cell | None:
    match node.arguments:
        case [ir.Constant(value=str(specifier))] if isinstance(node.callee, ir.Name):
            return frame.file.imported(node, specifier, None)
    return None


def _note_double(frame: Frame, node: ir.Call, result: Cell) -> None:
    """`patch("app.client.interactions.create", ...)`, `spyOn(client.interactions, "create")`, or a fake response."""
    file, cells = frame.file, frame.graph.cells
    if node.name in doubles.MOCK_SETTERS:
        frame.graph.demand(result, FAR)
    if node.name in doubles.RESPONDERS:
        given = (cells[part] for part in (*node.arguments, node.keywords) if part in cells)
        frame.graph.notes += [doubles.StandIn(file, cell, is_http=True) for cell in given]
    if node.name not in doubles.PATCHERS:
        return
    for position, argument in enumerate(node.arguments[:2]):
        name = argument.value if isinstance(argument, ir.Constant) and isinstance(argument.value, str) else ""
        is_member = name in schema.METHODS and re.search(
            r"\binteractions$|InteractionsResource$", node.arguments[0].text
        )
        others = [cells[other] for other in node.arguments[position + 1 : position + 2] if other in cells]
        others += [load(frame.graph, cells[node.keywords], "new")] if node.keywords in cells else []
        if is_member or doubles.PATCHED.search(name):
            doubles.note_method(file, node, frame.graph.union(result, *others))
        elif name.rpartition(".")[2] == RESOURCE:
            doubles.note_resource(file, node, frame.graph.union(result, *others))
