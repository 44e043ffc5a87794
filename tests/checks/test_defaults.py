from datetime import date, timedelta

from benchmarks.gate_year import FAULTS, play_year

MONDAY = date(2026, 3, 2)


def payments(day, rows=400, amount="n", memo="'memo'"):
    return (
        f"select {day:%j}000 + n as payment_id, ({amount}) * {day:1.%j} as amount, {memo} as memo "
        f"from generate_series(1, {rows}) as n"
    )


def close_days(gate, count, **load):
    """Returns the day after them."""
    for offset in range(count):
        day = MONDAY + timedelta(days=offset)
        assert troubles(gate.close(day, payments(day, **load))) == {}
    return MONDAY + timedelta(days=count)


def troubles(results):
    return {name: result.status for name, result in results.items() if result.status != "pass"}


def test_each_fault_trips_its_own_check_and_says_what_it_saw(gate):
    day = close_days(gate, 15)
    yesterday = day - timedelta(days=1)
    for load, name, message in [
        (payments(day, rows=200), "volume", "200 rows; a Tuesday usually has 400, between"),
        (payments(day, amount="n * 1000"), "amounts", "a typical amount is 159,"),
        (payments(day, amount="0"), "zeros", "400 of 400 rows have zero for amount"),
        (payments(day, memo="null::text"), "nulls", "400 of 400 rows have no memo"),
        (f"{payments(day, rows=200)} union all {payments(day, rows=200)}", "duplicates", "200 of 400 rows repeat"),
        (payments(yesterday).replace(f"{yesterday:%j}000", "9000"), "frozen", f"the rows are those of {yesterday}"),
        (payments(day, rows=0), "volume", "0 rows"),
    ]:
        results = gate.run(day, load)
        assert troubles(results) == {f"payments.{name}": "fail"}
        assert message in results[f"payments.{name}"].message


def test_a_young_pipeline_only_records(gate):
    day = close_days(gate, 6)
    results = gate.run(day, payments(day, rows=20, amount="n * 1000", memo="null::text"))
    assert troubles(results) == {}
    assert results["payments.volume"].message == (
        "20 rows; only recorded, as it takes 7 earlier dates to judge, and there are 6"
    )
    assert results["payments.volume"].measured["values"] == {"volume": 20}


def test_a_tiny_table_may_grow_or_gain_a_null(gate):
    day = close_days(gate, 15, rows=2)
    results = gate.run(day, payments(day, rows=5, memo="nullif(n, 1)::text"))
    assert troubles(results) == {}
    assert "only recorded" in results["payments.volume"].message


def test_only_the_published_versions_of_earlier_dates_are_history(gate):
    for offset in range(7):
        day = MONDAY + timedelta(days=offset)
        gate.close(day, payments(day, rows=30))
        gate.close(day, payments(day, rows=400))
        gate.close(day, payments(day, rows=900), publish=False)
        gate.close(day + timedelta(days=14), payments(day, rows=900))
    day = MONDAY + timedelta(days=7)
    gate.close(day, payments(day, rows=900))
    assert gate.run(day, payments(day))["payments.volume"].measured["expected"]["volume"]["usual"] == 400


def test_the_most_specific_setting_wins(gate):
    day = close_days(gate, 8)
    load = payments(day, rows=200, memo="null::text")
    for setting, expected in [
        ("block", {"payments.volume": "fail", "payments.nulls": "fail"}),
        ("warn", {"payments.volume": "warn", "payments.nulls": "warn"}),
        (
            "{overrides: {payments: warn, payments.volume: block}}",
            {"payments.volume": "fail", "payments.nulls": "warn"},
        ),
        ("{overrides: {payments.nulls.memo: off}}", {"payments.volume": "fail"}),
        ("{severity: off, overrides: {payments.nulls.memo: block}}", {"payments.nulls": "fail"}),
    ]:
        gate.configure(f"default_checks: {setting}")
        gate.validate()
        assert troubles(gate.run(day, load)) == expected
    gate.configure("default_checks: off")
    assert gate.run(day, "select 1 / 0") == {}


def test_every_loadable_type_is_measured_in_one_scan(gate):
    values = {
        **dict.fromkeys(("text", "varchar(3)", "char(1)", "smallint", "integer", "bigint", "boolean"), "1"),
        **{"numeric": "1e400", "numeric(18,2)": "NaN", "real": "-Infinity", "double precision": "-5e-324"},
        **{"date": "2026-01-01", "time": "10:00", "timestamp": "2026-01-01", "timestamptz": "2026-01-01"},
        **{"uuid": "0" * 32, "json": "{}", "jsonb": "{}", "inet": "10.0.0.1"},
    }
    gate.configure(columns={f'{kind} %s "ơ"': kind for kind in values})
    cells = ", ".join(f''''{value}'::{kind} as "{kind} %s ""ơ"""''' for kind, value in values.items())
    gate.db.execute(f"create table payments as select {cells}; select pg_stat_force_next_flush()")
    scans = "select seq_scan from pg_stat_user_tables where relname = 'payments'"
    before = gate.db.execute(scans).fetchone()[0]
    results = gate.close(MONDAY, "select * from payments")
    gate.db.execute("select pg_stat_force_next_flush()")
    assert troubles(results) == {}
    assert len(results["payments.nulls"].measured["values"]) == len(values)
    assert gate.db.execute(scans).fetchone()[0] == before + 1


def test_a_generated_season_has_its_faults_caught_and_its_good_days_passed(gate):
    score = play_year(gate.db, "branch", seed=1, days=100, fault_every=8)
    assert len(score.flagged) <= score.good_days / 100, score.flagged
    assert score.caught == score.planted
    assert all(score.planted[fault] >= 5 for fault in FAULTS)
