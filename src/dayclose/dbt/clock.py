"""The time with which a snapshot of loaded sources stamps its rows."""

from datetime import datetime
from typing import Any

from dayclose.dbt import internals


def snapshot_time(snapshot: Any, end_of_date: datetime) -> str:
    """SQL for the end of the business date, or for a moment after the last time that the snapshot holds.

    Like dbt's own now(), it is in the session's time zone.
    """
    clock = f"'{end_of_date.isoformat()}'::timestamptz::timestamp"
    table = snapshot.relation_name.replace("'", "''")
    if internals.execute(f"select to_regclass('{table}') is not null")[0][0]:
        names = snapshot.config.snapshot_table_column_names
        valid_from, valid_to = (_column(names, name) for name in ("dbt_valid_from", "dbt_valid_to"))
        current = snapshot.config.dbt_valid_to_current or "null"
        held = f"greatest(max({valid_from}), max({valid_to}) filter (where {valid_to} is distinct from ({current})))"
        clock = (
            f"(select greatest({clock}, {held}::timestamp + interval '1 microsecond') from {snapshot.relation_name})"
        )
    text = internals.execute(f"""select to_char({clock}, '"at "YYYY-MM-DD HH24:MI:SS.US')""")[0][0]
    return f"'{text.removeprefix('at ')}'::timestamp without time zone"


def _column(names: Any, name: str) -> str:
    return names.get(name) or name
