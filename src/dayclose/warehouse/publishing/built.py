"""Reads what a build has left in its workspace and its loads, as relations to publish."""

from dataclasses import replace
from datetime import date, timedelta

from dayclose.errors import Refused
from dayclose.plan.build import BuildFacts, Plan
from dayclose.plan.graph import Node
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import archive, runs, versions
from dayclose.warehouse.catalog.relations import describe
from dayclose.warehouse.database import Database, ident, idents, literal, scalar
from dayclose.warehouse.loads import DATE_COLUMN
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.publishing.context import BuiltRights, RelationToPublish
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Grant, Location, Shape
from dayclose.warehouse.versions import HOOK_MADE, PARTITION, Version
from dayclose.warehouse.workspace import capture, inventory, seeding
from dayclose.warehouse.workspace.inventory import Built
from dayclose.warehouse.workspace.published import dated_token


class BuiltRelations:
    def __init__(
        self, db: Database, pipeline: Pipeline, run: Run, workspace: Workspace, plan: Plan, facts: BuildFacts
    ) -> None:
        self.db, self.pipeline, self.run, self.workspace = db, pipeline, run, workspace
        self.plan, self.facts, self.day = plan, facts, run.business_date
        self.nodes = {node.location: node for node in plan.graph.nodes.values() if node.builds_table}
        inputs = [Location(pipeline.raw_schema, source) for source in pipeline.sources]
        self.relations = inventory.relations_in(db, workspace, without=inputs)
        self.objects = inventory.objects_in(db, workspace)
        self.stamps = capture.stamps_of(db, workspace, self.relations)
        if lost := set(facts.relations) - self.relations.keys():
            raise Refused(f"{run}: the workspace has no {', '.join(sorted(map(str, lost)))}; run the date again")

    def to_publish(self) -> list[RelationToPublish]:
        through = versions.latest_versions(self.db, self.pipeline.name, before=self.day + timedelta(days=1))
        earlier = versions.latest_versions(self.db, self.pipeline.name, before=self.day) if self.plan.owns_past else {}
        partitions = inventory.partition_views(self.relations)
        seeds = seeding.seeds_of(self.db, self.workspace)
        revoked = seeding.revoked_relations(self.db, self.workspace, [*self.relations, *partitions])
        items = {}
        for location, built in self.relations.items():
            node, shape = self.nodes.get(location), built.shape
            is_restricted = location in revoked or bool(node and node.sets_grants) or _limits_readers(shape)
            item = RelationToPublish(
                location=location,
                shape=replace(shape, masks=shape.masks or location in self.facts.masking),
                official=location in self.facts.official,
                materialized=node.materialized if node else _made_by(through.get(location)),
                rows=built.query if shape.has_rows else None,
                stamp=self.stamps.get(location),
                rights=BuiltRights(is_restricted, seeds.get(str(built.relation.oid))),
                is_built=bool(node),
            )
            if shape.is_closed:  # revoking is not enough: another's view reads it with its own owner's rights
                item = replace(item, rows=archive.no_rows(shape.columns), stamp=None)
            items[location] = (
                self._dated(item, node, built, earlier.get(location)) if node and node.date_column else item
            )
        for location, (table, shape) in partitions.items():
            whole = items[table]
            assert whole.rights
            if whole.official:
                rights = BuiltRights(whole.rights.is_restricted or location in revoked or _limits_readers(shape))
                items[location] = RelationToPublish(
                    location=location, shape=shape, official=True, materialized=PARTITION, rights=rights, is_built=False
                )
        for location in self.facts.dropped:
            if last := through.get(location):
                gone = Shape(columns={}, kind="dropped")
                items[location] = RelationToPublish(
                    location=location, shape=gone, official=last.official, materialized=last.materialized
                )
        return [*self._loads(seeds), *items.values()]

    def _dated(self, item: RelationToPublish, node: Node, built: Built, earlier: Version | None) -> RelationToPublish:
        assert node.date_column
        if not item.shape.has_rows:
            return item
        others = f"{built.query} where {ident(node.date_column)} <> {literal(self.day.isoformat())}"
        has_only_its_date = not node.carries_state and not scalar(self.db, f"select exists ({others})")
        return replace(
            item,
            shape=replace(item.shape, has_only_its_date=has_only_its_date),
            date_column=node.date_column,
            first_date=self._first_owned(node, earlier),
            is_built=node.id not in self.plan.kept,
        )

    def _first_owned(self, node: Node, earlier: Version | None) -> date:
        if node.id not in self.plan.owns_past:
            return self.day
        # Two first builds may run side by side. The later date then leaves the earlier one its rows.
        if earlier and earlier.date_column and earlier.publication > (self.plan.past or 0):
            return earlier.business_date + timedelta(days=1)
        return date.min

    def _loads(self, seeds: dict[str, set[Grant]]) -> list[RelationToPublish]:
        tables = {
            Location(self.run.load_schema, load.table_name): load.source
            for load in runs.loads_of(self.db, self.run.id).values()
            if load.table_name and load.source in self.plan.loads
        }
        found = describe(self.db, tables)
        if lost := [source for table, source in tables.items() if table not in found]:
            raise Refused(f"{self.run}: the load of {', '.join(lost)} is gone; run the date again")
        raw = {table: Location(self.pipeline.raw_schema, source) for table, source in tables.items()}
        views = describe(self.db, map(self.workspace.place, raw.values()))
        items = []
        for table, location in raw.items():
            columns, view = found[table].shape.columns, views.get(self.workspace.place(location))
            item = RelationToPublish(
                location=location,
                shape=Shape(columns=columns, grants=view.shape.grants if view else []),
                official=True,
                materialized=None,
                rows=f"select {idents(columns)} from {table.sql}",
                rights=BuiltRights(False, seeds.get(str(view.oid))) if view else None,
                date_column=DATE_COLUMN,
                first_date=self.day,
            )
            items.append(item)
        return items

    def stamp(self, published: dict[Location, Version], publication: int) -> None:
        """Notes which version each table now holds, so that the next close can go on in the workspace."""
        tokens = []
        for location, built in self.relations.items():
            version, node = published.get(location), self.nodes.get(location)
            if version and version.archive:
                tokens.append((built, version.rows_token))
            elif version and node and node.id in self.plan.holds_all_dates and version.publication == publication:
                tokens.append((built, dated_token(publication, self.day)))
        capture.stamp(self.db, self.workspace, tokens)


def _limits_readers(shape: Shape) -> bool:
    return shape.row_security or any(grant.column for grant in shape.grants)


def _made_by(version: Version | None) -> str | None:
    return version.materialized if version else HOOK_MADE
