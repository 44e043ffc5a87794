"""Writes a publication's tables: the one path by which official rows change."""

from dataclasses import dataclass
from datetime import date

from dayclose.errors import ConfigError, Refused
from dayclose.plan.ownership import owners
from dayclose.warehouse import official, rows, versions
from dayclose.warehouse.database import Database, column, execute_all, ident, idents, scalar
from dayclose.warehouse.privileges import duty_roles, grants_to_read
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location, Shape, definitions, describe, digest
from dayclose.warehouse.versions import ARCHIVE, Version, private_table


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A table's rows for a date."""

    location: Location
    source: Location
    """A plain table with the rows. To adopt a table, the table itself."""
    shape: Shape
    official: bool
    materialized: str | None
    """None for a loaded source."""
    date_column: str | None
    first_date: date
    """Of a dated table, the first date that it replaces."""
    absent: bool = False
    """A rollback takes the table out of the date."""


class Publisher:
    """Knows the tables as they stood when it was made, so make one under the pipeline's lock to write with."""

    def __init__(self, db: Database, run: Run, offers: list[Offer]) -> None:
        self.db, self.run, self.day, self.offers = db, run, run.business_date, offers
        self.roles = duty_roles(db)
        self.latest = versions.latest_versions(db, run.pipeline)
        self.written = versions.last_written(db, run.pipeline)
        self.archives = set(column(db, "select tablename from pg_tables where schemaname = %s", ARCHIVE))
        self.schemas = set(column(db, "select nspname from pg_namespace"))
        private = (private_table(version.relation) for version in self.written.values())
        self.existing = describe(db, [*(offer.location for offer in offers if offer.official), *private])

    def is_latest(self, offer: Offer) -> bool:
        return offer.location not in self.latest or self.latest[offer.location].business_date <= self.day

    def live_table(self, offer: Offer) -> Location | None:
        """The existing table that takes the offer's rows, if one does."""
        live = None
        if offer.official and (offer.date_column or self.is_latest(offer)):
            live = offer.location
        elif offer.date_column and offer.location in self.written:
            live = private_table(self.written[offer.location].relation)
        return live if live in self.existing else None

    def refuse_foreign_tables(self) -> None:
        ours = versions.official_tables(self.db, self.run.pipeline)
        foreign = [
            offer.location
            for offer in self.offers
            if offer.official and offer.location in self.existing and offer.source != offer.location
            if offer.location not in ours or self.existing[offer.location].kind != "table"
        ]
        if foreign:
            versions.require_unclaimed(self.db, self.run.pipeline, foreign)
            raise ConfigError(
                f"{self.run}: dayclose did not create {', '.join(map(str, foreign))}, and leaves it untouched. "
                "To take it over with its rows, run: dayclose adopt PIPELINE --as-of DATE; "
                "otherwise publish to another schema"
            )

    def prepare(self) -> None:
        """Refuses what would break readers, then makes the changes that cannot wait for the publication's locks."""
        self.refuse_foreign_tables()
        tables = [(offer, live) for offer in self.offers if (live := self.live_table(offer))]
        faults = [
            f"the column {name} of {offer.location} has a type that the project creates in its target schema; "
            "create the type in a schema of its own"
            for offer in self.offers
            for name in official.workspace_types(offer.shape)
        ]
        for offer, live in tables:
            faults += official.breaking_changes(self.db, live, self.existing[live], offer.shape)
        if faults:
            raise Refused(f"{self.run}: " + "\n".join(faults))
        for offer, live in tables:
            official.add_columns(self.db, live, self.existing[live], offer.shape)
            if self.is_latest(offer):
                indexes = official.wanted_indexes(self.db, offer.shape, offer.date_column)
                official.drop_outdated_indexes(self.db, live, self.existing[live], indexes)

    def write(self, publication: int) -> None:
        self.refuse_foreign_tables()
        # One zone, as rows are hashed as text. Grouping by a hash is faster sorted than hashed again.
        self.db.execute("set local timezone = 'UTC'; set local work_mem = '128MB'; set local enable_hashagg = off")
        ids = versions.relation_ids(self.db, self.run.pipeline, [offer.location for offer in self.offers])
        versions.record_versions(
            self.db, [self._write(offer, ids[offer.location], publication) for offer in self.offers]
        )

    def _write(self, offer: Offer, relation: int, publication: int) -> Version:
        write = self._write_dated if offer.date_column else self._write_undated
        first_date, archive, row_count = write(offer, relation, publication)
        return Version(
            relation=relation,
            location=offer.location,
            publication=publication,
            business_date=self.day,
            official=offer.official,
            date_column=offer.date_column,
            first_date=first_date,
            materialized=offer.materialized,
            archive=archive,
            shape=None if offer.absent else offer.shape,
            row_count=row_count,
        )

    def _write_undated(self, offer: Offer, relation: int, publication: int) -> tuple[date, str | None, int]:
        first_date, latest = self.day, self.latest.get(offer.location)
        if latest and latest.date_column and self.is_latest(offer):
            first_date = date.min
            self._archive_dates(latest.live, latest.date_column, relation, first_date, publication)
        columns = offer.shape.columns
        archive = self._archive(relation, columns, dated=False)
        row_count = rows.write_archive(self.db, offer.source, columns, archive, publication)
        if offer.official and self.is_latest(offer):
            self._create(offer, offer.location)
            if offer.source != offer.location:
                same_columns = self.existing[offer.location].columns == columns
                rows.write_official(self.db, offer.location, columns, archive, publication, same_columns=same_columns)
            self._dress(offer, offer.location)
        return first_date, archive.table, row_count

    def _write_dated(self, offer: Offer, relation: int, publication: int) -> tuple[date, str | None, int]:
        assert offer.date_column
        live = offer.location if offer.official else private_table(relation)
        names = idents(offer.shape.columns)
        is_new = self._create(offer, live)
        written = self.written.get(offer.location)
        if offer.source == live:
            return offer.first_date, None, self._adopt_dated(offer)
        moved = written and (written.live != live or not (written.date_column or written.official))
        if written and moved and offer.location in self.latest:
            # publish.select or the date column changed, so the earlier dates are somewhere else.
            history = (
                versions.live_rows(self.db, written, "true", offer.shape.columns)
                if written.date_column
                else versions.rows_of(self.db, self.latest[offer.location], offer.shape.columns)
            )
            self.db.execute(f"delete from {live.sql}; insert into {live.sql} ({names}) {history}")
        self._archive_dates(live, offer.date_column, relation, offer.first_date, publication)
        owned = versions.between(offer.date_column, offer.first_date, self.day)
        insert = f"insert into {live.sql} ({names}) select {names} from {offer.source.sql} where {owned}"
        row_count = self.db.execute(insert).rowcount
        if is_new or self.is_latest(offer):
            self._dress(offer, live)
        return offer.first_date, None, row_count

    def _adopt_dated(self, offer: Offer) -> int:
        self._dress(offer, offer.location)
        return scalar(self.db, f"select count(*) from {offer.location.sql}")

    def _archive_dates(self, live: Location, date_column: str, relation: int, first: date, publication: int) -> None:
        condition = rows.dates_condition(date_column, first, self.day)
        if live in self.existing and scalar(self.db, f"select exists (select from {live.sql} where {condition})"):
            columns = self.existing[live].columns
            rows.archive_dated(
                self.db,
                live=live,
                columns=columns,
                date_column=date_column,
                condition=condition,
                owners=owners(versions.claims_on(self.db, relation, first, self.day), first, self.day),
                publication=publication,
                archive=self._archive(relation, columns, dated=True),
            )

    def _archive(self, relation: int, columns: dict[str, str], *, dated: bool) -> Location:
        """Each set of columns has its own archive, so no archived row is ever altered."""
        archive = Location(ARCHIVE, f"{'dated' if dated else 'undated'}_{relation}_{digest(*columns.items())}")
        if archive.table not in self.archives:
            create = rows.create_archive(archive, columns, hashed=not dated)
            execute_all(self.db, [create, *grants_to_read(self.roles, archive.sql, "build")])
            self.archives.add(archive.table)
        return archive

    def _create(self, offer: Offer, live: Location) -> bool:
        if live in self.existing:
            return False
        statements = [] if live.schema in self.schemas else [f"create schema {ident(live.schema)}"]
        statements.append(f"create table {live.sql} ({definitions(offer.shape.columns)})")
        execute_all(self.db, [*statements, *self.grants(offer, live)])
        self.schemas.add(live.schema)
        self.existing[live] = Shape(columns=offer.shape.columns)
        return True

    def grants(self, offer: Offer, live: Location) -> list[str]:
        # Raw rows are for the build, not for BI.
        duties = ("build", "reader") if offer.official and offer.materialized else ("build",)
        return grants_to_read(self.roles, live.sql, *duties, schema=live.schema)

    def _dress(self, offer: Offer, live: Location) -> None:
        indexes = official.wanted_indexes(self.db, offer.shape, offer.date_column)
        shape = offer.shape if offer.official else Shape(columns=offer.shape.columns)
        previous = self.latest[offer.location].shape if offer.location in self.latest else None
        execute_all(self.db, official.redress(live, self.existing[live], shape, indexes, previous))
