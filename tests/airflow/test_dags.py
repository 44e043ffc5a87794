import socket

import pytest
from airflow.serialization.serialized_objects import DagSerialization

SOURCE = {"file": {"path": "in.csv"}, "columns": {"id": "bigint"}}
REQUESTS = {f"dayclose_{name}" for name in ("dbt", "restate", "skip", "rollback", "waive")}


def as_the_scheduler_sees(dag):
    return DagSerialization.from_dict(DagSerialization.to_dict(dag))


def test_parsing_gives_every_dag_and_opens_no_connection(add_pipeline, parse, monkeypatch):
    schedule = {"cron": "0 1 * * *", "deadline": "06:00", "timezone": "Asia/Ho_Chi_Minh"}
    add_pipeline("orders", schedule=schedule, sources={"x": SOURCE}, alerts=[{"slack": "slack", "on": ["success"]}])
    add_pipeline("rfm", schedule={"after": ["orders"]}, wait=[{"task": {"dag_id": "other", "task_id": "end"}}])
    reached = []
    monkeypatch.setattr(socket.socket, "connect", lambda *args: reached.append(args))
    monkeypatch.setattr("psycopg.connect", lambda *args, **kwargs: reached.append(kwargs))
    monkeypatch.setattr("airflow.sdk.BaseHook.get_connection", reached.append)

    bag = parse()

    assert (bag.import_errors, reached) == ({}, [])
    assert set(bag.dags) == {"orders", "orders__deadline", "rfm", "rfm__follow", *REQUESTS}
    seen = {name: as_the_scheduler_sees(dag) for name, dag in bag.dags.items()}
    assert seen["orders__deadline"].timetable.summary == "At 06:00"
    assert seen["rfm"].get_task("wait_1_for_other").upstream_task_ids == {"wait"}


def test_clearing_a_model_with_its_downstream_reaches_one_build(add_pipeline, parse, graph_of):
    add_pipeline("shop", graph_of({"a": "", "b": "a", "c": "b", "d": "a"}), sources={"x": SOURCE})
    dag = as_the_scheduler_sees(parse().dags["shop"])

    cleared = dag.partial_subset(["models.b"], include_downstream=True, include_upstream=False).task_ids

    assert set(cleared) == {"models.b", "models.c", "build", "gate", "publish", "alert", "teardown", "stopped"}
    assert dag.partial_subset(["models.b"], include_upstream=False).task_ids == ["models.b"]


@pytest.mark.parametrize("detail", ["models", "groups", "single"])
def test_the_build_follows_the_loads_at_any_detail(add_pipeline, parse, detail):
    add_pipeline("shop", dbt={"graph": detail}, sources={"x": SOURCE, "y": SOURCE})
    dag = parse().dags["shop"]

    shown = [task for task in dag.task_ids if task.startswith("models.")]

    assert len(shown) == {"models": 2, "groups": 1, "single": 0}[detail]
    assert dag.get_task("loaded").upstream_task_ids == {"ingest.x", "ingest.y"}
    assert "loaded" in dag.get_task("build").upstream_task_ids


def test_broken_folders_are_import_errors_and_the_others_run(add_pipeline, parse):
    add_pipeline("sound")
    add_pipeline("sound", folder="a_copy")
    add_pipeline("twice", schedule={"cron": "0 1,13 * * *"})
    add_pipeline("orphan", schedule={"after": ["nobody"]})
    add_pipeline("hen", schedule={"after": ["egg"]})
    add_pipeline("egg", schedule={"after": ["hen"]})
    add_pipeline("weekdays", schedule={"cron": "@daily", "calendar": {}})
    add_pipeline("every_day", schedule={"after": ["weekdays"]})
    (add_pipeline("unbaked") / ".baked/graph.json").unlink()
    (add_pipeline("garbled") / ".baked/graph.json").write_text("{")

    bag = parse()

    assert set(bag.dags) == {"sound", "weekdays", *REQUESTS}
    ((file, error),) = bag.import_errors.items()
    assert file.endswith("broken_pipelines.py")
    for cause in (
        "a_copy: the name sound is taken",
        "fires more than once a day",
        "no sound pipeline called nobody",
        "these wait for each other",
        "weekdays does not close",
        "unbaked is not baked",
        "garbled",
    ):
        assert cause in error
