"""Decides what a build attempt runs, and what stands from an earlier attempt or from the date's publication."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from dayclose.plan.build import SOUND, Plan
from dayclose.plan.graph import Location
from dayclose.plan.reuse import Effect
from dayclose.warehouse import attempts, dates, versions
from dayclose.warehouse.attempts import NodeResult
from dayclose.warehouse.database import Database
from dayclose.warehouse.runs import Load, Run
from dayclose.warehouse.workspace.published import PublishedState


@dataclass(frozen=True, kw_only=True)
class Earlier:
    """An earlier build of the date, and how things have changed since."""

    results: Mapping[str, NodeResult] = field(default_factory=dict)
    """Those that can stand."""
    effects: Collection[Effect] = ()
    changed: Collection[str] = ()
    """The nodes whose code or inputs are not those of that build."""
    reset: Collection[Location] = ()
    """The relations and sequences that did not start as they do now."""
    fingerprints: Mapping[str, str] = field(default_factory=dict)


def earlier_attempt(db: Database, attempt: int, plan: Plan) -> Earlier:
    """For a retry. What a failed node did to a shared table or sequence is unknown, so all of those start again."""
    results, effects = _sound_results(db, attempt, plan), attempts.effects_of(db, attempt)
    unfinished = {key for key, node in plan.graph.nodes.items() if node.is_run and key not in results}
    written = {effect.location for effect in effects if effect.kind == "writes"}
    return Earlier(results=results, effects=effects, changed=unfinished, reset=written)


def published_build(
    past: PublishedState, run: Run, plan: Plan, loads: Mapping[str, Load], windows: Mapping[str, float], release: str
) -> Earlier:
    """The build behind the date's publication."""
    db = past.db
    current = next(reversed(dates.publications_of(db, run.pipeline, run.business_date)), None)
    verdict = attempts.verdict_of(db, current.gate) if current else None
    build = attempts.build_of(db, verdict.build) if verdict else None
    if not current or not build or not build.plan:
        return Earlier()
    old = build.plan
    fingerprints = old.fingerprints
    if not fingerprints and build.release == release and old.vars == plan.to_json()["vars"]:
        fingerprints = plan.fingerprints
    moved = _changed_state(past, run, old, plan)
    changed = set(plan.refreshed)
    for node in plan.graph.nodes.values():
        if node.load:
            history_moved = windows[node.id] and node.location in moved
            is_changed = bool(loads[node.load].table_name or history_moved)
        elif node.kind == "source":
            is_changed = plan.followed.get(str(node.location)) != old.followed.get(str(node.location))
        else:
            reads_its_past = windows.get(node.id, 0) if node.date_column else node.carries_state or node.reads_itself
            is_changed = node.builds_table and bool(reads_its_past) and node.location in moved
        if is_changed:
            changed.add(node.id)
    effects = attempts.effects_of(db, build.attempt)
    changed |= {each.node for each in effects if each.kind == "reads_its_past" and each.location in moved}
    # A waiver was for that run alone.
    doubtful = ("waived", "warn") if plan.options.warn_error else ("waived",)
    results = {
        key: each for key, each in _sound_results(db, build.attempt, plan).items() if each.status not in doubtful
    }
    built = {node.location for node in plan.graph.nodes.values() if node.builds_table}
    return Earlier(
        results=results,
        effects=effects,
        changed=changed & plan.graph.nodes.keys(),
        reset=(moved - built)
        | {each.location for each in effects if each.node not in plan.graph.nodes and each.kind == "writes"},
        fingerprints=fingerprints,
    )


def _changed_state(past: PublishedState, run: Run, old: Plan, plan: Plan) -> set[Location]:
    """What the dates before have changed of the state that the date starts from, since it was built."""
    if old.past == plan.past:
        return set()
    db, day, then = past.db, run.business_date, old.past or 0

    def state(before: Mapping[Location, versions.Version], as_of: int) -> dict[Location, object]:
        tokens = {location: each.rows_token for location, each in before.items() if each.archive}
        parent = dates.publication_before(db, run.pipeline, day, as_of=as_of)
        sequences = versions.objects_of(db, parent.id if parent else None).sequences
        return {**tokens, **versions.last_changes(db, run.pipeline, before=day, as_of=as_of), **sequences}

    was = state(versions.latest_versions(db, run.pipeline, before=day, as_of=then), then)
    now = state(past.before, plan.past or 0)
    return {location for location in was.keys() | now.keys() if was.get(location) != now.get(location)}


def _sound_results(db: Database, attempt: int, plan: Plan) -> dict[str, NodeResult]:
    results = attempts.results_of(db, attempt).items()
    return {
        key: replace(each, reused=True) for key, each in results if each.status in SOUND and key in plan.graph.nodes
    }
