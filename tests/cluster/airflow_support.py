"""What the tests of the DAGs share. The pipelines are those in airflow_pipelines/."""

from contextlib import contextmanager
from urllib.parse import quote

from tests.airflow.receivers import http_receiver
from tests.cluster.tools import eventually

NODE = "10.200.0.1"


class Shop:
    """The pipeline `shop`: its till, and what it tells the outside."""

    def __init__(self, cluster, receiver):
        self.cluster, self.receiver = cluster, receiver

    def sell(self, day, amount=10, note="fine"):
        self.cluster.sql("delete from sales where day = %s", [day], role="postgres", database="till")
        self.cluster.sql("insert into sales values (%s, %s, %s)", [day, amount, note], role="postgres", database="till")

    def close(self, day, **sale):
        self.sell(day, **sale)
        return self.cluster.airflow().trigger("shop", date=day)

    def amounts(self, day, table="report"):
        return [row[0] for row in self.cluster.sql(f"select amount from shop.{table} where business_date = %s", [day])]

    def posts(self, path, day):
        return [body for where, body in self.receiver.posts if where.startswith(path) and day in str(body)]

    def notices(self, day, event):
        return [body for body in self.posts("/pager", day) if body["event"] == event]


@contextmanager
def open_shop(cluster):
    if not cluster.sql("select 1 from pg_database where datname = 'till'", role="postgres"):
        cluster.sql("create database till", role="postgres")
    table = "create table if not exists sales (day date, amount integer, note text); grant select on sales to source"
    cluster.sql(table, role="postgres", database="till")
    password = cluster.secret("dev-keys")["source"]
    cluster.put_connection("ingest", "shop_till", f"postgres://source:{quote(password)}@postgres/till")
    with http_receiver(NODE) as receiver:
        for name in ("pager", "broken", "bi"):
            cluster.put_connection("airflow", f"shop_{name}", conn_type="http", host=f"{receiver.url}/{name}")
        webhook = f"{receiver.url}/services/T0/B0/token"
        cluster.put_connection("airflow", "shop_slack", conn_type="slackwebhook", password=webhook)
        yield Shop(cluster, receiver)


def ledger(cluster, query, *parameters):
    return cluster.sql(query, parameters, role="airflow")


def rebuilt(cluster, pipeline, day):
    """The models that the date's newest build really ran."""
    query = """select split_part(node, '.', 3) from dayclose.node_results
        where node like 'model.%%' and not reused and attempt = (
            select max(attempts.id) from dayclose.attempts join dayclose.runs on runs.id = run
            where phase = 'build' and pipeline = %s and business_date = %s)"""
    return {row[0] for row in ledger(cluster, query, pipeline, day)}


def publications(cluster, pipeline):
    query = "select business_date::text from dayclose.publications where pipeline = %s order by id"
    return [row[0] for row in ledger(cluster, query, pipeline)]


def pods_of(cluster, pipeline, day, phase):
    return cluster.pods(f"dayclose/pipeline={pipeline},dayclose/date={day},dayclose/phase={phase}")


def runs_of(airflow, dag):
    """The DAG's runs by their paths, oldest logical date first."""
    runs = airflow.get(f"/dags/{dag}/dagRuns", limit=100, order_by="logical_date")["dag_runs"]
    return {f"/dags/{dag}/dagRuns/{quote(run['dag_run_id'], safe='')}": run for run in runs}


def until_state(airflow, run, task, *states):
    def is_there():
        return airflow.get(f"{run}/taskInstances/{task}")["state"] in states

    eventually(f"{task} of {run} to be {states}", is_there, timeout=240)


def clear(airflow, run, *tasks, downstream):
    found = airflow.get(run)
    request = {"dag_run_id": found["dag_run_id"], "task_ids": tasks, "include_downstream": downstream}
    request |= {"dry_run": False, "only_failed": False}
    airflow.call("POST", f"/dags/{found['dag_id']}/clearTaskInstances", json=request)


def answer(airflow, run, task, option="Approve"):
    """Answers the task's request, and returns what it showed."""
    until_state(airflow, run, task, "awaiting_input")
    path = f"{run}/taskInstances/{task}/-1/hitlDetails"
    shown = airflow.get(path)["body"]
    airflow.call("PATCH", path, json={"chosen_options": [option]})
    return shown
