from datetime import date

import psycopg
import pytest

from dayclose.errors import ConfigError


def reconcile(gate, actual, expected, **options):
    return gate.check(reconcile={"actual": actual, "expected": expected, **options})


def test_reconcile_is_exact_at_the_edge_of_its_tolerance(gate):
    huge = "1" + "0" * 40
    for actual, expected, tolerance, status in [
        ("0.1 + 0.2", "0.3", 0, "pass"),
        (f"{huge}.01", huge, 0, "fail"),
        ("10001", "10000", "0.01%", "pass"),
        ("10001.000001", "10000", "0.01%", "fail"),
        ("-9999", "-10000", "0.01%", "pass"),
        ("100.05", "100", 0.05, "pass"),
        ("99.94", "100", 0.05, "fail"),
        ("1.00001", "1", 0.00001, "pass"),
        ("1234567::real", "1234570", 0, "fail"),
        ("0", "0", "1%", "pass"),
        ("0.01", "0", "1%", "fail"),
    ]:
        result = reconcile(gate, f"select {actual};", f"select {expected} -- the ledger", tolerance=tolerance)
        assert result.status == status, (actual, expected, result)


def test_reconcile_records_both_sides(gate):
    result = reconcile(gate, "select 99.50", "select 100.00", tolerance="0.1%")
    assert result.message == "actual is 99.50, expected is 100.00 (tolerance 0.1%)"
    assert (result.measured["actual"], result.measured["expected"]) == ("99.50", "100.00")
    assert result.measured["worst"][0]["difference"] == "-0.50"


def test_reconcile_fails_on_null_nan_infinity_no_rows_and_many_rows(gate):
    for side in ("null::numeric", "'NaN'::numeric", "'Infinity'::float8", "1 where false", "1 union all select 1"):
        for actual, expected in ((side, side), (side, "1"), ("1", side)):
            result = reconcile(gate, f"select {actual}", f"select {expected}", tolerance="200%")
            assert result.status == "fail", result


def test_reconcile_per_key_sees_differences_that_cancel_out(gate):
    result = reconcile(
        gate,
        "select * from (values ('HN', 'VND', 11), ('SG', 'VND', 19), (null, 'USD', 5)) t(branch, currency, total)",
        "select * from (values (10, 'VND', 'HN'), (20, 'VND', 'SG'), (5, 'USD', null)) t(total, currency, branch)",
        by=["branch", "currency"],
    )
    assert result.status == "fail"
    assert result.message.startswith("2 of 3 keys differ: for branch HN, currency VND, actual is 11, expected is 10")
    assert result.measured["actual"] == result.measured["expected"] == "35"


def test_reconcile_per_key_fails_on_a_missing_or_repeated_key(gate):
    two = "select n as k, 0 as total from generate_series(1, 2) n"
    assert reconcile(gate, two, two, by=["k"]).message == "2 keys agree within 0"
    assert "for k 2, actual has no rows" in reconcile(gate, f"{two} limit 1", two, by=["k"]).message
    assert "for k 2, actual is 0, expected has no rows" in reconcile(gate, two, f"{two} limit 1", by=["k"]).message
    assert "actual has 2 rows" in reconcile(gate, f"{two} union all {two}", two, by=["k"]).message
    assert reconcile(gate, f"{two} limit 0", f"{two} limit 0", by=["k"]).status == "fail"


def test_reconcile_names_a_query_of_the_wrong_shape(gate):
    result = reconcile(gate, "select 1 as a", "select 'x' as label, 1 as a")
    assert result.status == "error"
    assert "`expected` should return one number, but returns label (text), a (int4)" in result.message
    assert "should return branch and one number" in reconcile(gate, "select 1", "select 1", by=["branch"]).message


def test_a_database_error_shows_its_value_in_the_log_only(gate, caplog):
    gate.db.execute("""
        create table mart as select '111-11-1111' as ssn;
        create function fails(ssn text) returns int language plpgsql
            as $$ begin raise modifying_sql_data_not_permitted using message = ssn; end $$
    """)
    cast = gate.check(no_rows="select from mart where ssn::int > 0")
    assert (cast.status, cast.message) == ("error", "it could not run: invalid input syntax for type integer")
    assert "111-11-1111" in caplog.text
    raised = gate.check(no_rows="select from mart where fails(ssn) > 0")
    assert raised.status == "error" and "111" not in str(raised)


def test_no_rows_counts_and_keeps_the_rows_out_of_the_ledger(gate):
    gate.db.execute("create table mart as select date '2026-01-15' as day, 'Lê 100%' as name")
    query = """select name from {{ ref('shop', 'mart', v=2) }} where day = '{{ var("business_date") }}' and name like"""
    found = gate.check(no_rows=f"{query} '%100%'")
    assert (found.status, found.measured["rows"]) == ("fail", 1)
    assert "Lê" not in str(found)
    assert gate.db.execute(found.measured["sql"]).fetchall() == [("Lê 100%",)]
    assert gate.check(no_rows=f"{query} '{{{{ var('prefix', 'x') }}}}%'").status == "pass"


def test_every_check_runs_and_an_error_blocks_even_where_a_failure_warns(gate):
    gate.configure("""
gate:
  - {name: broken, severity: warn, no_rows: select where 1 / 0 = 1}
  - {name: unknown, no_rows: "select from {{ ref('gone') }}"}
  - {name: blocks, no_rows: select 1}
  - {name: warns, severity: warn, no_rows: select 1}
  - {name: holds, no_rows: select where false}
""")
    statuses = {name: result.status for name, result in gate.run().items()}
    assert statuses == {"broken": "error", "unknown": "error", "blocks": "fail", "warns": "warn", "holds": "pass"}


