"""The phases as separate commands: what each demands of the one before."""

import json

import pytest

from dayclose.warehouse.privileges import grant_duties
from tests.core.shop import FILES
from tests.support.project import MON, TUE, WED, Folder, values


@pytest.fixture
def gated(shop):
    """Monday is published, and Tuesday has passed the gate."""
    shop.close(MON, (1, "an", 10))
    shop.deliver(TUE, (2, "an", 5))
    shop.phase("ingest", TUE, "--source", "orders")
    shop.phase("build", TUE)
    shop.phase("gate", TUE)
    return shop


def built(shop, day):
    return {model["name"] for model in shop.json("report", "--date", day)["runs"][-1]["models"] if not model["reused"]}


def test_a_rebuilt_model_restarts_from_carried_state_and_voids_the_gate(gated, warehouse):
    gated.phase("build", TUE, "--rebuild", "balances")

    assert built(gated, TUE) == {"balances", "summary"}
    assert "the gate has not passed this build" in gated.phase("publish", TUE, expect=3)
    gated.phase("gate", TUE)
    gated.phase("publish", TUE)
    assert values(warehouse, "select total from shop.summary") == [15]

    gated.phase("build", TUE, "--rebuild", "summary")
    gated.phase("gate", TUE)
    gated.phase("publish", TUE)
    assert built(gated, TUE) == {"summary"}
    assert [day["versions"] for day in gated.json("status")] == [1, 2]


def test_a_load_after_the_build_is_not_published_unchecked(gated, warehouse):
    gated.deliver(TUE, (2, "an", 5000))
    gated.phase("ingest", TUE, "--source", "orders")

    assert "orders was loaded again after the build" in gated.phase("publish", TUE, expect=2)
    gated.phase("build", TUE)
    gated.phase("gate", TUE, expect=3)
    gated.phase("publish", TUE, expect=3)
    assert values(warehouse, "select id from raw_shop.orders") == [1]


def test_a_close_is_not_published_on_a_parent_that_was_replaced_meanwhile(gated, tmp_path, monkeypatch):
    gated.close(MON, (1, "an", 20))
    monkeypatch.setenv("DAYCLOSE_TERMINATION_LOG", str(tmp_path / "termination"))

    gated.phase("publish", TUE, expect=3)

    assert json.loads((tmp_path / "termination").read_text())["error"] == "ParentChanged"


def test_releases_are_never_mixed(gated):
    gated.write({"models/summary.sql": FILES["models/summary.sql"] + " -- changed"})

    assert "the release changed" in gated.phase("publish", TUE, expect=1)
    gated.phase("build", TUE)
    assert built(gated, TUE) == {"sales", "balances", "summary"}


def test_a_skip_shuts_out_the_open_run(gated):
    gated("skip", "--date", TUE, "--reason", "not wanted")

    assert "superseded" in gated.phase("publish", TUE, expect=3)


def test_a_test_run_disturbs_no_other(gated, warehouse):
    gated.phase("publish", TUE)
    gated.write({"tests/none.sql": "select from {{ ref('summary') }} where total = 15"})

    assert "test none" in gated.phase("build", TUE, "--kind", "test", key="trial", expect=3)
    gated.phase("teardown", TUE, key="trial")

    assert [day["run_state"] for day in gated.json("status")] == ["published", "published"]
    assert values(warehouse, "select nspname from pg_namespace where nspname ~ '^dayclose_[lx]'") == [
        "dayclose_x00000001"
    ]


def test_teardown_quarantines_a_run_that_died_without_a_word(shop):
    shop.phase("wait", WED)
    shop.phase("teardown", WED, "--failure", "the pod was evicted")

    assert [(day["state"], day["message"]) for day in shop.json("status")] == [("quarantined", "the pod was evicted")]
    shop.phase("wait", WED)
    assert shop.states() == {WED: "running"}


def test_a_build_whose_workspace_is_gone_starts_afresh(tmp_path, warehouse):
    folder = Folder(tmp_path, {"models/one.sql": "{{ config(materialized='table', unlogged=true) }} select 1 as n"})
    folder.phase("build", MON)
    workspace = folder.json("report", "--date", MON)["runs"][0]["workspace"]
    assert values(warehouse, f"select relpersistence::text from pg_class where oid = '{workspace}.one'::regclass") == [
        "p"
    ]
    warehouse.execute(f"drop schema {workspace} cascade")

    for phase in ("build", "gate", "publish"):
        folder.phase(phase, MON)

    assert values(warehouse, "select n from shop.one") == [1]


def test_a_hook_may_create_the_target_schema_though_the_builds_role_may_not(
    tmp_path, warehouse, warehouse_uri, monkeypatch
):
    hooks = {
        "on-run-start": "CREATE SCHEMA IF NOT EXISTS {{ target.schema }}_log; create table {{ target.schema }}_log.runs ()"
    }
    folder = Folder(
        tmp_path,
        {"models/one.sql": "{{ config(materialized='table') }} select count(*) from {{ target.schema }}_log.runs"},
        hooks,
    )
    folder("prune")
    role = f"build_{warehouse.info.dbname}"
    warehouse.execute(
        f"create role {role} login password 'secret'; insert into dayclose.roles values ('build', '{role}')"
    )
    grant_duties(warehouse)

    with monkeypatch.context() as pod:
        pod.setenv("AIRFLOW_CONN_WAREHOUSE", f"postgres://{role}:secret@{warehouse_uri.partition('@')[2]}")
        folder.phase("build", MON)
    folder.phase("gate", MON)
    folder.phase("publish", MON)

    assert values(warehouse, "select count from shop.one") == [0]
