"""Which version of each relation, sequence and function a build starts from."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date

from dayclose.plan.build import Plan
from dayclose.plan.graph import Location, Node
from dayclose.plan.reuse import Work
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.shapes import Function, Objects, Sequence
from dayclose.warehouse.workspace import inventory
from dayclose.warehouse.workspace.published import PublishedState
from dayclose.warehouse.workspace.target import Target, Wanted


@dataclass(frozen=True, kw_only=True)
class StartingState:
    plan: Plan
    past: PublishedState
    workspace: Workspace
    inputs: Collection[Location]
    start_of: Callable[[str], date]
    objects_before: Objects
    objects_of_the_date: Objects
    objects_today: Objects
    snapshots_that_go_on: Collection[str]
    """From the date's own version, not from that of the date before."""

    def from_its_own_date(self, work: Work, *, keeps_any: bool, resumed: Plan | None) -> set[Location]:
        """The tables and sequences that stay as the date has published them, because all who wrote to them do."""
        if resumed:
            found = {Location(*each) for each in resumed.kept_objects}
        elif keeps_any:
            found = {*self.past.through, *self.objects_of_the_date.sequences}
        else:
            return set()
        return found - work.reset - {node.location for node in self._builders() if node.id in work.chosen}

    def target(
        self, work: Work, kept: Mapping[str, Wanted | None], own_date: set[Location], untouched: list[Node] | None
    ) -> Target:
        """`untouched` is None unless a retry resumes."""
        past = self.past
        wanted = {node.location: kept.get(node.id) for node in self._builders()}
        for node in self._builders():
            goes_on = node.id in self.snapshots_that_go_on
            if node.id in work.chosen and (goes_on or node.id not in self.plan.from_scratch):
                wanted[node.location] = past.to_build_on(node, self.start_of(node.id), from_own_date=goes_on)
        for location in (past.through.keys() | past.before.keys()) - wanted.keys():
            if version := (past.through if location in own_date else past.before).get(location):
                wanted[location] = past.to_carry_along(version)
        functions = self._functions(keeps_any=bool(own_date))
        if untouched is not None:
            functions = inventory.objects_in(past.db, self.workspace).functions
        return Target(
            relations={location: each for location, each in wanted.items() if each},
            objects=Objects(functions=functions, sequences=self._sequences(own_date)),
            untouched={node.location for node in untouched or ()},
            inputs=self.inputs,
        )

    def _builders(self) -> list[Node]:
        return [node for node in self.plan.graph.nodes.values() if node.builds_table]

    def _functions(self, *, keeps_any: bool) -> dict[str, Function]:
        """With today's grants. A node that is kept does not make its functions again."""
        functions = self.objects_before.functions | (self.objects_of_the_date.functions if keeps_any else {})
        today = self.objects_today.functions
        return {name: each._replace(grants=today.get(name, each).grants) for name, each in functions.items()}

    def _sequences(self, own_date: set[Location]) -> dict[Location, Sequence]:
        """One that a table owns goes with that table."""
        before, own = self.objects_before.sequences, self.objects_of_the_date.sequences
        return {
            **{location: each for location, each in before.items() if (each.table or location) not in own_date},
            **{location: each for location, each in own.items() if (each.table or location) in own_date},
        }
