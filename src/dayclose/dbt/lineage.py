"""Reads dbt's manifest into a Graph, with each table where plain dbt would put it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePath
from typing import Any

from dayclose.dbt import internals
from dayclose.dbt.code import Code
from dayclose.errors import ConfigError
from dayclose.plan.graph import Graph, Node
from dayclose.spec.pipeline import Pipeline

_KINDS = ("model", "seed", "snapshot", "function", "source", "test", "unit_test")


def resources(manifest: Any) -> dict[str, Any]:
    every = {**manifest.sources, **manifest.nodes, **manifest.functions, **manifest.unit_tests}
    return {key: each for key, each in every.items() if each.resource_type in _KINDS and each.config.enabled}


def choose(manifest: Any, pipeline: Pipeline, code: Code) -> Graph:
    """The graph of a close: the selection with its ancestors, the seeds, and the tests that can run on those."""
    found = resources(manifest)
    nodes = {key: _node(each, found, code) for key, each in found.items()}
    nodes = _name_uniquely(_in_order(_link_sources(nodes, pipeline), pipeline))
    where = pipeline.folder / "pipeline.yaml"
    selected = select(manifest, nodes, pipeline.dbt.select, pipeline.dbt.exclude, f"{where}: dbt.select")
    excluded = internals.select(manifest, pipeline.dbt.exclude) if pipeline.dbt.exclude else set()
    needed = Graph(nodes).with_ancestors(key for key in selected if not nodes[key].is_test)
    # Some projects find a seed by its name, so one that nothing seems to need is still built, in private.
    built = needed | {key for key, node in nodes.items() if node.kind == "seed" and key not in excluded}
    added = built - selected
    for node in nodes.values():
        sources = {parent for parent in node.parents if nodes[parent].kind == "source" and not nodes[parent].parents}
        wanted = node.id in selected or (added.intersection(node.parents) and node.id not in excluded)
        if node.is_test and wanted and built.issuperset(set(node.parents) - sources):
            built |= {node.id, *sources}
    built -= {key for key, each in manifest.nodes.items() if each.empty}  # dbt passes over these

    published = {key for key in built if nodes[key].is_test or (key in needed and key not in excluded)}
    asked_for = {key for each in manifest.exposures.values() for key in each.depends_on.nodes}
    if pipeline.publish.select:
        among = {key: nodes[key] for key in built}
        asked_for = published = select(manifest, among, pipeline.publish.select, None, f"{where}: publish.select")
    return Graph(
        {
            key: replace(
                node,
                parents=[parent for parent in node.parents if parent in built],
                published=node.builds_table and key in published,
                is_asked_for=node.materialized == "view"
                and (key in asked_for or code.is_granted_at_the_end(found[key])),
                is_only_needed=key in added and not pipeline.publish.select,
            )
            for key, node in nodes.items()
            if key in built
        }
    )


def select(
    manifest: Any, among: Mapping[str, Node], selection: str | None, exclusion: str | None, where: str
) -> set[str]:
    try:
        selected = internals.select(manifest, selection, exclusion).intersection(among)
    except Exception as error:
        raise ConfigError(f"{where}: {error}") from None
    if not selected:
        raise ConfigError(f"{where}: {selection or 'the project'} has nothing that the close builds")
    return selected


def _stored_name(name: str, quoted: bool | None) -> str:
    """The name as PostgreSQL stores it."""
    return (name if quoted else name.lower()).encode()[:63].decode(errors="ignore")


def _node(resource: Any, found: Mapping[str, Any], code: Code) -> Node:
    kind = str(resource.resource_type)
    parents = [] if kind == "source" else sorted({key for key in resource.depends_on_nodes if key in found})
    common: dict[str, Any] = {
        "id": resource.unique_id,
        "kind": kind,
        "parents": parents,
        "folder": PurePath(resource.original_file_path).parent.as_posix(),
    }
    if kind == "source":
        name = f"{resource.source_name}.{resource.name}"
        return Node(
            **common,
            name=name,
            ref_names=[name],
            schema=_stored_name(resource.schema, resource.quoting.schema is not False),
            table=_stored_name(resource.identifier, resource.quoting.identifier is not False),
            as_it_stands=_is_read_as_it_stands(resource),
        )
    if kind == "unit_test":
        return Node(**common, name=resource.name, owner=parents[0] if parents else None)

    materialized = resource.config.materialized
    version = getattr(resource, "version", None)
    names = [f"{resource.name}.v{version}"] if version is not None else []
    if version is None or resource.is_latest_version:
        names.append(resource.name)
    schema = resource.schema if kind != "test" or resource.should_store_failures else None
    leaves_table = schema and kind != "function" and materialized != "ephemeral"
    return Node(
        **common,
        **_meta(resource, materialized),
        name=names[0],
        ref_names=[] if kind == "test" else [*names, *(f"{resource.package_name}.{name}" for name in names)],
        materialized=materialized,
        schema=schema and _stored_name(schema, internals.is_quoted("schema")),
        table=_stored_name(resource.alias, internals.is_quoted("identifier")) if leaves_table else None,
        owner=getattr(resource, "attached_node", None),
        full_refresh=getattr(resource.config, "full_refresh", None),
        is_microbatch=materialized == "incremental" and resource.config.incremental_strategy == "microbatch",
        reads_itself=kind == "model" and materialized == "table" and code.uses_this(resource),
        varies_by_date=materialized == "view" and code.varies_by_date(resource, found),
        sets_grants=any(name.lower() in ("select", "all") for name in getattr(resource.config, "grants", None) or ()),
    )


def _is_read_as_it_stands(source: Any) -> bool:
    meta = {**source.source_meta, **source.meta, **source.config.meta}.get("dayclose") or {}
    if not isinstance(meta, dict) or meta.keys() - {"wait"} or not isinstance(meta.get("wait", True), bool):
        raise ConfigError(f"{source.original_file_path}: {source.name}: meta.dayclose takes wait: false, not {meta!r}")
    return meta.get("wait") is False


def _meta(resource: Any, materialized: str) -> dict[str, Any]:
    meta = {**resource.meta, **resource.config.meta}.get("dayclose") or {}
    if resource.resource_type == "test":
        return {}

    def mistake(cause: str) -> ConfigError:
        return ConfigError(f"{resource.original_file_path}: {resource.name}: meta.dayclose: {cause}")

    if not isinstance(meta, dict) or meta.keys() - {"date_column", "lookback_days"}:
        raise mistake(f"takes date_column and lookback_days, not {meta!r}")
    lookback, date_column = meta.get("lookback_days"), meta.get("date_column")
    if lookback is not None and (type(lookback) is not int or lookback < 0):
        raise mistake(f"lookback_days is a number of days, not {lookback!r}")
    if date_column is not None:
        if not isinstance(date_column, str) or resource.resource_type != "model" or materialized == "ephemeral":
            raise mistake("date_column names a column, and only of a model that leaves a table")
        key = resource.config.unique_key
        if key and not re.search(rf"(?<!\w){re.escape(date_column)}(?!\w)", str(key), re.IGNORECASE):
            raise mistake(f"unique_key must include {date_column}, or one date's rows would replace another's")
    return meta


def _link_sources(nodes: dict[str, Node], pipeline: Pipeline) -> dict[str, Node]:
    """Marks the sources that dayclose loads, and makes those that name a node lead to it."""
    builders = {(node.schema, node.table): node.id for node in nodes.values() if node.builds_table}
    for name in pipeline.sources:
        if builder := builders.get((pipeline.raw_schema, name)):
            raise ConfigError(f"{pipeline.name}: {builder} would overwrite the source {pipeline.raw_schema}.{name}")
    named = {}
    for node in nodes.values():
        if node.kind == "source" and node.schema == pipeline.raw_schema and node.table in pipeline.sources:
            nodes[node.id] = replace(node, load=node.table)
        elif node.kind == "source" and (node.schema, node.table) in builders:
            named[node.id] = builders[node.schema, node.table]
            nodes[node.id] = replace(node, parents=[named[node.id]])
    return {
        key: replace(node, parents=sorted({*node.parents, *(named[each] for each in node.parents if each in named)}))
        for key, node in nodes.items()
    }


def _in_order(nodes: dict[str, Node], pipeline: Pipeline) -> dict[str, Node]:
    try:
        order = list(TopologicalSorter({key: nodes[key].parents for key in sorted(nodes)}).static_order())
    except CycleError as error:
        raise ConfigError(
            f"{pipeline.name}: these depend on each other: {' -> '.join(error.args[1])}; "
            "a model reads its own earlier rows through {{ this }}"
        ) from None
    rank = {key: position for position, key in enumerate(order)}
    for node in nodes.values():
        if node.is_test and node.parents and node.owner not in node.parents:
            nodes[node.id] = replace(node, owner=max(node.parents, key=rank.__getitem__))
    return {key: nodes[key] for key in order}


def _name_uniquely(nodes: dict[str, Node]) -> dict[str, Node]:
    uses = Counter(node.name for node in nodes.values())
    return {key: node if uses[node.name] == 1 else replace(node, name=key) for key, node in nodes.items()}


def foreign_keys(manifest: Any, key: str) -> list[str]:
    """Those of a model's enforced contract, as SQL that can follow ADD."""
    model = manifest.nodes[key]
    if model.resource_type != "model" or not model.contract.enforced:
        return []
    declared = [(each, each.columns) for each in model.constraints]
    declared += [(each, [column.name]) for column in model.columns.values() for each in column.constraints]
    found = []
    for constraint, columns in declared:
        if constraint.type.value == "foreign_key":
            target = constraint.expression
            if constraint.to and constraint.to_columns:
                table = manifest.find_node_from_ref_or_source(constraint.to).relation_name
                target = f"{table} ({', '.join(constraint.to_columns)})"
            found.append(f"foreign key ({', '.join(columns)}) references {target}")
    return found
