"""What an import binds: a value of the project's own, a stand-in for one, or a library's name."""

from flake8_interactions import schema
from flake8_interactions.flow import shared_state, variables
from flake8_interactions.flow.activations import Module
from flake8_interactions.flow.frame import Frame
from flake8_interactions.flow.heap import ClassValue, Instance, Key, Lead, Thing, Unknown
from flake8_interactions.flow.registries import evaluates
from flake8_interactions.flow.values import Value, union
from flake8_interactions.flow.waking import DEFAULT_EXPORT, STARS
from flake8_interactions.sources.documents import suffix_of
from flake8_interactions.syntax import ir

RESOURCE = "interactions"
MAX_DEPTH = 8  # Of `a.b.c`, so that `node = node.next` in a loop comes to an end.
LATE_FIELDS = frozenset({RESOURCE, *schema.RESOURCE_MEMBERS, *shared_state.HOLDERS})
SDK_PREFIXES = (schema.PYTHON_NAMESPACE, schema.NODE_PACKAGE)


@evaluates(ir.Import)
def run_import(frame: Frame, node: ir.Import) -> Value:
    importer, specifier, member = frame.module, node.specifier, node.member_name
    target = resolve(frame, importer, specifier)
    submodule = resolve(frame, importer, _below(specifier, member)) if member and importer.python else None
    if member and submodule and not (target and _rebinds(frame, target, member, submodule)):
        target, member = submodule, None
    if target and member and not suffix_of(target.path):
        target = None  # A folder that only shares its name with a library, as `google` may.
    importer.imports[node] = target.path if target else None
    if node.binds_package:
        specifier = specifier.partition(".")[0]
        target = target and resolve(frame, importer, specifier)
    value: Value = (target,) if target else library(frame, specifier)
    if member and target:
        value = module_member(frame, target, member)
    elif member and member != DEFAULT_EXPORT:
        value = library(frame, f"{specifier}.{member}")
    elif target and not importer.python:  # module.exports = new Service()
        value += tuple(atom for atom in module_member(frame, target, DEFAULT_EXPORT) if isinstance(atom, Instance))
    if node.target:
        variables.assign_variable(frame, node.target.variable, value)
    else:
        frame.store(importer, Key.STARS, value)
    return ()


def resolve(frame: Frame, importer: Module, specifier: str) -> Module | None:
    path = frame.analysis.project.resolve(importer.path, specifier, python=importer.python)
    return frame.analysis.module(path, importer.python) if path else None


def _below(package: str, name: str) -> str:
    return package + name if package.endswith(".") else f"{package}.{name}"


def _rebinds(frame: Frame, package: Module, name: str, submodule: Module) -> bool:
    """`from .ask import ask`, in a package's `__init__`, hides the submodule behind the function."""
    if package is frame.module or not suffix_of(submodule.path):
        return False
    text = frame.analysis.text_of(package.path)
    return f".{name} import {name}".encode() in text


def module_member(frame: Frame, module: Module, name: str, seen: tuple[Module, ...] = ()) -> Value:
    if not module.loading.spent and suffix_of(module.path):
        module.loading.waiting[frame.activation] = None
        if module.loading.followed:
            frame.analysis.run_again(frame.activation)
        stand_in = module.things.get(name) or module.things.setdefault(
            name, Unknown(None, module.loading, module, name)
        )
        return (stand_in,)
    variable = module.scope.lookup(name)
    slot = module.slot(variable)
    if variable.bindings:
        return frame.read(slot) if slot.is_filled else union(frame.read(slot), (placeholder(frame, module, variable),))
    value = union(frame.read(slot), _starred(frame, module, name, seen))
    if value or (seen and module.python):
        return value
    if module.python:
        submodule = frame.analysis.project.resolve(_inside(module), f".{name}", python=True)
        if submodule:
            return (frame.analysis.module(submodule, True),)
    elif name in (DEFAULT_EXPORT, "exports"):
        return (module,)
    else:
        for exports in frame.read(module.slot(module.scope.lookup(DEFAULT_EXPORT))):  # module.exports = {name}
            if isinstance(exports, Thing):
                value = union(value, frame.read(exports.slot(name)))
    return value if value or seen else (placeholder(frame, module, variable),)


def _inside(package: Module) -> str:
    """A path from which a relative import reaches the package's submodules."""
    return package.path if suffix_of(package.path) else f"{package.path}/__init__.py"


def _starred(frame: Frame, module: Module, name: str, seen: tuple[Module, ...]) -> Value:
    value: Value = ()
    for star in frame.read(module.slot(Key.STARS)):
        if isinstance(star, Module) and star is not module and star not in seen:
            text = b"" if star.loading.spent else frame.analysis.text_of(star.path)
            if star.loading.spent or name.encode() in text or any(mark in text for mark in STARS):
                value = union(value, module_member(frame, star, name, (*seen, module)))
        elif isinstance(star, Unknown) and star.matters and name[0].isupper():
            value = union(value, library(frame, f"{star.name}.{name}"))
    return value


def unbound(frame: Frame, module: Module, name: str) -> Value:
    """A name that the module does not define: from another script or a star import, or else a builtin or a global."""
    if name in ("exports", "module") and not module.python:
        return (module,)
    if not module.python and (path := frame.analysis.project.script_globals(module.path).get(name)):
        return module_member(frame, frame.analysis.module(path, python=False), name, (module,))
    return (Key.STARS in module.slots and _starred(frame, module, name, ())) or library(frame, name)


def library(frame: Frame, name: str) -> Value:
    """The object of this dotted name, which is the same one in every file."""
    found = frame.analysis.interned.get(name)
    if found is None:
        if name.startswith(schema.NODE_PACKAGE + "/"):  # @google/genai/node
            return library(frame, ".".join((schema.NODE_PACKAGE, *name.split(".")[1:])))
        owner, dot, last = name.rpartition(".")
        parent = library(frame, owner)[0] if dot and owner and last else None
        root = placeholder(frame, parent, last) if isinstance(parent, Thing) else Unknown(None, name=name)
        found = frame.analysis.interned[name] = (root,)
    return found


def placeholder(frame: Frame, owner: Thing, key: object) -> Unknown:
    """What stands for a field in which nothing has been seen stored."""
    slot = owner.slot(key)
    if slot.placeholder is None:
        lead: Lead | None = None
        name = None
        if isinstance(owner, Unknown):
            # The way to the API may be longer, but not endless, as `a = a.interactions.b` would make it.
            if owner.depth >= MAX_DEPTH * (2 if key in LATE_FIELDS else 1):
                return owner
            lead, name = owner.lead, owner.name and f"{owner.name}.{key if isinstance(key, str) else '[]'}"
        slot.placeholder = Unknown(None, lead, owner, key, name)
        if isinstance(owner, ClassValue):
            slot.placeholder.model = owner
        if key == RESOURCE or (name and name.startswith(SDK_PREFIXES) and RESOURCE in name.lower()):
            slot.placeholder.matters = True
        else:
            slot.placeholder.homes[owner, key] = frame.context
    return slot.placeholder
