"""The steps of a publication, in order."""

from dataclasses import replace
from datetime import date
from functools import partial

from psycopg import errors

from dayclose.errors import ConfigError, PassingFault, Refused
from dayclose.warehouse import ddl, versions
from dayclose.warehouse.catalog.relations import describe
from dayclose.warehouse.database import Database, execute_all, ident
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.publishing import dated, rights, tables, undated
from dayclose.warehouse.publishing.context import Context, RelationToPublish, Stored
from dayclose.warehouse.publishing.definitions import Definitions
from dayclose.warehouse.publishing.locks import between_queries
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location, Objects, renamed_by_hand
from dayclose.warehouse.versions import Version, private_table

# One zone, since some values are compared as text.
_SETTINGS = "set local timezone = 'UTC'; set local work_mem = '128MB'; set local dayclose.publishing = on"


class Publisher:
    def __init__(self, db: Database, run: Run, items: list[RelationToPublish], objects: Objects) -> None:
        self.db, self.run, self.items = db, run, items
        self.context = Context(db, run, items, objects)

    def _live_tables(self) -> list[tuple[RelationToPublish, Location]]:
        return [(item, live) for item in self.items if (live := self.context.existing_live_table(item))]

    def refuse_foreign_relations(self) -> None:
        shown = [item.location for item in self.items if item.official and item.shape.kind != "dropped"]
        versions.require_unclaimed(self.db, self.run.pipeline, shown)
        ours = versions.official_tables(self.db, self.run.pipeline)
        if foreign := [location for location in shown if location in self.context.existing and location not in ours]:
            raise ConfigError(
                f"{self.run}: dayclose did not create {', '.join(map(str, foreign))}, and leaves it untouched. "
                "To take it over with its rows, run: dayclose adopt PIPELINE --as-of DATE; "
                "otherwise publish to another schema"
            )

    def refuse_breaking_changes(self) -> list[str]:
        """A sentence on each column that would be dropped or retyped. Hold the pipeline's lock, and commit."""
        faults = []
        for item, live in self._live_tables():
            if (item.official or item.date_column) and (found := tables.breaking_changes(self.context, item, live)):
                faults += found
                # So that the user's ALTER TABLE goes through, and takes nothing from earlier versions.
                undated.close_logs(self.db, self.context.written[item.location].relation)
                tables.drop_workspace_views_over(self.db, live)
        return faults

    def prepare(self) -> None:
        """Makes the changes that cannot wait for the publication, whose locks would hold readers up too long."""
        for item, live in self._live_tables():
            tables.make_ready(self.context, item, live)
            if self.context.is_latest(item):
                for statement in tables.outdated_indexes(self.context, item, live):
                    tables.drop_if_no_reader_minds(self.db, statement)

    def write(self, publication: int, previous: Objects, workspace: Workspace | None = None) -> dict[Location, Version]:
        """Returns each relation's version. Call `reveal` next, in the same transaction."""
        context = self.context
        self.db.execute(_SETTINGS)
        ids = versions.relation_ids(self.db, self.run.pipeline, [item.location for item in self.items])
        self.rights = {item.location: rights.rights_after(context, item) for item in self.items}
        found, new = {}, []
        for item in self.items:
            current = context.through.get(item.location)
            version = self._write(item, ids[item.location], publication)
            if version and (item.is_built or not _is_the_same(current, version)):
                new.append(version)
                found[item.location] = version
            elif current:
                found[item.location] = current
        versions.record_versions(self.db, new)
        self.definitions = Definitions(context, self.items, previous)
        if workspace and context.is_latest_date:
            rights.publish_schema_rights(context, workspace)
        return found

    def _write(self, item: RelationToPublish, relation: int, publication: int) -> Version | None:
        context, latest = self.context, self.context.latest.get(item.location)
        live = item.location if item.official else private_table(relation)
        is_live = bool(item.date_column) or context.is_latest(item)
        if item.date_column and not item.is_built:
            return None
        if is_live and latest and latest.shape and context.is_a_table(latest.live):
            self._record_renames(latest, publication)
        first_date = context.day
        if is_live and latest and latest.date_column and not item.date_column:
            first_date = date.min
            dated.record_removals(context, item, latest, publication)
            dated.archive_dates(context, latest.live, latest, first_date, publication)
        stored = self._write_rows(item, relation, publication)
        if item.shape.has_rows and is_live:
            execute_all(self.db, tables.missing_parts(context, item, live))
        live_columns = list(context.live_columns(item, live).items()) if item.shape.has_rows and is_live else []
        shape = replace(self.rights[item.location].recorded, constants=stored.constants, live_columns=live_columns)
        return Version(
            relation=relation,
            location=item.location,
            publication=publication,
            business_date=context.day,
            official=item.official,
            date_column=item.date_column,
            first_date=stored.first_date or first_date,
            materialized=item.materialized,
            archive=stored.archive,
            rows_at=stored.rows_at or publication,
            shape=None if item.absent else shape,
            row_count=stored.row_count,
        )

    def _write_rows(self, item: RelationToPublish, relation: int, publication: int) -> Stored:
        context, written = self.context, self.context.written.get(item.location)
        if not item.shape.has_rows:
            if written and written.archive and context.is_latest(item):
                undated.close_logs(self.db, relation)
            return Stored()
        write = dated.write_dated if item.date_column else undated.write_undated
        try:
            return write(context, item, relation, publication)
        except errors.UniqueViolation as error:
            live = context.existing_live_table(item)
            outdated = tables.outdated_indexes(context, item, live) if live else {}
            if any(str(error.diag.constraint_name) in statement for statement in outdated):
                raise PassingFault(
                    f"{self.run}: {item.location} still has the unique index {error.diag.constraint_name}, as an open "
                    "transaction or a foreign key keeps it from being dropped; end that, and try again"
                ) from None
            raise
        except errors.ForeignKeyViolation as error:
            raise Refused(
                f"{self.run}: publishing would remove rows of {item.location} that another table refers to "
                f"({error.diag.message_primary}); mend those rows, or drop that foreign key"
            ) from None

    def _record_renames(self, latest: Version, publication: int) -> None:
        assert latest.shape
        renames = renamed_by_hand(latest.shape, self.context.columns[latest.live])
        for old, new in set(renames) - set(latest.renames):
            self.db.execute(
                "insert into dayclose.renames values (%s, %s, %s, %s)", [publication, latest.relation, old, new]
            )

    def reveal(self) -> None:
        """Changes definitions and rights. Some of that shuts readers out until the commit, so it comes last."""
        shown = [item for item in self.items if item.official and item.shape.kind != "dropped"]
        between_queries(self.db, f"change the views or policies of {self.run.pipeline}", partial(self._reveal, shown))

    def _reveal(self, shown: list[RelationToPublish]) -> None:
        context, found = self.context, self.context.existing
        if self.definitions:
            self.definitions.apply()
        drops = [
            f"alter table {live.sql} drop column {ident(name)} cascade"
            for item, live in self._live_tables()
            for name in item.columns_to_drop
        ]
        execute_all(self.db, drops)
        if self.definitions or context.created or drops:
            found = describe(self.db, [item.location for item in shown])
        statements = []
        for item in shown:
            relation = found.get(item.location)
            if relation and (context.is_latest(item) or item.location in context.created):
                after = self.rights[item.location]
                statements += rights.statements_for(context, item, relation.shape, relation.owner, after)
                if item.shape.kind == relation.shape.kind == "view":
                    statements += ddl.set_comments(item.location, "view", relation.shape.comments, item.shape.comments)
        execute_all(self.db, statements)
        rights.let_duties_into_schemas(context, shown)


def _is_the_same(current: Version | None, new: Version) -> bool:
    if not current or (current.shape, current.official) != (new.shape, new.official):
        return False
    return not new.archive or current.rows_token == new.rows_token
