"""Sees what each of the project's statements has touched, by the locks that it holds, before it can commit.

That catches what no rewriting of names can: an outside view over an official table, or a trigger or a function that
writes elsewhere.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from dayclose.errors import Refused
from dayclose.plan.graph import Graph, Node
from dayclose.plan.reuse import HOOKS, Effect
from dayclose.warehouse import attempts, dates, following, versions
from dayclose.warehouse.redirect.rewriting import Rewritten, rewrite
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location
from dayclose.warehouse.workspace import capture, leases, outside_rights, seeding
from dayclose.warehouse.workspace.naming import WorkspaceNames

# A partition counts as its table, and so does a sequence that a table owns.
_LOCKS = """
select locked.relation::bigint, mode in ('RowExclusiveLock', 'ExclusiveLock', 'AccessExclusiveLock'),
    nspname, whole.relname
from pg_catalog.pg_locks locked left join pg_catalog.pg_class part on part.oid = relation
left join pg_catalog.pg_class whole on whole.oid = coalesce(
    case when part.relispartition then pg_catalog.pg_partition_root(part.oid)::oid when part.relkind = 'S' then (
        select refobjid from pg_catalog.pg_depend
        where (classid, objid, refclassid) = (part.tableoid, part.oid, part.tableoid)
    ) end, part.oid)
left join pg_catalog.pg_namespace n on n.oid = whole.relnamespace
where pid = pg_catalog.pg_backend_pid() and locktype = 'relation' and relation >= 16384
    and mode in ('AccessShareLock', 'RowShareLock', 'RowExclusiveLock', 'ExclusiveLock', 'AccessExclusiveLock')
    and coalesce(part.relkind in ('r', 'p', 'v', 'm', 'f', 'S') and part.relpersistence <> 't', true)