def test_a_check_cannot_change_what_it_checks(gate):
    gate.db.execute("""
        create table mart as select 1 as n;
        create function empty_it() returns setof int language sql as 'delete from mart returning n'
    """)
    for query in ("select from empty_it()", "select 1) as t; commit; delete from mart; select count(*) from (select 1"):
        assert gate.check(no_rows=query).status == "error"
    assert gate.db.execute("select n from mart").fetchall() == [(1,)]


def test_a_lost_warehouse_is_no_verdict_on_the_data(gate):
    with pytest.raises(psycopg.OperationalError):
        gate.check(no_rows="select 1 where pg_terminate_backend(pg_backend_pid())")


def test_freshness_goes_by_the_business_date_in_the_pipelines_zone(gate):
    gate.db.execute("create table mart as select date '2026-01-15' as day, timestamptz '2026-01-14 17:30Z' as seen")
    check = "gate: [{{name: it, freshness: {{of: \"ref('mart')\", column: seen{}}}}}]\n"
    gate.configure(check.format(""))
    assert gate.run()["it"].status == "fail"
    gate.configure(check.format(", max_age: 7h"))
    assert gate.run()["it"].status == "pass"
    gate.configure(check.format("") + "schedule: {cron: '@daily', timezone: Asia/Ho_Chi_Minh}")
    assert gate.run()["it"].measured["newest"] == "2026-01-15T00:30:00"
    assert gate.run()["it"].status == "pass"
    assert "nothing was compared" in gate.run(date(2026, 1, 16))["it"].message


def test_measuring_nothing_fails(gate):
    gate.db.execute("create table mart as select date '2026-01-14' as day, 5 as amount")
    for check in (
        {"volume": {"of": "ref('mart')"}},
        {"null_rate": {"of": "ref('mart')", "column": "amount"}},
        {"distribution": {"of": "ref('mart')", "measure": "sum(amount)"}},
        {"freshness": {"of": "ref('mart')", "column": "day"}},
    ):
        assert gate.check(**check).status == "fail"
    assert gate.check(distribution={"of": "ref('mart')", "measure": "amount"}).status == "error"


def test_a_declared_tolerance_replaces_the_learned_range(gate):
    gate.db.execute("""
        create table mart as
        select date '2026-01-01' + d as day, 10 as amount, 'x' as memo
        from generate_series(0, 9) d, generate_series(1, 100)
    """)
    checks = """
gate:
  - {name: learned, volume: {of: "ref('mart')"}}
  - {name: counted, volume: {of: "{{ ref('mart') }}", tolerance: 2%}}
  - {name: filled, null_rate: {of: "ref('mart')", column: memo, tolerance: 1%}}
  - {name: summed, distribution: {of: "ref('mart')", measure: sum(amount), where: amount > 0, tolerance: 20}}
"""
    gate.configure(checks)
    for day in range(1, 10):
        assert {result.status for result in gate.close(date(2026, 1, day)).values()} == {"pass"}

    def failing_after(change, rows):
        gate.db.execute(
            f"{change} where ctid in (select ctid from mart where day = '2026-01-10' and memo = 'x' {rows})"
        )
        return {name for name, result in gate.run(date(2026, 1, 10)).items() if result.status == "fail"}

    assert failing_after("delete from mart", "limit 2") == set()
    assert failing_after("delete from mart", "limit 1") == {"counted", "summed"}
    assert failing_after("update mart set memo = null", "limit 2") == {"counted", "summed", "filled"}

    gate.configure(checks.replace("sum(amount)", "avg(amount)"))
    assert "there are 0" in gate.run(date(2026, 1, 10))["summed"].message


def test_validation_names_every_mistake_without_a_warehouse(gate):
    gate.configure("""
gate:
  - {name: typo, no_rows: "select from {{ ref('mrat') }}"}
  - {name: typo, no_rows: "select from {{ source('raw', 'fx') }}"}
  - {name: no_var, no_rows: "select {{ var('limit') }}"}
  - {name: unclosed, no_rows: "select {{ 1"}
  - {name: no_macros, no_rows: "select {{ env_var('HOME') }}"}
  - {name: no_python, no_rows: "select {{ ref.__self__ }}"}
  - {name: no_load, volume: {of: payment}}
  - {name: no_column, null_rate: {of: payments, column: meme}}
  - {name: all_dates, volume: {of: "source('raw', 'payments')"}}
default_checks: {overrides: {payments.null: off}}
""")
    gate.db.close()
    with pytest.raises(ConfigError) as raised:
        gate.validate()
    causes = [
        "gate[0] (typo): the close builds no table called mrat; did you mean mart?",
        "two checks are called typo",
        "no source called raw.fx",
        "no var called limit",
        "gate[3] (unclosed): its Jinja cannot be rendered",
        "'env_var' is undefined",
        "is unsafe",
        "did you mean payments?",
        "has no column meme",
        "write `of: payments`",
        "no default check called payments.null; did you mean payments.nulls?",
    ]
    for line, cause in zip(str(raised.value).splitlines(), causes, strict=True):
        assert "pipeline.yaml" in line and cause in line


def test_a_malformed_check_is_refused_with_its_key(gate):
    for text, cause in [
        ("gate: [{name: it}]", "needs exactly one of reconcile"),
        ("gate: [{name: it, no_rows: a, volume: {of: b}}]", "needs exactly one of reconcile"),
        ("gate: [{name: it, reconcile: {actual: a, expected: b, tolerance: -1%}}]", "tolerance: '-1%' is not a"),
        ("gate: [{name: it, reconcile: {actual: a, expected: b, tolerance: .nan}}]", "is not a tolerance"),
        ("default_checks: sometimes", "default_checks.severity"),
    ]:
        with pytest.raises(ConfigError, match=cause):
            gate.configure(text)
