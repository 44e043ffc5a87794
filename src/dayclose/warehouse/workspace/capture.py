"""Knows which version each table of a workspace started from, and what has changed in it since."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dayclose.warehouse.changes import COUNT
from dayclose.warehouse.database import Database, execute_all, ident, literal
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.shapes import Location
from dayclose.warehouse.workspace.inventory import Built

_TRANSITIONS = {
    "insert": "new table as new_rows",
    "update": "old table as old_rows new table as new_rows",
    "delete": "old table as old_rows",
}


@dataclass(frozen=True)
class Stamp:
    rows_token: str
    changes: str | None
    """What has changed since, if anything has."""

    def reversed_changes(self, columns: Iterable[str]) -> list[str]:
        values = ", ".join([*map(ident, columns), f"-{COUNT} as {COUNT}"])
        return [f"select {values} from ({self.changes}) captured"] if self.changes else []


def stamps_of(db: Database, workspace: Workspace, relations: Mapping[Location, Built]) -> dict[Location, Stamp]:
    """Of the tables whose changes are all known. After TRUNCATE or ALTER, or a change of trigger, they are not."""
    log = workspace.helper("changes").sql
    rows = db.execute(
        f"""select relation, signature, rows_token, is_blind is not null, is_blind from {workspace.helper("stamps").sql}
        left join (select relation, bool_or(count = 0) as is_blind from {log} group by 1) logged using (relation)"""
    )
    stored = {relation: rest for relation, *rest in rows}
    stamps = {}
    for location, built in relations.items():
        signature, rows_token, has_changed, is_blind = stored.get(built.rows_oid, [None] * 4)
        if signature == built.signature and not is_blind:
            values = ", ".join([*(f"(whole).{ident(name)}" for name in built.shape.columns), f"count as {COUNT}"])
            changes = f"""select {values} from (
                select line::{built.rows.sql} as whole, count from {log} where relation = {built.rows_oid} offset 0
            ) lines"""
            stamps[location] = Stamp(rows_token, changes if has_changed else None)
    return stamps


def is_watched(built: Built) -> bool:
    partitions = [built.relation, *built.partitions.values()]
    return bool(built.relation.own_triggers) and all(each.own_triggers for each in partitions)


def watch(workspace: Workspace, built: Built) -> list[str]:
    """The statements that put capture triggers on a table."""
    function = workspace.helper("capture").sql
    triggers = {
        (built.place, f"dayclose_capture_{event}"): f"after {event} on {built.place.sql} referencing {tables} "
        f"execute function {function}()"
        for event, tables in _TRANSITIONS.items()
    }
    for place in map(workspace.place, built.partitions):
        triggers[place, "dayclose_capture"] = (
            f"after insert or update or delete on {place.sql} execute function {function}('{built.rows_oid}')"
        )
    return [
        f"create or replace trigger {name} {definition}; alter table {place.sql} enable always trigger {name}"
        for (place, name), definition in triggers.items()
    ]


def stamp(db: Database, workspace: Workspace, tokens: Iterable[tuple[Built, str]], keep: Iterable[Built] = ()) -> None:
    """Records that each table holds exactly the rows of a version, and forgets the others but those to `keep`."""
    stamps, log = workspace.helper("stamps").sql, workspace.helper("changes").sql
    kept = literal([each.rows_oid for each in keep])
    values = ", ".join(
        f"({built.rows_oid}, '{built.signature}', {literal(token)}, {is_watched(built)})" for built, token in tokens
    )
    forget = [f"truncate {stamps}, {log}"]
    if kept != literal([]):
        forget = [f"delete from {table} where relation <> all({kept}::oid[])" for table in (stamps, log)]
    execute_all(db, [*forget, f"insert into {stamps} values {values}"] if values else forget)


def forget_unwatched(db: Database, workspace: Workspace, oid: int) -> None:
    """For a table that is being written to."""
    db.execute(f"delete from {workspace.helper('stamps').sql} where relation = %s and not watched", [oid])
