"""The state of one run through a function, and the few operations that all evaluators share."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeVar

from flake8_interactions.flow.activations import Activation, Context, Place
from flake8_interactions.flow.environment import Changes, Environment
from flake8_interactions.flow.facts import Fact, Use
from flake8_interactions.flow.heap import Key, Lead, Sequence, Slot, Thing, Unknown, Write
from flake8_interactions.flow.registries import EVALUATORS
from flake8_interactions.flow.roles import Api, Role
from flake8_interactions.flow.values import Atom, Value, union
from flake8_interactions.syntax import ir

if TYPE_CHECKING:
    from flake8_interactions.flow.analysis import Analysis

T = TypeVar("T", bound=Thing)


class Jumps(NamedTuple):
    """The paths that leave a loop or a `switch` early. A `switch` has no `continues`."""

    mark: int
    breaks: list[Changes]
    continues: list[Changes] | None


class Frame:
    def __init__(self, analysis: Analysis, activation: Activation, context: Context | None = None) -> None:
        self.analysis = analysis
        self.activation = activation
        self.context = context or activation.context
        self.module = self.context.module
        self.function = self.context.closure.function if self.context.closure else None
        self.shares_variables = self.function is None or self.function.lowered().has_closures
        self.environment = Environment()
        self.this: Value = ()
        self.reachable = True
        self.ruled_out = False  # This caller's arguments do not take the branch, so it returns nothing to it.
        self.has_narrowed = False
        self.has_assigned = False
        self.jumps: list[Jumps] = []
        self.collectors: list[Thing] = []
        self.returned_by: dict[Atom, set[Atom]] = {}  # Of the calls of a method on one of several objects.
        # What was stored in a field is known exactly until other code gets to run, which starts a new epoch.
        self.epoch = 0

    def evaluate(self, node: ir.Node) -> Value:
        return EVALUATORS[type(node)](self, node)

    def place(self, node: ir.Node) -> Place:
        return Place(node, self.activation)

    def record(self, fact: Fact) -> None:
        self.activation.facts.append(fact)

    def thing(self, kind: type[T], node: ir.Node, variant: object = None) -> T:
        """The object that a node makes. It is the same one each time that the node runs in this context."""
        key = kind, node, variant
        found = self.context.things.get(key)
        if not isinstance(found, kind):
            found = self.context.things[key] = kind(node)
        return found

    def unknown(self, node: ir.Node, lead: Lead | None = None) -> Unknown:
        found = self.thing(Unknown, node, lead)
        found.lead = lead
        return found

    def sequence(self, node: ir.Node, elements: Value, variant: object = None) -> Value:
        made = self.thing(Sequence, node, variant)
        self.write(made, Key.ELEMENT, elements, node)
        return (made,)

    def read(self, slot: Slot) -> Value:
        slot.readers[self.activation] = self.activation.round
        return slot.value

    def store(self, owner: Thing, key: object, value: Value) -> None:
        self.analysis.store(owner, key, value, self.context)

    def write(
        self,
        owner: Thing,
        key: object,
        value: Value,
        node: ir.Node,
        token: ir.Node | None = None,
        value_node: ir.Node | None = None,
    ) -> None:
        """Store, and remember which code did."""
        writes = owner.slot(key).writes
        write = writes.get(node)
        if write is None:
            write = writes[node] = Write(owner, Place(node, self.activation), token, value_node)
        write.value = union(write.value, value)
        self.analysis.store(owner, key, value, self.context)

    def current(self, value: Value, node: ir.Node | None = None) -> Value:
        """The value in the light of what has been learnt since it was stored."""
        for atom in value:
            if atom.changeable:
                break
        else:
            return value
        updated: Value = ()
        for atom in value:
            if isinstance(atom, Unknown) and atom.changeable:
                if atom.shape is None:
                    continue  # A stand-in for an import that has been read since.
                atom = atom.shape
            if isinstance(atom, Api):
                atom = self._narrowed(atom) if self.has_narrowed else atom
                if node and atom.role is Role.OUTPUTS:
                    self.record(Use(self.place(node), atom))
            if atom not in updated:
                updated += (atom,)
        return updated

    def assuming(self, knowledge: Changes, value: Value) -> Value:
        """The value, if a test had shown this."""
        mark = self.environment.mark()
        self.environment.apply(knowledge)
        value = self.current(value)
        self.environment.undo(mark)
        return value

    def _narrowed(self, atom: Api) -> Api:
        parent = atom.parent and self._narrowed(atom.parent)
        types = self.environment.known.get(atom.subject)
        if types is None and parent is atom.parent:
            return atom
        return atom.subject.atom(atom.types if types is None else atom.types & types, parent, atom.token, atom.form)

    def run_path(self, knowledge: Changes, node: ir.Node | None, ends: list[Changes]) -> Value:
        """Run one branch and undo it. If its end can be reached, its changes are added to `ends`."""
        if node is None:
            ends.append(knowledge)
            return ()
        mark = self.environment.mark()
        self.environment.apply(knowledge)
        value = self.evaluate(node)
        changes = self.environment.undo(mark)
        if self.reachable:
            ends.append(changes)
        self.reachable = True
        return value

    def rejoin(self, ends: list[Changes]) -> None:
        self.reachable = bool(ends)
        if ends:
            self.environment.apply(self.environment.join(ends))
