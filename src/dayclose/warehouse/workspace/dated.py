"""Holds a dated model to its own date, and finds the published dates that a build would remove."""

from datetime import date, timedelta

from dayclose.plan.graph import Node
from dayclose.warehouse import archive, changes
from dayclose.warehouse.database import Database, column, ident, literal
from dayclose.warehouse.versions import Version
from dayclose.warehouse.workspace.capture import Stamp
from dayclose.warehouse.workspace.inventory import Built
from dayclose.warehouse.workspace.published import PublishedState

_DAY = timedelta(days=1)


def other_dates_changed(
    past: PublishedState, node: Node, built: Built, stamp: Stamp | None, start: date, *, owns_past: bool
) -> list[date | None]:
    """The dates, other than its own, whose rows a dated model has changed."""
    assert node.date_column
    db, columns = past.db, built.shape.columns
    dated, today = ident(node.date_column), literal(past.day.isoformat())
    is_other = f"({dated} is null or {dated} {'>' if owns_past else '<>'} {today})"
    if stamp and not owns_past:
        sides = [f"select * from ({stamp.changes}) captured where {is_other}"] if stamp.changes else []
    else:
        sides = [changes.counted(f"{built.query} where {is_other}", columns, 1)]
        if not owns_past:
            touched = f"{dated} = any(array(select distinct {dated} from {built.rows.sql}))"
            carried = archive.between(node.date_column, start, past.day) if node.carries_state else "false"
            earlier = _earlier_rows(past, node, columns)
            sides.append(
                changes.counted(f"select * from ({earlier}) earlier where {touched} or {carried}", columns, -1)
            )
    if not sides:
        return []
    return column(db, f"select distinct {dated} from ({changes.net(sides, columns)}) differing order by 1")


def _earlier_rows(past: PublishedState, node: Node, columns: dict[str, str]) -> str:
    assert node.date_column
    written, last = past.written[node.location], past.day - _DAY
    if written.date_column == node.date_column:
        return archive.live_rows(past.db, written, archive.between(node.date_column, date.min, last), columns)
    return archive.rows_through(past.db, past.before[node.location], last, columns)


def dates_removed(db: Database, written: Version, rows: str, columns: dict[str, str], day: date) -> dict[date, int]:
    """The earlier dates that a dated table shows and `rows` lacks, each with its number of rows."""
    assert written.date_column
    dated = ident(written.date_column)
    is_kept = f"{dated} = any(array(select distinct {dated}::date from ({rows}) built where {dated} is not null))"
    return dict(
        db.execute(
            f"""select {dated}, count(*) from {written.live.sql}
            where {dated} < {literal(day.isoformat())} and not {is_kept if written.date_column in columns else "false"}
            group by 1 order by 1"""
        ).fetchall()
    )


def describe_dates(counts: dict[date, int], most: int = 12) -> str:
    listed = [f"{day} ({count:,} row{'s' * (count != 1)})" for day, count in counts.items()]
    if len(listed) <= most:
        return ", ".join(listed)
    rest = list(counts.items())[most:]
    more = f"{len(rest)} more through {rest[-1][0]} ({sum(count for _, count in rest):,} rows)"
    return f"{', '.join(listed[:most])} and {more}"
