"""dayclose, one pod of plain dbt, Dagster, SQLMesh and Cosmos, on the throwaway cluster, through one Airflow."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path

from psycopg import sql

from benchmarks.cluster import build_images, go_on_inside, install, seconds_until
from benchmarks.measuring import Sample, measured, print_table, take_turns
from benchmarks.projects import day, runs_for
from tests.cluster import images
from tests.cluster.deployment import Deployment

PEERS = Path(__file__).with_name("peers")


def build_with_peers(sizes: list[int]) -> dict[str, str]:
    built = build_images({f"bench_{size}": size for size in sizes})
    bases = {"AIRFLOW": built["airflow"], "DBT_RUNNER": built["dbtRunner"]}
    for target in ("pods", "cosmos", "dagster", "sqlmesh"):
        built[target] = images.build_one(f"peers-{target}", PEERS, f"--target={target}", **bases)
    return built


def deploy(cluster: Deployment, built: dict[str, str], airflow: str) -> None:
    variables = {"DAGSTER_IMAGE": built["dagster"], "SQLMESH_IMAGE": built["sqlmesh"]}
    environment = {"env": variables | {"AIRFLOW__COSMOS__ENABLE_TELEMETRY": "False"}}
    ours = {name: built[name] for name in images.IMAGES} | {"airflow": built[airflow]}
    cluster.upgrade(
        {"images": ours, "components": dict.fromkeys(("scheduler", "triggerer", "dagProcessor"), environment)}
    )


def give_peers_a_profile(cluster: Deployment) -> None:
    target = {"type": "postgres", "host": "postgres", "port": 5432, "user": "warehouse", "dbname": "warehouse"}
    target |= {"password": cluster.secret("dev-keys")["warehouse"], "schema": "{{ env_var('SCHEMA') }}", "threads": 4}
    profile = json.dumps({"bench": {"target": "prod", "outputs": {"prod": target}}})
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "peers"}}
    cluster.kubectl("apply", "--filename=-", stdin=json.dumps(secret | {"stringData": {"profiles.yml": profile}}))


def trigger(cluster: Deployment, dag: str, until: str, marks: dict[str, str], turn: int) -> Sample:
    airflow = cluster.airflow("admin")
    with measured() as sample:
        seconds, *others = seconds_until(airflow, airflow.trigger(dag, date=str(day(turn))), until, *marks.values())
    sample.seconds, sample.notes = seconds, {f"{label}, s": each for label, each in zip(marks, others, strict=True)}
    return sample


def require_same_tables(cluster: Deployment, ours: str, *theirs: str) -> None:
    with cluster.connect("postgres") as db:
        tables = db.execute("select tablename from pg_tables where schemaname = %s", [ours]).fetchall()
        digest = sql.SQL("select md5(string_agg(t::text, '' order by id)) from {} t")
        for (table,) in tables:
            found = {db.execute(digest.format(sql.Identifier(schema, table))).fetchone() for schema in (ours, *theirs)}
            if len(found) != 1:
                sys.exit(f"{table} differs between {ours}, {', '.join(theirs)}")
    if not tables:
        sys.exit(f"{ours} has no tables")


def compare(built: dict[str, str], sizes: list[int], runs: int) -> None:
    cluster = install(built | {"airflow": built["pods"]})
    give_peers_a_profile(cluster)
    for size in sizes:
        name = f"bench_{size}"
        peers = {"one pod of plain dbt build": (f"dbt_{name}", "build", {})}
        if size == 120:
            peers["Dagster, in one pod"] = (f"dagster_{name}", "build", {})
            peers["SQLMesh, in one pod"] = (f"sqlmesh_{name}", "build", {})
            peers["Cosmos, WATCHER_KUBERNETES"] = (f"cosmos_{name}", "models", {"before its tests": "models.m"})
        deploy(cluster, built, "cosmos" if size == 120 else "pods")
        ours = {"dayclose": (name, "models", {"built": "build", "published": "publish"})}
        ways = {label: partial(trigger, cluster, *way) for label, way in (peers | ours).items()}
        for label in ways.keys() & {"dayclose", "SQLMesh, in one pod"}:
            ways[label](-1)  # their first night sets up their state
        samples = take_turns(ways, runs_for(size, runs))
        print_table(f"{size} models on the cluster, until every model and test is final", samples)
        require_same_tables(cluster, name, *(schema for schema, *_ in peers.values()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.against_peers", description=__doc__)
    parser.add_argument("--models", type=int, nargs="+", default=[12, 1200, 120])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--images", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.images:
        compare(args.images, args.models, args.runs)
    else:
        go_on_inside(__spec__.name, build_with_peers(args.models))


if __name__ == "__main__":
    main()
