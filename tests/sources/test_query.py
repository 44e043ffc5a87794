import psycopg
import pytest

from dayclose.errors import ConfigError, PassingFault, Refused


@pytest.fixture
def query(load, database, monkeypatch):
    monkeypatch.setenv("AIRFLOW_CONN_CORE", database)
    return lambda text, columns, **more: load(columns, connection="core", sql=text, **more)


def test_a_days_slice_of_a_change_table(query, database):
    with psycopg.connect(database, autocommit=True) as db:
        db.execute(
            "create table changes as select * from (values (1, 'I', date '2026-01-14'), (1, 'U', '2026-01-15'), "
            "(2, 'D', '2026-01-15'), (3, 'I', '2026-01-16')) as changes (id, op, day)"
        )
    text = "select op, id, day from changes where day > %(previous_date)s and day <= %(date)s;\n"
    assert query(text, {"id": "int", "op": "char"}) == [("1", "U"), ("2", "D")]


def test_percent_signs_and_comments_stay_as_written(query):
    text = "select 7 % 4 as n, '5%s 100%%' as t where 'abc' like 'a%' and %(date)s = '2026-01-15' -- the end"
    assert query(text, {"n": "int", "t": "text"}) == [("3", "5%s 100%%")]


@pytest.mark.parametrize(
    "value", ["", None, " a ", "\\N", "\\.", 'a,"b"\r\n\tc', "\ufeffx", "Nguyễn", "e\u0302", "\r", " "]
)
def test_text_arrives_unchanged(query, value):
    literal = psycopg.sql.Literal(value).as_string()
    assert query(f"select {literal}::text as t from generate_series(1, 2)", {"t": "text"}) == [(value,)] * 2


def test_typed_values_arrive_whatever_the_servers_date_style(query, database, monkeypatch):
    monkeypatch.setenv("PGDATESTYLE", "SQL, DMY")
    text = """select date '2026-04-03' as d, 1.234 as n, timestamptz '2026-04-03 10:00+07' as t, true as b,
              '{"a": 1.10}'::jsonb as j, 1e-7::float8 as f"""
    columns = {"d": "date", "n": "numeric(9,3)", "t": "timestamptz", "b": "bool", "j": "jsonb", "f": "float8"}
    assert query(text, columns) == [("2026-04-03", "1.234", "2026-04-03 03:00:00+00", "true", '{"a": 1.10}', "1e-07")]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("select 1.005 as n", Refused, "row 1, column n: '1.005' would be rounded"),
        ("select 'NaN'::numeric as n", Refused, "'NaN' is not a number"),
        ("select 1.5::float8 as n", Refused, "floating-point.*cast it in the query"),
        ("select 1 as m", Refused, "no column n among 'm'"),
        ("select 1 as n where false", Refused, "0 rows came from the query on core, and min_rows is 1"),
        ("select 1 / (200000 - i) as n from generate_series(1, 200000) i", Refused, "division by zero"),
        ("select 1 + (i / 200000) * 0.001 as n from generate_series(1, 900000) i", Refused, "row 200000, column n"),
        ("select n from nowhere", ConfigError, 'relation "nowhere" does not exist'),
        ("select %(day)s as n", ConfigError, r"has %\(day\)s; its parameters are"),
        ("select 1 as n where '%(date)s' > ''", ConfigError, "unquoted"),
        ("select pg_terminate_backend(pg_backend_pid())::int as n", PassingFault, "the connection core failed"),
    ],
)
def test_faults(query, text, error, message):
    with pytest.raises(error, match=f"^bank 2026-01-15, source txn: .*{message}"):
        query(text, {"n": "numeric(9,2)"})


def test_the_query_cannot_write(query, database):
    with psycopg.connect(database, autocommit=True) as db:
        db.execute("create sequence numbers")
    with pytest.raises(ConfigError, match="read-only"):
        query("select nextval('numbers') as n", {"n": "int"})


def test_a_wrong_password_is_not_retried_or_shown(query, server, monkeypatch):
    monkeypatch.setenv("AIRFLOW_CONN_CORE", server.uri().replace(server.password, "hunter2"))
    with pytest.raises(ConfigError, match="authentication failed") as refusal:
        query("select 1 as n", {"n": "int"})
    assert "hunter2" not in str(refusal.value)


def test_the_checksum_follows_the_rows(query, load):
    checksums = []
    for number in (1, 1, 2):
        query(f"select {number} as n", {"n": "int"})
        checksums.append(load.inputs[0]["sha256"])
    assert checksums[0] == checksums[1] != checksums[2]
