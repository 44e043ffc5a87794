"""What a build that dbt has finished must still show, and the checks that it hands to the gate."""

import logging
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from dayclose.errors import ConfigError, PassingFault, Refused
from dayclose.phases.build.preparation import Preparation
from dayclose.phases.common import require_settled_past
from dayclose.plan.build import BuildFacts
from dayclose.plan.graph import Location
from dayclose.plan.reuse import HOOKS
from dayclose.plan.subject import CheckResult
from dayclose.warehouse import dates
from dayclose.warehouse.versions import HOOK_MADE, PARTITION
from dayclose.warehouse.workspace import capture, dated, inventory, sealing
from dayclose.warehouse.workspace.capture import Stamp
from dayclose.warehouse.workspace.guard import Guard
from dayclose.warehouse.workspace.inventory import Built
from dayclose.warehouse.workspace.views import Views

log = logging.getLogger(__name__)

KEEPS_DATES = "keeps_published_dates"


class Findings:
    def __init__(self, prepared: Preparation, guard: Guard, views: Views) -> None:
        self.prepared, self.guard, self.views = prepared, guard, views
        self.db, self.run, self.workspace, self.past = prepared.db, prepared.run, prepared.workspace, prepared.past
        self.nodes = {node.location: node for node in prepared.graph.nodes.values() if node.builds_table}
        self.relations = self._look()

    def _look(self) -> dict[Location, Built]:
        return inventory.relations_in(self.db, self.workspace, without=self.prepared.inputs)

    def facts(self, freshness: list[CheckResult]) -> BuildFacts:
        """Raises Refused for what cannot be published as plain dbt would have it."""
        self._refuse(inventory.refusals(self.db, self.workspace, self.relations))
        frozen = set(self.views.frozen)
        self.views.finish(self.relations)
        sealing.shut_and_log(self.db, self.workspace, self.relations)
        if self.views.frozen != frozen or self.guard.outdated_views:
            self.relations = self._look()
        official = [location for location in self.relations if self._is_official(location)]
        objects = inventory.objects_in(self.db, self.workspace)
        whole = [each for each in self.prepared.inputs if each in self.views.whole_tables]
        self._refuse(sealing.unpublishable_rights(self.db, self.relations, [*official, *whole], objects))
        stamps = capture.stamps_of(self.db, self.workspace, self.relations)
        self._refuse_stored_names(stamps)
        self._hold_dated_models_to_their_dates(stamps)
        self._require_the_same_upstreams()
        self._say_which_partitions_stay_private()
        shared = {*self.relations, *objects.sequences} - self.nodes.keys()
        effects = [*self.guard.effects, *self.prepared.standing_effects]
        reads_the_past = any(
            each.kind == "reads_its_past" or self._holds_state(each.location, shared) for each in effects
        )
        if reads_the_past and self.run.state != "test":
            require_settled_past(self.db, self.prepared.pipeline, self.run.business_date)
        return BuildFacts(
            relations=list(self.relations),
            official=official,
            masking=sorted(self.views.masking),
            dropped=self._dropped(),
            reads_the_past=reads_the_past,
            findings=[
                *freshness,
                *self._removed_dates(),
                *self._dropped_by_hand(),
                *self._late_reads(),
                *self._closed_views(),
            ],
        )

    def _say_which_partitions_stay_private(self) -> None:
        partitions = {name for built in self.relations.values() for name in built.partitions}
        if private := sorted(map(str, partitions - inventory.partition_views(self.relations).keys())):
            log.info("%s: the rows of %s are published only in their partitioned table", self.run, ", ".join(private))

    def _holds_state(self, location: Location, shared: set[Location]) -> bool:
        return location in shared and (location not in self.relations or self.relations[location].shape.has_rows)

    def _refuse(self, faults: list[str]) -> None:
        if faults:
            raise Refused(f"{self.run}: " + "\n".join(faults))

    def _is_official(self, location: Location) -> bool:
        if self.relations[location].relation.shape.kind == "view":
            return location in self.views.live or location in self.views.frozen
        if node := self.nodes.get(location):
            return node.published
        version = self.past.through.get(location)
        return (
            version.official if version and version.materialized != HOOK_MADE else self.views.publishes_hook_relations
        )

    def _dropped(self) -> list[Location]:
        left = {*self.relations, *inventory.partition_views(self.relations)}
        return [
            location
            for location, version in self.past.through.items()
            if location not in left and not version.date_column
            if location in self.nodes
            or location in self.prepared.target.relations
            or version.materialized in (HOOK_MADE, PARTITION)
        ]

    def _refuse_stored_names(self, stamps: Mapping[Location, Stamp]) -> None:
        suspects = self.guard.may_store_names
        written = {each.location for each in self.guard.effects if each.kind == "writes" and each.node in suspects}
        for location, built in self.relations.items():
            stamp, node = stamps.get(location), self.nodes.get(location)
            is_suspect = location in written or (node and node.id in suspects) or (built.is_frozen and not stamp)
            # A trigger or a function that a hook has made can be at work in any node.
            is_suspect = is_suspect or (HOOKS in suspects and self.guard.has_functions)
            captured = stamp.changes if stamp else None
            if not is_suspect or not built.shape.has_rows or (stamp and not captured):
                continue
            if sealing.stores_a_workspace_name(self.db, self.workspace, built, captured):
                raise Refused(
                    f"{self.run}: {location} stores a name that PostgreSQL looked up, as with ::regclass, and that is "
                    "the workspace's; write the name as text, as in '{{ this }}'"
                )

    def _hold_dated_models_to_their_dates(self, stamps: Mapping[Location, Stamp]) -> None:
        prepared = self.prepared
        for location, node in self.nodes.items():
            built = self.relations.get(location)
            if not node.date_column or not built or (node.id in prepared.plan.kept and not node.carries_state):
                continue
            if (found := built.shape.columns.get(node.date_column, "missing")) != "date":
                raise ConfigError(
                    f"{self.run}: the date_column {node.date_column} of {node.name} must be a date, and is {found}"
                )
            if not built.shape.has_rows:
                continue
            owns_past, start = node.id in prepared.plan.owns_past, prepared.start_of(node.id)
            if days := dated.other_dates_changed(
                self.past, node, built, stamps.get(location), start, owns_past=owns_past
            ):
                listed = ", ".join(str(each or "no date") for each in days[:5]) + (", …" if days[5:] else "")
                raise Refused(
                    f"{self.run}: {node.name} owns only its own date, and changed rows of {listed}. Filter it by "
                    f"var('business_date'), restate those dates, or run with --select {node.name} --full-refresh"
                )

    def _require_the_same_upstreams(self) -> None:
        for upstream, publication in self.prepared.upstream_publications.items():
            if dates.last_change_before(self.db, upstream) != publication:
                raise PassingFault(f"{self.run}: {upstream} published while its tables were being read")

    def _removed_dates(self) -> list[CheckResult]:
        removed, day = {}, self.run.business_date
        for location, node in self.nodes.items():
            written, built = self.past.written.get(location), self.relations.get(location)
            replaces_all = node.id in self.prepared.plan.owns_past if node.date_column else self.prepared.is_latest
            if not (replaces_all and built and written and written.date_column and written.live in self.past.live):
                continue
            # Until the model has published a date as a dated one, its earlier dates' versions are elsewhere.
            if location not in self.past.before or not self.past.before[location].date_column:
                continue
            if counts := dated.dates_removed(self.db, written, built.query, built.shape.columns, day):
                removed[location] = counts
        if not removed:
            return []
        lines = [f"{location} would lose {dated.describe_dates(counts)}" for location, counts in removed.items()]
        confirm = (
            f"dayclose waive {self.prepared.pipeline.shown_path} --date {day} --check {KEEPS_DATES} --reason REASON"
        )
        message = f"{'; '.join(lines)}. To remove those dates, confirm with: {confirm}"
        measured = {
            str(location): {str(each): rows for each, rows in counts.items()} for location, counts in removed.items()
        }
        return [CheckResult(name=KEEPS_DATES, status="fail", message=message, measured={"removed": measured})]

    def _dropped_by_hand(self) -> list[CheckResult]:
        """Under dbt, dropping a table starts it anew. It may as well have been an accident, so someone must choose."""
        if not self.prepared.is_latest or self.prepared.options.full_refresh:
            return []
        gone = {
            location: node.name
            for location, node in self.nodes.items()
            if node.carries_state and node.published and (version := self.past.written.get(location))
            if version.official and version.shape and version.shape.has_rows and location not in self.past.live
        }
        if not gone:
            return []
        tables = sorted(map(str, gone))
        message = (
            f"{', '.join(tables)}: dropped by hand. To start anew, close the date with --full-refresh, or rebuild the "
            f"last published date with --select {' '.join(sorted(gone.values()))} --full-refresh. "
            "To bring the rows back, waive this check"
        )
        return [CheckResult(name="official_tables_exist", status="fail", message=message, measured={"tables": tables})]

    def _late_reads(self) -> list[CheckResult]:
        late = datetime.now(UTC) - self.prepared.pipeline.calendar.starts_at(self.run.business_date)
        if not self.guard.outside_read or late < timedelta(days=1):
            return []
        tables = sorted(map(str, self.guard.outside_read))
        message = f"{', '.join(tables)}: read {late.days} days after the close was due, with the rows of that later day"
        measured = {"tables": tables, "days_late": late.days}
        return [CheckResult(name="outside_tables_read_on_time", status="warn", message=message, measured=measured)]

    def _closed_views(self) -> list[CheckResult]:
        if not self.views.closed:
            return []
        message = (
            f"{', '.join(map(str, sorted(self.views.closed)))}: closed to readers, and empty. Its rows depend on "
            "who reads them, and it stays a table while it reads unpublished relations or others' views depend on it"
        )
        return [CheckResult(name="masking_views_are_views", status="warn", message=message, measured={})]
