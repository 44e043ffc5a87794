"""Decides what becomes of each view: published as a view, kept private, frozen, or refused."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from dayclose.errors import Refused
from dayclose.plan.graph import Graph, Node
from dayclose.plan.views import may_stay_private
from dayclose.warehouse.catalog.reach import Reach, denies, reach_of
from dayclose.warehouse.catalog.relations import dependents, describe
from dayclose.warehouse.database import Database
from dayclose.warehouse.names import workspace_objects_in
from dayclose.warehouse.shapes import Location, Shape
from dayclose.warehouse.versions import HOOK_MADE, Version
from dayclose.warehouse.workspace.guard import Guard
from dayclose.warehouse.workspace.inventory import Built, frozen_table, show_frozen_rows
from dayclose.warehouse.workspace.published import PublishedState

_AS_DBT_CONNECTS = """set local datestyle to default; set local intervalstyle to default; set local row_security = on;
    set local extra_float_digits to default; set local bytea_output to default"""


@dataclass(kw_only=True)
class Views:
    db: Database
    guard: Guard
    graph: Graph
    past: PublishedState
    whole_tables: Collection[Location]
    """The published tables of which the workspace holds every row."""
    publishes_hook_relations: bool

    live: set[Location] = field(default_factory=set)
    """The views that are published as views."""
    frozen: set[Location] = field(default_factory=set)
    closed: set[Location] = field(default_factory=set)
    """Frozen views that mask, and that no reader may therefore read."""
    masking: set[Location] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._workspace = self.guard.names.workspace
        self._nodes = {node.location: node for node in self.graph.nodes.values() if node.builds_table}
        self._reach_when_frozen: dict[Location, Reach] = {}

    def note_standing(self, location: Location, built: Built) -> None:
        """For a view that this attempt does not build."""
        if built.is_frozen:
            self.frozen.add(location)
            self.closed |= {location} if built.shape.masks else set()
            self.guard.frozen_inputs[built.rows] = location, self._tables_under(location, built)
        elif built.shape.kind == "view":
            self.settle(location, None)

    def _tables_under(self, view: Location, built: Built) -> set[Location]:
        """As its SQL and dbt's graph tell, since the catalog no longer does."""
        named = workspace_objects_in(built.shape.query)
        found = self._official([Location(self._workspace.from_neutral(schema), name) for schema, name in named])
        pending = list(self._nodes[view].parents)
        while pending:
            node = self.graph.nodes[pending.pop()]
            found |= {node.location} if node.builds_table else set()
            pending += node.parents if not node.builds_table or node.materialized == "view" else []
        return found

    def settle(self, location: Location, execute: Callable[[str], None] | None) -> None:
        """Call it once the view is built and before its tests run. `execute` runs SQL as its model did."""
        with self.guard.names.lock:
            freezing = self._decide(location)
        if freezing and execute:
            execute(freezing)
        elif freezing:
            self._execute(freezing)

    def _execute(self, sql: str) -> None:
        with self.db.transaction():
            self.db.execute(f"{_AS_DBT_CONNECTS}; set local search_path = {self.guard.names.session_path}; {sql}")

    def _decide(self, location: Location) -> str | None:
        """Returns the statements that freeze the view, if it is to be frozen."""
        node, place = self._nodes.get(location), self._workspace.place(location)
        found = describe(self.db, [place], self._workspace).get(place)
        is_published = node.published if node else self.publishes_hook_relations
        if not found or found.shape.kind != "view" or not is_published:
            return None
        reach = reach_of(self.db, place)
        inputs = self._official(reach.named)
        masks = reach.masks or self._reads_a_closed_view(reach)
        is_always_the_same = not (node and (node.varies_by_date or node.date_column))
        reads_whole_relations = len(inputs) == len(reach.named) and all(map(self._is_whole, inputs))
        if is_always_the_same and reads_whole_relations and not self._must_stay_a_table(location):
            self.live.add(location)
            self.masking |= {location} if masks else set()
            return None
        if node and may_stay_private(self.graph, node) and not found.shape.grants and not self._is_shown(location):
            return None
        if masks and not self._is_shown_frozen(location):
            raise Refused(
                f"the rows of the view {location} depend on who reads them, and it can only be published frozen: "
                f"{_why_frozen(node, reach, inputs, self._is_whole)}. Let it read only published tables of the project"
            )
        return self._freeze(location, replace(found.shape, masks=masks), reach)

    def _freeze(self, location: Location, shape: Shape, reach: Reach) -> str:
        table, inputs = frozen_table(self._workspace, location), self._official(reach.tables)
        self.guard.builds_from_outside(self._outside(reach))
        for other, (view, tables) in self.guard.frozen_inputs.items():
            inputs |= {view, *tables} if other in reach.tables else set()
        self.guard.frozen_inputs[table] = location, inputs
        self.frozen.add(location)
        self._reach_when_frozen[location] = reach
        self.closed |= {location} if shape.masks else set()
        return f"""drop table if exists {table.sql} cascade;
            create table {table.sql} as select * from {self._workspace.place(location).sql};
            {show_frozen_rows(self._workspace, location, shape)}"""

    def finish(self, relations: Mapping[Location, Built]) -> None:
        """Deals with what hooks did after the models were built: views that they made, granted or outdated."""
        for location, built in sorted(relations.items(), key=lambda each: each[1].relation.oid):
            node = self._nodes.get(location)
            if built.is_frozen and location in self.guard.outdated_views:
                self._freeze_again(location, built, node)
            elif built.shape.kind != "view" or location in self.live:
                continue
            elif not node and self._has_left_the_project(location):
                self.live |= {location} if self.past.through[location].official else set()
            elif not node or node.kind != "model" or built.shape.grants:
                self.settle(location, None)
                if node and location in self.frozen and self._is_tested(node):
                    raise Refused(
                        f"a hook grants the view {location} only after its tests have run on rows that can still "
                        "change; grant it in its own config, or name it in publish.select"
                    )
        for location in sorted((self.frozen - self.closed) & relations.keys()):
            self._require_the_same_for_all(location, relations[location])

    def _require_the_same_for_all(self, location: Location, built: Built) -> None:
        """Only now are a frozen view's readers and options known."""
        causes = [each for each in built.relation.shape.options if re.match("(?i)security_invoker=(t|on|y|1)", each)]
        if reach := self._reach_when_frozen.get(location):
            readers = sorted({each.role for each in built.shape.grants if each.privilege.lower() == "select"})
            causes += [f"its functions deny {role}" for role in readers if denies(self.db, reach, role)]
        if causes:
            raise Refused(
                f"the rows of the view {location} depend on who reads them ({causes[0]}), and it can only be "
                "published frozen. Let it read only published tables of the project"
            )

    def _freeze_again(self, location: Location, built: Built, node: Node | None) -> None:
        query, trial = self._workspace.from_neutral(built.shape.query), self._workspace.helper("trial")
        self.db.execute(f"create view {trial.sql} as {query}")
        outside = self._outside(reach_of(self.db, trial))
        self.db.execute(f"drop view {trial.sql}")
        self.guard.builds_from_outside(outside)
        if outside and node and self._is_tested(node):
            raise Refused(
                f"a hook changes a table under the view {location} after its tests, and freezing it again would "
                f"publish untested rows of {min(outside)}; put a table model between the two"
            )
        self._execute(f"truncate {built.rows.sql}; insert into {built.rows.sql} {query}")

    def _official(self, places: Collection[Location]) -> set[Location]:
        """Of those that are in the workspace."""
        schemas = {self._workspace.schema_for(schema): schema for schema in self.guard.names.schemas}
        return {Location(schemas[place.schema], place.table) for place in places if place.schema in schemas}

    def _outside(self, reach: Reach) -> set[Location]:
        inside = {*self.guard.loaded, *self.guard.names.followed}
        system = ("dayclose", "pg_catalog", "information_schema")
        return {table for table in reach.tables - inside if not table.schema.startswith(system)}

    def _is_whole(self, location: Location) -> bool:
        if location in self.frozen:
            return location not in self.closed and not (location in self._nodes and self._nodes[location].date_column)
        if location in self.live or location in self.whole_tables:
            return True
        is_hook_made = location not in self._nodes and location not in self.guard.loaded
        return is_hook_made and self.publishes_hook_relations and self._is_a_hooks_table(location)

    def _is_a_hooks_table(self, location: Location) -> bool:
        place = self._workspace.place(location)
        found = describe(self.db, [place]).get(place)
        is_a_table = found and found.shape.kind in ("table", "partitioned table") and not found.partition
        return bool(is_a_table) and not self._has_left_the_project(location)

    def _has_left_the_project(self, location: Location) -> bool:
        return location in self.past.through and self.past.through[location].materialized != HOOK_MADE

    def _reads_a_closed_view(self, reach: Reach) -> bool:
        return any(frozen_table(self._workspace, view) in reach.tables for view in self.closed)

    def _is_tested(self, node: Node) -> bool:
        return any(self.graph.nodes[child].kind == "test" for child in self.graph.children[node.id])

    def _shown_version(self, location: Location) -> Version | None:
        version = self.past.latest.get(location)
        return version if version and version.official and location in self.past.live else None

    def _is_shown(self, location: Location) -> bool:
        """Whether readers have it. A view that was adopted counts only if someone else uses it."""
        if not (version := self._shown_version(location)):
            return False
        assert version.shape
        is_only_adopted = version.shape.withheld_from_reader and not version.shape.restricted
        return not is_only_adopted or bool(self.past.live[location].grants or self._foreign_dependents(location))

    def _is_shown_frozen(self, location: Location) -> bool:
        """Whether readers have, or were shut out of, a table of a view that was frozen as it masks today."""
        version = self._shown_version(location)
        if not version or not version.shape or self.past.live[location].kind != "table":
            return False
        is_from_format_1 = version.materialized == "view" and not version.shape.query
        return is_from_format_1 or version.shape.masks

    def _must_stay_a_table(self, location: Location) -> bool:
        is_a_table = self._shown_version(location) and self.past.live[location].kind == "table"
        return bool(is_a_table and self._foreign_dependents(location))

    def _foreign_dependents(self, location: Location) -> list[Location | str]:
        return [each for each in dependents(self.db, location) if each not in self.past.latest]


def _why_frozen(node: Node | None, reach: Reach, inputs: set[Location], is_whole: Callable[[Location], bool]) -> str:
    if node and (node.varies_by_date or node.date_column):
        return "its SQL changes with the date"
    others = [each for each in reach.named if not each.schema.startswith("dayclose_w")]
    if unpublished := sorted([*others, *(each for each in inputs if not is_whole(each))]):
        return f"it reads {unpublished[0]}, which the pipeline does not publish whole"
    return "other views depend on the table that it was"
