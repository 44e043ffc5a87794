"""The published versions, as a close of one date sees them, and what a workspace should hold of each."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any

from dayclose.errors import Refused
from dayclose.plan.graph import Node
from dayclose.warehouse import archive, versions
from dayclose.warehouse.catalog.relations import describe
from dayclose.warehouse.database import Database, ident
from dayclose.warehouse.duties import require_all_rows
from dayclose.warehouse.privileges import duty_roles
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Grant, Renames, former_name, projection, renamed_by_hand
from dayclose.warehouse.versions import HOOK_MADE, PARTITION, Version
from dayclose.warehouse.workspace.target import Wanted

_DAY = timedelta(days=1)
_VIEWS = ("view", "materialized_view")


def dated_token(last_written: int, last_date: date) -> str:
    """Names all the rows of a dated table up to a date."""
    return f"dates through {last_date} after {last_written}"


class PublishedState:
    def __init__(self, db: Database, run: Run) -> None:
        self.db, self.run, self.day = db, run, run.business_date
        self.latest = versions.latest_versions(db, run.pipeline)
        self.written = versions.last_written(db, run.pipeline)
        self.through, self.before = self.latest, self.latest
        if any(version.business_date >= self.day for version in (*self.written.values(), *self.latest.values())):
            self.through = versions.latest_versions(db, run.pipeline, before=self.day + _DAY)
            self.before = versions.latest_versions(db, run.pipeline, before=self.day)
        live = [version.live for version in (*self.latest.values(), *self.written.values())]
        self.live = {location: relation.shape for location, relation in describe(db, live).items()}
        for location in (location for location, shape in self.live.items() if shape.row_security):
            require_all_rows(db, run, location)
        self.duties = set(duty_roles(db).values())

    def starts_from_scratch(self, node: Node) -> bool:
        version = self.before.get(node.location)
        if version is None:
            return True
        if node.carries_state:
            return version.materialized in _VIEWS  # as dbt does
        return version.date_column != node.date_column

    def changes_its_date_column(self, node: Node) -> bool:
        version = self.before.get(node.location)
        return bool(node.date_column and version and version.date_column != node.date_column)

    def to_build_on(self, node: Node, start: date, *, from_own_date: bool = False) -> Wanted | None:
        """What a node that is about to be built finds in its place."""
        version = (self.through if from_own_date else self.before).get(node.location)
        if not version or not version.shape:
            return None
        if node.carries_state:
            return self._carried(node, version, start, self.day - _DAY)
        # A seed is always loaded afresh, so that its columns follow its file.
        if node.kind == "seed" or _holds_a_views_rows(version):
            return None
        if version.date_column:
            return self._selected_dates(version) if node.reads_itself else None
        if version.archive and not node.reads_itself and not archive.is_readable(self.db, version):
            return None
        return replace(self._whole(version), is_replaced=version.shape.kind != "materialized view")

    def to_keep(self, node: Node, start: date) -> Wanted | None:
        """What the date has published of a node that is not built again. None if that cannot be had."""
        version = self.through.get(node.location)
        if not version or not version.shape or version.business_date != self.day:
            return None
        if version.date_column != node.date_column or version.shape.is_closed:
            return None
        if version.date_column and not node.carries_state:
            return self._selected_dates(version) if version.shape.has_only_its_date else None
        if version.archive and not archive.is_readable(self.db, version):
            return None
        if node.carries_state:
            return replace(self._carried(node, version, start, self.day), is_changed_in_place=False)
        return self._whole(version)

    def to_carry_along(self, version: Version) -> Wanted | None:
        """A relation that a hook made, or whose model has left the project."""
        assert version.shape
        if version.materialized in (None, PARTITION) or version.date_column:
            return None
        if version.materialized != HOOK_MADE:
            is_lost = version.archive and not archive.is_readable(self.db, version)
            if is_lost or _holds_a_views_rows(version):
                return None
            return self._whole(version)
        if version.shape.is_frozen:
            return Wanted(version=version, shape=replace(version.shape, kind="view"), **self._rights(version))
        if version.shape.kind in ("view", "materialized view"):
            return self._whole(version)
        return self._stateful(version)

    def grants_today(self, version: Version) -> list[Grant]:
        """Without those that dayclose makes to its own roles."""
        latest = self.latest.get(version.location, version)
        assert latest.shape
        if not (latest.official and latest.location in self.live):
            return latest.shape.grants
        return [
            each
            for each in self.live[latest.location].grants
            if each.role not in self.duties or each in latest.shape.grants
        ]

    def _rights(self, version: Version) -> dict[str, Any]:
        today = self.latest.get(version.location, version).shape
        assert today
        return {"grants": self.grants_today(version), "row_security": today.row_security, "policies": today.policies}

    def _is_shown(self, version: Version) -> bool:
        """Whether the live table holds just this version's rows."""
        latest = self.latest.get(version.location)
        if not latest or latest.rows_token != version.rows_token or latest.live not in self.live:
            return False
        return not self.written[version.location].date_column and self.live[latest.live].kind == "table"

    def _whole(self, version: Version) -> Wanted:
        assert version.shape
        wanted = Wanted(version=version, shape=version.shape, **self._rights(version))
        if not version.archive:
            return wanted
        rows = partial(archive.undated_rows, self.db, version, is_current=self._is_shown(version))
        return replace(wanted, rows=rows, rows_token=version.rows_token, row_count=version.row_count)

    def _selected_dates(self, version: Version) -> Wanted:
        """A dated table or view holds what it selected, which is not all that it has published."""
        assert version.shape
        if version.shape.has_only_its_date:
            rows = partial(archive.rows_of, self.db, version)
        else:
            rows = partial(archive.rows_through, self.db, version, version.business_date)
        return Wanted(version=version, shape=version.shape, rows=rows, **self._rights(version))

    def _carried(self, node: Node, version: Version, first: date, last: date) -> Wanted:
        assert version.shape
        if node.date_column and node.date_column not in version.shape.columns:
            raise Refused(
                f"{self.run}: the published rows of {node.name} have no column {node.date_column} to date them by; "
                f"run the date with --select {node.name} --full-refresh"
            )
        if not version.date_column:
            return self._stateful(version)
        written = self.written[version.location]
        columns, renames = self._columns_now(version)
        if written.date_column:
            columns = archive.live_columns(self.db, written)
        alterations = _alterations(version.shape.columns, columns, renames)
        wanted = Wanted(version=version, shape=version.shape, alterations=alterations, **self._rights(version))
        if not node.date_column == version.date_column == written.date_column:
            return replace(wanted, rows=partial(archive.rows_through, self.db, version, last, columns))
        window = archive.between(version.date_column, first, last)
        is_whole = first == date.min and not alterations
        return replace(
            wanted,
            rows=partial(archive.live_rows, self.db, written, window, columns),
            rows_token=dated_token(written.publication, version.business_date) if is_whole else None,
            is_changed_in_place=True,
        )

    def _stateful(self, version: Version) -> Wanted:
        """As under dbt, it goes on from the official table as that is, with whatever was altered by hand."""
        assert version.shape
        columns, renames = self._columns_now(version)
        alterations = _alterations(version.shape.columns, columns, renames)
        wanted = replace(self._whole(version), alterations=alterations, is_changed_in_place=True)
        if self._is_shown(version) and (alterations or not archive.is_open(self.db, version)):
            live = self.latest[version.location].live
            rows = f"select {projection(self.live[live].columns, columns)} from {live.sql}"
            return replace(wanted, rows=lambda: rows, rows_token=None, row_count=None)
        if not alterations:
            return replace(wanted, is_live=self._is_shown(version))
        projected = projection(version.shape.columns, columns, renames)
        return replace(
            wanted,
            rows=lambda: f"select {projected} from ({archive.undated_rows(self.db, version)}) dayclose_version",
            rows_token=None,
        )

    def _columns_now(self, version: Version) -> tuple[dict[str, str], Renames]:
        """A version's columns after what users have renamed, dropped, retyped or added in the live table."""
        assert version.shape
        own, latest = version.shape.columns, self.latest.get(version.location)
        if not latest or not latest.shape or latest.live not in self.live or not latest.shape.has_rows:
            return own, []
        actual = self.live[latest.live].columns
        recorded = dict(latest.shape.live_columns) or latest.shape.columns
        pending = renamed_by_hand(latest.shape, actual)
        renames = [*version.renames, *pending]
        columns = {}
        for name, kind in own.items():
            if name_now := former_name(name, actual, own, renames):
                was = recorded.get(former_name(name_now, recorded, actual, pending) or "")
                columns[name_now] = actual[name_now] if was == kind else kind
            elif name not in recorded:
                columns[name] = kind
        added = {name: kind for name, kind in actual.items() if not former_name(name, recorded, actual, pending)}
        return columns | added, renames


def _holds_a_views_rows(version: Version) -> bool:
    assert version.shape
    return version.shape.is_frozen or (version.shape.kind == "table" and version.materialized in _VIEWS)


def _alterations(have: Mapping[str, str], want: Mapping[str, str], renames: Renames) -> list[str]:
    origins = {name: former_name(name, have, want, renames) for name in want}
    actions = [f"drop column {ident(name)} cascade" for name in have if name not in origins.values()]
    for name, origin in origins.items():
        if origin is None:
            actions.append(f"add column {ident(name)} {want[name]}")
            continue
        if origin != name:
            actions.append(f"rename column {ident(origin)} to {ident(name)}")
        if have[origin] != want[name]:
            actions.append(f"alter column {ident(name)} type {want[name]} using null")
    return actions
