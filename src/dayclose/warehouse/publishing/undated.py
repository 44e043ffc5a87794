"""Writes the rows of an undated table: the change to its live table, and the reverse to its log."""

import re
from collections.abc import Mapping

from dayclose.warehouse import archive, changes, versions
from dayclose.warehouse.archive import CLOSED, FROM, UNTIL, live_view
from dayclose.warehouse.catalog.relations import columns_of
from dayclose.warehouse.changes import COUNT, Changes
from dayclose.warehouse.database import Database, column, column_list, execute_all, ident, idents, literal, scalar
from dayclose.warehouse.privileges import grants_to_read
from dayclose.warehouse.publishing import references
from dayclose.warehouse.publishing.context import Context, RelationToPublish, Stored
from dayclose.warehouse.shapes import Location, definitions, digest, projection, renamed_by_hand
from dayclose.warehouse.versions import ARCHIVE, Version, private_table

_SAMPLE = 200
_LOOKS_LIKE_A_STAMP = re.compile(r"\d{4}-\d\d-\d\d.*|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def open_logs(db: Database, relation: int) -> list[str]:
    query = """select tablename from pg_tables where schemaname = %s and starts_with(tablename, %s)
        and to_regclass(format('%%I.%%I', schemaname, tablename || %s)) is not null"""
    return column(db, query, ARCHIVE, f"changes_{relation}_", live_view("").table)


def close_logs(db: Database, relation: int, *, but: str | None = None) -> None:
    """Copies the live rows into the log, whose versions then no longer need the live table."""
    for name in open_logs(db, relation):
        if name != but:
            log, view = Location(ARCHIVE, name), live_view(name)
            names = idents([FROM, UNTIL, COUNT, *columns_of(db, [view])[view]])
            db.execute(
                f"""insert into {log.sql} ({names})
                select 0, (select max(id) + 1 from dayclose.publications), 1, * from {view.sql};
                drop view {view.sql} cascade; comment on table {log.sql} is '{CLOSED}'"""
            )


def write_undated(context: Context, item: RelationToPublish, relation: int, publication: int) -> Stored:
    if context.is_latest(item):
        stored = _LiveWrite(context, item, relation, publication).run()
        if item.absent:  # its table is about to go
            close_logs(context.db, relation)
        return stored
    known = item.same_as
    if not known and item.stamp and not item.stamp.changes and "@" in item.stamp.rows_token:
        known = versions.version_with_rows(context.db, item.stamp.rows_token)
    if known and known.shape and known.archive and known.shape.columns == item.shape.columns:
        return Stored(known.archive, known.rows_at, known.row_count, known.shape.constants)
    return _write_to_closed_log(context, item, relation, publication)


def _create_log(context: Context, name: str, columns: Mapping[str, str]) -> None:
    log, marks = Location(ARCHIVE, name), {FROM: "bigint", UNTIL: "bigint", COUNT: "bigint"}
    statements = [f"create table {log.sql} ({definitions(marks | dict(columns))})"]
    statements.append(f"alter table {log.sql} replica identity full")
    execute_all(context.db, [*statements, *grants_to_read(context.roles, log.sql, "build")])


def _write_to_closed_log(context: Context, item: RelationToPublish, relation: int, publication: int) -> Stored:
    """An earlier date's version never reaches the live table. It is kept as a change to the last such version."""
    assert item.rows
    db, columns = context.db, item.shape.columns
    name = f"undated_{relation}_{digest(*columns.items())}"
    log, names = Location(ARCHIVE, name), idents([*columns, COUNT])
    if not scalar(db, "select to_regclass(%s) is not null", log.sql):
        _create_log(context, name, columns)
    last = f"select {', '.join([*map(ident, columns), f'-{COUNT}'])} from {log.sql} where {UNTIL} is null"
    difference = changes.net([changes.counted(item.rows, columns, 1), last], columns)
    db.execute(f"insert into {log.sql} ({names}, {FROM}) select *, {publication} from ({difference}) difference")
    count = scalar(db, f"select coalesce(sum({COUNT}), 0)::bigint from {log.sql} where {UNTIL} is null")
    return Stored(name, publication, count)


class _LiveWrite:
    def __init__(self, context: Context, item: RelationToPublish, relation: int, publication: int) -> None:
        self.context, self.db, self.item = context, context.db, item
        self.relation, self.publication = relation, publication
        self.live = item.location if item.official else private_table(relation)
        self.shown = self._shown_version()

    def _shown_version(self) -> Version | None:
        """The version that the live table holds, if its log can go on."""
        context, shown = self.context, self.context.latest.get(self.item.location)
        if not shown or not shown.shape or shown.live != self.live or not context.is_a_table(self.live):
            return None
        is_renamed = renamed_by_hand(shown.shape, context.columns[self.live])
        return shown if not (is_renamed or self.item.columns_to_drop) and archive.is_open(self.db, shown) else None

    def run(self) -> Stored:
        self._replace_a_private_table_that_does_not_fit()
        known, constants = self._known_changes()
        if known is None:
            constants = self._constants()
        log = self._log_to_go_on_in(constants)
        close_logs(self.db, self.relation, but=log)
        table = self.context.live_table(self.item, self.live)
        columns = self.context.live_columns(self.item, self.live)
        logged = {name: kind for name, kind in columns.items() if name not in constants}
        if log and self.shown and self.shown.shape and self.shown.row_count is not None:
            self._extend(log, table, logged)
            difference = self._change(table, known, logged, constants)
            count = self.shown.row_count + difference.added - difference.removed
            if known is None:
                count = scalar(self.db, f"select count(*) from {table.sql}")
            is_the_same = not difference and (constants, count) == (self.shown.shape.constants, self.shown.row_count)
            return Stored(log, self.shown.rows_at if is_the_same else self.publication, count, constants)

        if self.live in self.context.created:
            count = self.db.execute(f"insert into {table.sql} {column_list(columns)} {self._rows(columns)}").rowcount
        else:
            if self.item.rows:
                self._change(table, None, logged, constants, is_logged=False)
            count = scalar(self.db, f"select count(*) from {table.sql}")
        log = f"changes_{self.relation}_{self.publication}"
        _create_log(self.context, log, logged)
        self._show(log, table, logged)
        return Stored(log, self.publication, count, constants)

    def _replace_a_private_table_that_does_not_fit(self) -> None:
        context = self.context
        if self.item.official or not context.is_a_table(self.live):
            return
        if not context.columns[self.live].items() <= self.item.shape.columns.items():
            close_logs(self.db, self.relation)
            self.db.execute(f"drop table {self.live.sql} cascade")
            del context.existing[self.live]
            self.shown = None

    def _rows(self, columns: Mapping[str, str]) -> str:
        return f"select {projection(self.item.shape.columns, columns)} from ({self.item.rows}) dayclose_new"

    def _known_changes(self) -> tuple[list[str] | None, dict[str, str | None]]:
        """The changes since the shown version, and the constants, if they are known with no comparing."""
        item, shown = self.item, self.shown
        if not shown or not shown.shape:
            return None, {}
        if item.stamp and item.stamp.rows_token == shown.rows_token and item.shape.columns == shown.shape.columns:
            if not item.stamp.changes:
                return [], shown.shape.constants
            if not shown.shape.constants:
                return [item.stamp.changes], {}
        old = item.same_as
        if (
            old
            and old.shape
            and old.shape.columns == item.shape.columns
            and (step := archive.changes_between(shown, old))
        ):
            return [step], old.shape.constants
        return None, {}

    def _constants(self) -> dict[str, str | None]:
        """The columns that hold the time or the id of the run. Logging them would log every row, every night."""
        columns, shown = self.item.shape.columns, self.shown
        if not self.item.rows or self.item.materialized not in ("table", "view", "materialized_view"):
            return {}
        uniform = self._uniform_in_sample(self.item.rows, [name for name in columns if changes.is_exact(columns[name])])
        if shown and shown.shape:
            logged = [name for name in uniform if name in archive.logged_columns(shown)]
            before = self._uniform_in_sample(f"select * from {self.live.sql}", logged)
            changing = {name for name, value in before.items() if value != uniform[name]}
            found = {name: uniform[name] for name in uniform if name in changing or name in shown.shape.constants}
        else:
            found = {name: value for name, value in uniform.items() if _LOOKS_LIKE_A_STAMP.fullmatch(value or "")}
        if not found or len(found) == len(columns):
            return {}
        tests = ", ".join(f"bool_and({ident(name)} is not distinct from {literal(found[name])})" for name in found)
        holds = scalar(self.db, f"select array[{tests}] from ({self.item.rows}) dayclose_new")
        return {name: found[name] for name, is_constant in zip(found, holds, strict=True) if is_constant}

    def _uniform_in_sample(self, rows: str, names: list[str]) -> dict[str, str | None]:
        if not names:
            return {}
        texts = ", ".join(f"{ident(name)}::text" for name in names)
        sample = self.db.execute(f"select {texts} from ({rows}) dayclose_sample limit {_SAMPLE}").fetchall()
        if len(sample) < _SAMPLE:
            return {}
        return {name: values[0] for name, *values in zip(names, *sample, strict=True) if len(set(values)) == 1}

    def _log_to_go_on_in(self, constants: Mapping[str, object]) -> str | None:
        if not self.shown or not self.shown.archive:
            return None
        view = live_view(self.shown.archive)
        self.in_log = columns_of(self.db, [view])[view]
        return None if self.in_log.keys() & constants.keys() else self.shown.archive

    def _extend(self, log: str, table: Location, logged: Mapping[str, str]) -> None:
        """Earlier versions lack a new column, so they do not mind that earlier entries do."""
        if new := {name: kind for name, kind in logged.items() if name not in self.in_log}:
            clauses = ", ".join(f"add column {ident(name)} {kind}" for name, kind in new.items())
            self.db.execute(f"alter table {ident(ARCHIVE, log)} {clauses}")
            self._show(log, table, self.in_log | new)

    def _show(self, log: str, table: Location, columns: Mapping[str, str]) -> None:
        view = live_view(log)
        create = f"create or replace view {view.sql} as select {idents(columns)} from {table.sql}"
        execute_all(self.db, [create, *grants_to_read(self.context.roles, view.sql, "build")])

    def _change(
        self,
        table: Location,
        known: list[str] | None,
        logged: Mapping[str, str],
        constants: Mapping[str, str | None],
        *,
        is_logged: bool = True,
    ) -> Changes:
        db, own = self.db, {name: kind for name, kind in self.item.shape.columns.items() if name not in constants}
        if known == []:
            return Changes(table, logged, 0, 0)
        if known:
            values = ", ".join(filter(None, [projection(own, logged), COUNT]))
            sides = [f"select {values} from ({each}) known" for each in known]
        else:
            stored = f"select {idents(logged)} from {table.sql}"
            sides = [changes.counted(self._rows(logged), logged, 1), changes.counted(stored, logged, -1)]
        difference = changes.collect(db, sides, logged)
        if difference and is_logged and self.shown and self.shown.archive:
            db.execute(
                f"""insert into {ident(ARCHIVE, self.shown.archive)} ({idents([FROM, UNTIL, COUNT, *logged])})
                select {", ".join([f"0, {self.publication}, -{COUNT}", *map(ident, logged)])}
                from {difference.table.sql}"""
            )
        if difference or constants:
            self._apply(table, difference, constants)
        return difference

    def _apply(self, table: Location, difference: Changes, constants: Mapping[str, str | None]) -> None:
        db, values = self.db, {ident(name): literal(value) for name, value in constants.items()}
        with references.other_tables_unchanged(db, table):
            rest = references.update_in_place(db, table, difference, references.referenced_key(db, table))
            changes.remove_rows(db, table, rest, self.context.existing[self.live].shape.indexes.values())
            if constants:
                changed = " or ".join(f"{name} is distinct from {value}" for name, value in values.items())
                assignments = ", ".join(f"{name} = {value}" for name, value in values.items())
                db.execute(f"update {table.sql} set {assignments} where {changed}")
        if rest.added:
            names, selected = column_list([*rest.columns, *constants]), ", ".join(["*", *values.values()])
            db.execute(f"insert into {table.sql} {names} select {selected} from ({rest.rows('>')}) added")