"""
_TOUCHES_NO_ROWS = {
    *("begin", "start", "commit", "rollback", "savepoint", "release", "set", "reset", "discard", "show"),
    *("grant", "revoke", "comment", "analyze", "vacuum", "reindex", "cluster"),
}
_DBTS_OWN_SWAP = re.compile(
    r"(?is)(alter\s+\w+(\s+view)?\s+[^\s;]+\s+rename\s+to|drop\s[^;]*__dbt_(tmp|backup))[^;]*;?\s*$"
)
_MAY_GIVE_A_WORKSPACE_NAME = re.compile(
    r"(?i)\breg(class|proc|procedure|type|namespace)\b|current_schema|search_path|\bpg_get_|_to_xml|\.redirect\(|tg_table"
)


@dataclass
class Step:
    """Statements that go to PostgreSQL together."""

    text: str = ""
    is_checked: bool = False
    may_grant: bool = False
    needs_no_transaction: bool = False
    """Whether it must run outside one, or begins or ends one itself."""


@dataclass(kw_only=True)
class Guard:
    run: Run
    attempt: int
    names: WorkspaceNames
    graph: Graph
    official: Collection[Location]
    """The pipeline's official relations, besides its loaded sources."""
    loaded: Collection[Location]
    outside_refusal: str | None
    """Why nothing may be built from an outside table, if that is so."""
    stamped: set[int]
    yesterdays: set[int]
    """The tables that still hold their previous rows, and that dbt will make anew."""
    has_functions: bool

    effects: set[Effect] = field(default_factory=set)
    outside_read: set[Location] = field(default_factory=set)
    may_store_names: set[str] = field(default_factory=set)
    """The nodes whose SQL can come by the name of a workspace."""
    frozen_inputs: dict[Location, tuple[Location, set[Location]]] = field(default_factory=dict)
    """By the table of a frozen view's rows: the view, and the workspace's tables that it read."""
    outdated_views: set[Location] = field(default_factory=set)

    locks_query = _LOCKS
    rights_query = outside_rights.WRITTEN_QUERY

    def __post_init__(self) -> None:
        self._builders = {node.location: node.id for node in self.graph.nodes.values() if node.builds_table}
        self._as_they_stand = {node.location for node in self.graph.nodes.values() if node.as_it_stands}
        self._cleared: set[Location] = set()

    @property
    def session_statement(self) -> str:
        """What a connection runs before any of the project's SQL."""
        enter = leases.enter_statement(self.names.workspace, self.attempt)
        return f"set search_path = {self.names.session_path}; {enter}"

    def steps(self, sql: str, node_id: str | None) -> list[Step]:
        """The script with its names redirected, cut at each COMMIT so that what comes before can be checked."""
        steps = [Step()]
        for statement in rewrite(sql, self.names):
            if statement.words[0] in ("commit", "end") and steps[-1].is_checked and "atomic" not in sql.lower():
                steps.append(Step())
            steps[-1].text += statement.text
            steps[-1].may_grant |= _may_grant(statement)
            steps[-1].is_checked |= _can_touch_rows(statement) or steps[-1].may_grant
            steps[-1].needs_no_transaction |= statement.words[0] in (
                "begin",
                "start",
                "commit",
                "vacuum",
                "reindex",
            ) or ("concurrently" in statement.words and "refresh" not in statement.words)
            if statement.revokes:
                with self.names.lock:
                    seeding.record_revokes(self.names.db, self.names.workspace, statement.revokes)
            self.has_functions |= "function" in statement.words
            if _MAY_GIVE_A_WORKSPACE_NAME.search(statement.text):
                self.may_store_names.add(self._actor(node_id))
        return steps if steps[0].text else [Step(sql)]

    def _actor(self, node_id: str | None) -> str:
        return node_id if node_id and node_id in self.graph.nodes else HOOKS

    def check(self, node_id: str | None, locks: Iterable[tuple[Any, ...]]) -> None:
        """Takes the rows of `locks_query`. Raises Refused for what the transaction must not commit."""
        node = self.graph.nodes.get(node_id or "")
        workspace = self.names.workspace
        with self.names.lock:
            schemas = {workspace.schema_for(schema): schema for schema in self.names.schemas}
            locks = sorted(locks, key=lambda lock: lock[1])
            locked = {Location(schema, table) for _, _, schema, table in locks}
            for oid, writes, schema, table in locks:
                place = Location(schema, table) if table else self._dropped(oid)
                if not place:
                    continue
                if place.schema in schemas:
                    self._inside(node, Location(schemas[place.schema], place.table), oid, writes)
                elif place.schema == workspace.helper_schema:
                    if not writes and place in self.frozen_inputs:
                        self._require_fresh(self.frozen_inputs[place][0])
                elif place in self.names.followed and not writes:
                    if Location(workspace.followed_schema(place.schema), place.table) not in locked:
                        self._require_no_upstream(place)
                elif writes or not place.schema.startswith("dayclose"):
                    self._outside(node, place, writes)

    def check_rights(self, written: Iterable[tuple[Any, ...]]) -> None:
        """Takes the rows of `rights_query`. A grant that is in force already changes nothing, and passes."""
        with self.names.lock:
            changed = outside_rights.changed(self.names.db, written)
        if changed:
            raise Refused(
                f"it changes the rights on {', '.join(changed)}, outside the pipeline, so readers would see that "
                "before the gate. Make that change once by hand; the hook can then stay as it is"
            )

    def _dropped(self, oid: int) -> Location | None:
        """Another connection still sees what the transaction has dropped."""
        row = self.names.db.execute(
            """select nspname, relname from pg_class c join pg_namespace n on n.oid = relnamespace
            where c.oid = %s and relkind in ('r', 'p', 'v', 'm', 'f', 'S') and relpersistence <> 't'""",
            [oid],
        ).fetchone()
        return Location(*row) if row else None

    def _inside(self, node: Node | None, location: Location, oid: int, writes: bool) -> None:
        is_own = bool(node and node.builds_table and node.location == location) or "__dbt_" in location.table
        kind = None
        if writes:
            self.yesterdays.discard(oid)
            if oid in self.stamped:
                self.stamped.remove(oid)
                capture.forget_unwatched(self.names.db, self.names.workspace, oid)
            self.outdated_views |= {view for view, inputs in self.frozen_inputs.values() if location in inputs}
            kind = None if is_own else "writes"
        elif oid in self.yesterdays:
            kind = "reads_its_past"
        elif not is_own and location not in self.loaded and not self._is_declared(node, location):
            kind = "reads"
        if kind and (effect := Effect(node.id if node else HOOKS, kind, location)) not in self.effects:
            self.effects.add(effect)
            attempts.record_effects(self.names.db, self.attempt, [effect])

    def _is_declared(self, node: Node | None, location: Location) -> bool:
        builder = self._builders.get(location)
        if not node or not builder:
            return False
        return node.is_test or builder in node.parents or builder in self.graph.with_ancestors([node.id])

    def _require_fresh(self, view: Location) -> None:
        if view in self.outdated_views:
            raise Refused(
                f"it reads the view {view}, whose rows were frozen before a hook changed a table under it; "
                "read that table instead"
            )

    def _outside(self, node: Node | None, location: Location, writes: bool) -> None:
        if location in self.official or (writes and location in self.loaded):
            verb = "writes to" if writes else "reads"
            raise Refused(
                f"it {verb} the official {location} by a way that does not lead into the workspace, such as an outside "
                "view or function; reach it through ref(), source() or its name"
            )
        if writes:
            raise Refused(
                f"it writes to {location}, which is not the pipeline's, so readers would see that before the gate. "
                f"If the project keeps it, name its schema and take it over with: dayclose adopt PIPELINE --as-of DATE "
                f"--with {location}"
            )
        if location in self.loaded:
            return
        self._require_no_upstream(location)
        # A test builds nothing, and a view holds no rows until it is frozen.
        if not (node and (node.is_test or node.materialized == "view")):
            self.builds_from_outside({location})

    def builds_from_outside(self, tables: set[Location]) -> None:
        if tables and self.outside_refusal:
            raise Refused(f"it reads {', '.join(sorted(map(str, tables)))}. {self.outside_refusal}")
        self.outside_read |= tables

    def _require_no_upstream(self, location: Location) -> None:
        """Another pipeline's table that is not reached through source() is read as it stands, so at this date."""
        if location in self._cleared or location in self._as_they_stand:
            return
        db, day = self.names.db, self.run.business_date
        upstream = versions.publishers_of(db, [location]).get(location)
        if upstream and upstream != self.run.pipeline:
            latest = dates.publication_before(db, upstream)
            if following.open_upstream_date(db, [upstream], day) or (latest and latest.business_date > day):
                raise Refused(
                    f"it reads {location}, which the pipeline {upstream} does not show as of {day}; "
                    "name it by source(), and the close will wait for that date and read its version"
                )
        self._cleared.add(location)


def _may_grant(statement: Rewritten) -> bool:
    """SELECT may call a function that does."""
    return statement.words[0] in ("grant", "revoke", "do", "call", "select") or "privileges" in statement.words


def _can_touch_rows(statement: Rewritten) -> bool:
    if statement.words[0] in _TOUCHES_NO_ROWS:
        return False
    is_a_swap = statement.words[0] in ("alter", "drop") and "dayclose_w" in statement.text
    return not (is_a_swap and "__dbt_" in statement.text and _DBTS_OWN_SWAP.search(statement.text))
