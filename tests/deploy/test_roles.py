import psycopg
import pytest

from dayclose.connections import Connection
from tests.support.project import MON, Folder, dayclose

DUTY_OF = {"wait": "ingest", "ingest": "ingest", "build": "build", "gate": "gate", "publish": "publish"}


@pytest.fixture
def login(vault, environment):
    return lambda duty: Connection.parse(
        "warehouse", vault.root.read(f"dayclose/{environment}/{duty}/connections/warehouse")
    ).libpq()


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("DAYCLOSE_PIPELINES", str(tmp_path))
    models = {"models/staged.sql": "select * from {{ source('raw_shop', 'sales') }}"}
    models["models/total.sql"] = "select sum(amount) as total from {{ ref('staged') }}"
    models["models/sources.yml"] = "sources: [{name: raw_shop, tables: [{name: sales}]}]"
    sales = {"connection": "till", "sql": "select 7 as amount", "columns": {"amount": "integer"}}
    return Folder(tmp_path / "shop", models, sources={"sales": sales}, publish={"schema": "shop", "select": "total"})


def test_each_phase_can_do_its_own_work_and_no_more(vault, environment, owner, become, login, shop):
    dayclose("create-roles", environment)
    vault.root.write(f"dayclose/{environment}/ingest/connections/till", {"conn_uri": owner})
    for phase, duty in DUTY_OF.items():
        become(duty)
        shop.phase(phase, MON, *(["--source", "sales"] if phase == "ingest" else []))

    forbidden = ["delete from shop.total", "create table shop.extra ()", "create schema extra"]
    forbidden += ["insert into dayclose.publications default values", "delete from dayclose.events"]
    for duty in ("ingest", "build", "gate", "airflow", "reader"):
        verdict = [] if duty == "gate" else ["insert into dayclose.verdicts default values"]
        with psycopg.connect(**login(duty), autocommit=True) as db:
            for statement in forbidden + verdict:
                with pytest.raises(psycopg.errors.InsufficientPrivilege):
                    db.execute(statement)

    def readable_by(duty):
        with psycopg.connect(**login(duty)) as db:
            query = """select nspname || '.' || relname from pg_class c join pg_namespace n on n.oid = relnamespace
                where nspname !~ '^(pg_|information_schema)' and has_table_privilege(c.oid, 'select')"""
            return {name for (name,) in db.execute(query)}

    assert readable_by("reader") == {"shop.total", "dayclose.latest"}
    assert {name.partition(".")[0] for name in readable_by("airflow")} == {"dayclose"}
    with psycopg.connect(**login("reader")) as db:
        assert db.execute("select total from shop.total").fetchall() == [(7,)]


def test_passwords_stay_until_they_are_rotated(environment, owner, login):
    dayclose("create-roles", environment)
    first = login("build")
    dayclose("create-roles", environment)
    assert login("build") == first
    dayclose("create-roles", environment, "--rotate")
    psycopg.connect(**login("build")).close()
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(**first)


def test_mistakes_in_creating_roles_are_named(server, environment, owner, login, monkeypatch):
    assert "is not HOST:PORT" in dayclose("create-roles", environment, "--address", "db", expect=2)
    dayclose("create-roles", environment, "--address", "db.internal:6432")
    assert (login("gate")["host"], login("gate")["port"]) == ("db.internal", 6432)
    assert "give each environment a database of its own" in dayclose("create-roles", "other", expect=2)
    with psycopg.connect(server.uri(), autocommit=True) as db:
        db.execute(f"alter role {environment} nocreaterole")
    assert "needs CREATEROLE" in dayclose("create-roles", environment, expect=2)
    monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", owner.rpartition("/")[0] + "/postgres")
    assert "must own the database postgres" in dayclose("create-roles", environment, expect=2)


def test_the_doctor_names_what_is_wrong(vault, environment, owner, become, shop, capsys):
    from dayclose.cli import main

    def findings():
        code, lines = main(["doctor"]), capsys.readouterr().out.splitlines()
        wrong = "\n".join(line for line in lines if line.startswith("WRONG"))
        assert code == (2 if wrong else 0)
        return wrong

    dayclose("create-roles", environment)
    become("ingest")
    assert "run: dayclose bake" in findings()
    shop("bake")
    assert findings().startswith("WRONG  connection till: the connection till is not defined")
    vault.root.write(f"dayclose/{environment}/ingest/connections/till", {"conn_uri": owner.replace(":owner", ":no")})
    assert "password authentication failed" in findings()

    become("build")
    assert not findings()
    with psycopg.connect(owner, autocommit=True) as db:
        db.execute(f"grant create on schema public to dayclose_{environment}_build")
    assert "can create tables in (public)" in findings()
    vault.root.write(f"dayclose/{environment}/build/connections/warehouse", {"conn_uri": owner})
    assert "WRONG  warehouse" in findings()
    wide = f'path "dayclose/data/{environment}/*" {{ capabilities = ["read"] }}'
    vault.root.call("PUT", f"sys/policies/acl/dayclose-{environment}-build", {"policy": wide})
    assert f"build may read dayclose/{environment}/ingest" in findings()
    with vault.sealed():
        assert "is sealed" in findings()
