"""Snapshots of loaded sources and microbatch models see the end of the business date."""

from datetime import datetime, timedelta

from tests.support.project import FRI, MON, THU, TUE, Folder, rows, values

WEEKDAYS_IN_LOS_ANGELES = {"cron": "0 1 * * 2-6", "timezone": "America/Los_Angeles"}


def pipeline(path, files):
    source = {"file": {"path": "inbox/{date}.csv"}, "columns": {"id": "text", "at": "timestamptz"}}
    declared = "sources: [{name: raw, schema: raw_shop, tables: [{name: events, config: {event_time: at}}]}]"
    spec = {"sources": {"events": source}, "schedule": WEEKDAYS_IN_LOS_ANGELES, "default_checks": False}
    return Folder(path, {"models/sources.yml": declared, **files}, **spec)


def close(folder, day, *events):
    (folder.path / "inbox").mkdir(exist_ok=True)
    (folder.path / f"inbox/{day}.csv").write_text("\n".join(["id,at", *map(",".join, events), ""]))
    folder.run(day)


def test_batches_cover_evenings_and_the_weekend(tmp_path, warehouse):
    model = """
        {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='at', batch_size='day',
            begin='2026-01-15', unique_key='id') }} select id, at from {{ source('raw', 'events') }}
    """
    folder = pipeline(tmp_path, {"models/events.sql": model})
    close(folder, THU, ("thursday", f"{THU} 23:00-08"))
    close(folder, FRI, ("friday", f"{FRI} 23:00-08"))
    close(folder, FRI + timedelta(days=3), ("saturday", "2026-01-17 09:00-08"), ("monday", "2026-01-19 23:00-08"))

    assert values(warehouse, "select id from shop.events order by at") == ["thursday", "friday", "saturday", "monday"]


def test_a_snapshots_times_follow_the_business_date_and_never_go_back(tmp_path, warehouse):
    snapshot = """
        {% snapshot NAME %}{{ config(unique_key='id', hard_deletes='invalidate', STRATEGY) }}
        select id, at::timestamp from {{ source('raw', 'events') }} where business_date = '{{ var("business_date") }}'
        {% endsnapshot %}
    """
    strategies = {"checked": "strategy='check', check_cols='all'", "timed": "strategy='timestamp', updated_at='at'"}
    files = {
        f"snapshots/{name}.sql": snapshot.replace("NAME", name).replace("STRATEGY", each)
        for name, each in strategies.items()
    }
    folder = pipeline(tmp_path, files)
    close(folder, MON, ("a", "2030-01-01 00:00Z"))
    close(folder, TUE, ("b", f"{TUE} 00:00Z"))
    folder("restate", "--from", MON, "--select", "checked timed", "--reason", "again")

    monday, tuesday = (datetime(2026, 1, day, 7, 59, 59, 999999) for day in (13, 14))
    query = "select id, dbt_valid_from, dbt_valid_to from shop.{} order by 1"
    assert rows(warehouse, query.format("checked")) == [("a", monday, tuesday), ("b", tuesday, None)]
    assert rows(warehouse, query.format("timed"))[0] == ("a", datetime(2030, 1, 1), datetime(2030, 1, 1, microsecond=1))
