"""Brings a workspace to the state from which a build starts, at the cost of what differs from it.

The same steps fill a new workspace, undo a quarantined build, and find nothing to do on an ordinary night.
"""

from collections.abc import Mapping
from dataclasses import replace

from dayclose.errors import Refused
from dayclose.warehouse import archive, changes, ddl, versions
from dayclose.warehouse.catalog.relations import describe, existing_roles
from dayclose.warehouse.database import Database, column_list, execute_all, ident, idents, literal, scalar
from dayclose.warehouse.names import NEUTRAL, Workspace
from dayclose.warehouse.shapes import Location, Shape
from dayclose.warehouse.workspace import capture, seeding
from dayclose.warehouse.workspace.capture import Stamp
from dayclose.warehouse.workspace.inventory import (
    Built,
    frozen_table,
    objects_in,
    relations_in,
)
from dayclose.warehouse.workspace.recreating import create_table, create_view, missing_attachments
from dayclose.warehouse.workspace.target import Target, Wanted

_ROWS_WORTH_ANALYZING = 1000


class Restoration:
    def __init__(self, db: Database, workspace: Workspace, target: Target) -> None:
        self.db, self.workspace, self.target = db, workspace, target
        self.wanted = dict(target.relations)
        self.found: dict[Location, Built] = {}

    def run(self) -> dict[Location, Built]:
        """Returns what the workspace then holds. A view that can no longer be created is left out, as under dbt."""
        self._drop_other_functions()
        self._look()
        stamps = capture.stamps_of(self.db, self.workspace, self.found)
        moves = self._drop_what_cannot_stay(stamps)
        self._move_rows(moves)
        self._create_what_is_missing()
        self._set_sequences()
        self._seed_rights()
        self._watch_and_stamp()
        return self.found

    def _look(self) -> None:
        self.found = relations_in(self.db, self.workspace, without=self.target.inputs)

    def _execute(self, neutral: list[str]) -> None:
        """Runs the statements, and looks again if there were any."""
        if neutral:
            execute_all(self.db, map(self.workspace.from_neutral, neutral))
            self._look()

    def _drop_other_functions(self) -> None:
        wanted = self.target.objects.functions
        execute_all(
            self.db,
            (
                self.workspace.from_neutral(f"drop routine if exists {signature} cascade")
                for signature, function in objects_in(self.db, self.workspace).functions.items()
                if signature not in wanted or wanted[signature].definition != function.definition
            ),
        )

    def _drop_what_cannot_stay(self, stamps: Mapping[Location, Stamp]) -> dict[Location, list[str]]:
        """Returns the changes that bring each table that stays to its wanted rows."""
        moves, drops = {}, []
        for location, built in self.found.items():
            if location in self.target.untouched:
                continue
            wanted = self.wanted.get(location)
            sides = self._way_to(built, wanted, stamps.get(location)) if wanted else None
            if sides is None:
                drops.append(ddl.drop(built.place, built.relation.shape))
                drops += [f"drop table if exists {built.rows.sql} cascade"] if built.is_frozen else []
            elif sides:
                moves[location] = sides
        sequences = objects_in(self.db, self.workspace).sequences
        drops += [
            f"drop sequence if exists {self.workspace.place(location).sql} cascade"
            for location, sequence in sequences.items()
            if location not in self.target.objects.sequences and not sequence.is_identity
            if sequence.table not in self.target.untouched
        ]
        self._execute(drops)
        return {location: sides for location, sides in moves.items() if location in self.found}

    def _way_to(self, built: Built, wanted: Wanted, stamp: Stamp | None) -> list[str] | None:
        """The changes that make a relation the wanted one, or None if it must be made anew."""
        if wanted.alterations or not _has_structure(built, wanted.shape):
            return None
        if wanted.shape.kind == "view":
            return []
        if not stamp or not wanted.rows_token:
            return None
        sides = stamp.reversed_changes(built.shape.columns)
        if stamp.rows_token != wanted.rows_token:
            is_plain = not (wanted.version.date_column or wanted.shape.constants) and "@" in stamp.rows_token
            start = versions.version_with_rows(self.db, stamp.rows_token) if is_plain else None
            if not start or not (step := archive.changes_between(start, wanted.version)):
                return None
            sides.append(step)
        return sides if not sides or self._can_change_rows(built) else None

    def _can_change_rows(self, built: Built) -> bool:
        if built.relation.shape.kind != "table":
            return False
        # PostgreSQL deletes nothing from a replicated table that cannot name its rows.
        query = "select exists (select from pg_publication where puballtables and pubdelete)"
        return built.relation.replica_identity == "f" or not scalar(self.db, query)

    def _move_rows(self, moves: Mapping[Location, list[str]]) -> None:
        """No trigger or foreign key of the project may answer to that, so they are taken off until later."""
        if not moves:
            return
        oids = [self.found[location].rows_oid for location in moves]
        in_the_way = self.db.execute(
            """select format('alter table %%s drop constraint %%I', conrelid::regclass, conname) from pg_constraint
            where (contype = 'f' or not convalidated) and conparentid = 0
                and (conrelid = any(%(oids)s) or confrelid = any(%(oids)s))
            union all
            select format('drop trigger %%I on %%s', tgname, tgrelid::regclass) from pg_trigger
            where tgrelid = any(%(oids)s) and not tgisinternal""",
            {"oids": oids},
        )
        execute_all(self.db, [statement for (statement,) in in_the_way])
        for location, sides in moves.items():
            place, shape = self.found[location].place, self.found[location].shape
            difference = changes.collect(self.db, sides, shape.columns)
            changes.remove_rows(self.db, place, difference, shape.indexes.values())
            self._insert(place, shape, difference.rows(">"))
        self._look()

    def _insert(self, place: Location, shape: Shape, rows: str) -> int:
        names = shape.written_columns
        insert = f"insert into {place.sql} {column_list(names)} overriding system value"
        return self.db.execute(f"{insert} select {idents(names)} from ({rows}) dayclose_rows").rowcount

    def _create_what_is_missing(self) -> None:
        missing = {location: each for location, each in self.wanted.items() if location not in self.found}
        tables = {location: each for location, each in missing.items() if each.is_a_table}
        present, objects = objects_in(self.db, self.workspace), self.target.objects
        sequences = [
            f"create sequence {NEUTRAL.place(location).sql} {sequence.options}"
            for location, sequence in objects.sequences.items()
            if location not in present.sequences and not sequence.is_identity
        ]
        functions = [each.definition for name, each in objects.functions.items() if name not in present.functions]
        creations = [create_table(location, each.shape, objects.sequences) for location, each in tables.items()]
        self._execute_in_working_order([*sequences, *creations], functions)

        # Indexes are quicker to build on a full table. One that was altered by hand gets them by their old names first.
        for location, wanted in tables.items():
            if not wanted.alterations:
                self._fill(location, wanted, wanted.shape)
        attachments = [
            statement
            for location, wanted in self.wanted.items()
            if wanted.is_a_table or location in self.found
            for statement in missing_attachments(location, self.found.get(location), wanted.shape)
        ]
        self._execute_in_working_order(attachments, [])
        for location, wanted in tables.items():
            if wanted.alterations:
                self._alter_and_fill(location, wanted)
        views = [create_view(location, each) for location, each in missing.items() if not each.is_a_table]
        self._execute_in_working_order([], [*views, *functions] if views else [])
        if missing or attachments:
            self._look()

    def _execute_in_working_order(self, neutral: list[str], optional: list[str]) -> None:
        in_workspace = self.workspace.from_neutral
        ddl.execute_in_working_order(self.db, map(in_workspace, neutral), map(in_workspace, optional))

    def _alter_and_fill(self, location: Location, wanted: Wanted) -> None:
        place = self.workspace.place(location)
        execute_all(self.db, (f"alter table {place.sql} {action}" for action in wanted.alterations))
        execute_all(self.db, [f"alter table {place.sql} disable trigger user"])
        self._fill(location, wanted, describe(self.db, [place], self.workspace)[place].shape)
        execute_all(self.db, [f"alter table {place.sql} enable trigger user"])

    def _fill(self, location: Location, wanted: Wanted, shape: Shape) -> None:
        assert wanted.rows
        place = frozen_table(self.workspace, location) if shape.is_frozen else self.workspace.place(location)
        count = self._insert(place, shape, wanted.rows())
        if wanted.row_count not in (None, count) and wanted.is_live:
            self.wanted[location] = replace(wanted, rows_token=None)
        elif wanted.row_count not in (None, count):
            raise Refused(
                f"the archive has {count} of the {wanted.row_count} rows that {location} had on "
                f"{wanted.version.business_date}; restore the warehouse from a backup, or run with --full-refresh"
            )
        if count > _ROWS_WORTH_ANALYZING:
            self.db.execute(f"analyze {place.sql}")

    def _set_sequences(self) -> None:
        present, statements = objects_in(self.db, self.workspace).sequences, []
        for location, wanted in self.target.objects.sequences.items():
            place = self.workspace.place(location)
            if location not in present or present[location] == wanted or wanted.table in self.target.untouched:
                continue
            statements.append(f"alter sequence {place.sql} {wanted.options} restart")
            statements.append(f"select setval({literal(place.sql)}, {wanted.last_value}, {wanted.is_called})")
            owner = self.found.get(wanted.table) if wanted.table and not wanted.is_identity else None
            if owner and wanted.column in owner.shape.columns:
                statements.append(f"alter sequence {place.sql} owned by {ident(*owner.place, wanted.column)}")
        execute_all(self.db, statements)

    def _seed_rights(self) -> None:
        """What the build does not make anew keeps its rights under dbt, so it gets those that readers have today."""
        roles, statements, policies, seeds = existing_roles(self.db), [], [], {}
        for location, wanted in self.wanted.items():
            built = self.found.get(location)
            if not built or wanted.is_replaced:
                continue
            place, have = built.place, built.shape
            grants = [each for each in wanted.grants if each.role in roles and each.column in ("", *have.columns)]
            statements += ddl.set_grants(place.sql, have.grants, grants)
            seeds[str(built.relation.oid)] = grants
            if built.relation.shape.kind in ("table", "partitioned table"):
                if have.row_security != wanted.row_security:
                    statements.append(ddl.set_row_security(place, wanted.row_security))
                outdated = [name for name, each in have.policies.items() if wanted.policies.get(name) != each]
                statements += [ddl.drop_policy(name, place) for name in outdated]
                policies += [
                    ddl.create_policy(name, place, each)
                    for name, each in wanted.policies.items()
                    if have.policies.get(name) != each
                ]
        functions = self.target.objects.functions
        for signature, function in objects_in(self.db, self.workspace).functions.items():
            grants = [each for each in functions[signature].grants if each.role in roles]
            statements += ddl.set_grants(f"routine {self.workspace.from_neutral(signature)}", function.grants, grants)
        execute_all(self.db, statements)
        self._execute_in_working_order([], policies)  # one on a column that this version lacks cannot be made
        seeding.record_seeds(self.db, self.workspace, seeds)

    def _watch_and_stamp(self) -> None:
        tables = {
            location: each
            for location, each in self.wanted.items()
            if location in self.found and self.found[location].relation.is_populated
        }
        statements = []
        for location, wanted in tables.items():
            built = self.found[location]
            is_changed_in_place = wanted.is_changed_in_place or built.shape.partition_by
            can_be_watched = wanted.is_a_table and wanted.rows_token and not built.is_frozen
            if is_changed_in_place and can_be_watched and not capture.is_watched(built):
                statements += capture.watch(self.workspace, built)
        self._execute(statements)
        tokens = [(self.found[location], each.rows_token) for location, each in tables.items() if each.rows_token]
        untouched = [built for location, built in self.found.items() if location in self.target.untouched]
        capture.stamp(self.db, self.workspace, tokens, keep=untouched)


def _has_structure(built: Built, wanted: Shape) -> bool:
    """Whether it lacks at most what can be attached to it."""
    have = built.shape
    is_same = all(
        getattr(have, name) == getattr(wanted, name)
        for name in ("kind", "query", "options", "not_null", "generated", "partition_by", "partitions")
    )
    return (
        is_same
        and list(have.columns.items()) == list(wanted.columns.items())
        and have.attached.items() <= wanted.attached.items()
        and have.indexes.items() <= wanted.indexes.items()
        and have.comments.keys() <= wanted.comments.keys()
        and built.relation.is_ours
        and not built.relation.forces_row_security
    )
