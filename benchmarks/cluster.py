"""dayclose, one pod of plain dbt, Dagster and Cosmos, on the throwaway cluster and through the same Airflow."""

import argparse
import json
import subprocess
import sys
from datetime import datetime
from pathlib import Path

from psycopg import sql

from benchmarks.laptop import day
from benchmarks.measuring import Sample, measured, print_table, take_turns
from benchmarks.projects import generate
from tests.cluster import images
from tests.cluster.deployment import Deployment
from tests.cluster.tools import TESTCLUSTER, cluster_programs, run

PEERS = Path(__file__).with_name("peers")


def build_images(sizes: list[int]) -> dict[str, str]:
    cluster_programs()
    run(TESTCLUSTER, "up")
    with images.build_context(test_pipelines=False) as context:
        for size in sizes:
            generate(context / "pipelines" / f"bench_{size}", size, name=f"bench_{size}")
        built = images.build_stand_ins() | images.build(context)
    bases = [f"--build-arg=AIRFLOW={built['airflow']}", f"--build-arg=DBT_RUNNER={built['dbtRunner']}"]
    for target in ("pods", "cosmos", "dagster"):
        image_id = run(*images.BUILDAH, images.HOSTS_TRUST, "--quiet", *bases, f"--target={target}", PEERS).split()[-1]
        built[target] = f"localhost/dayclose-peers-{target}:{image_id[:12]}"
        run("buildah", "tag", image_id, built[target])
    images.load(built.values())
    return built


def deploy(cluster: Deployment, built: dict[str, str], airflow: str) -> None:
    ours = {name: built[name] for name in images.IMAGES} | {"airflow": built[airflow]}
    if "dayclose-dev" not in cluster.helm("list", "--deployed", "--short").split():
        cluster.install(ours, services={name: built[name] for name in images.STAND_INS})
    environment = {"env": {"DAGSTER_IMAGE": built["dagster"], "AIRFLOW__COSMOS__ENABLE_TELEMETRY": "False"}}
    components = dict.fromkeys(("scheduler", "triggerer", "dagProcessor"), environment)
    cluster.upgrade({"images": ours, "components": components})
    target = {"type": "postgres", "host": "postgres", "port": 5432, "user": "warehouse", "dbname": "warehouse"}
    target |= {"password": cluster.secret("dev-keys")["warehouse"], "schema": "{{ env_var('SCHEMA') }}", "threads": 4}
    profile = {"profiles.yml": json.dumps({"peer": {"target": "prod", "outputs": {"prod": target}}})}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "peers-profile"}, "stringData": profile}
    cluster.kubectl("apply", "--filename=-", stdin=json.dumps(secret))


def trigger(cluster: Deployment, dag: str, turn: int, *, until: str, **marks: str) -> Sample:
    """Seconds from the trigger until the last task whose id starts with `until` is final, and so for `marks`."""
    airflow = cluster.airflow("admin")
    with measured() as sample:
        path = airflow.trigger(dag, date=str(day(turn)))
        airflow.call("PATCH", f"/dags/{dag}", json={"is_paused": False})
        if airflow.finish(path, timeout=1800) != "success":
            sys.exit(f"{dag} failed: {airflow.states(path)}")
    start, tasks = datetime.fromisoformat(airflow.get(path)["run_after"]), airflow.tasks(path)

    def seconds(prefix: str) -> float:
        ends = [task["end_date"] for name, task in tasks.items() if name.startswith(prefix) and "_test" not in name]
        return (max(map(datetime.fromisoformat, ends)) - start).total_seconds()

    sample.seconds = seconds(until)
    sample.notes = {f"{label}, s": seconds(prefix) for label, prefix in marks.items()}
    return sample


def require_same_tables(cluster: Deployment, ours: str, theirs: str) -> None:
    with cluster.connect("postgres") as db:
        tables = db.execute("select tablename from pg_tables where schemaname = %s", [ours]).fetchall()
        digest = sql.SQL("select md5(string_agg(t::text, '' order by id)) from {} t")
        for (table,) in tables:
            both = {db.execute(digest.format(sql.Identifier(schema, table))).fetchone() for schema in (ours, theirs)}
            if len(both) != 1:
                sys.exit(f"{ours}.{table} differs from {theirs}.{table}")
    if not tables:
        sys.exit(f"{ours} has no tables")


def compare(built: dict[str, str], sizes: list[int], runs: int, cosmos_runs: int) -> None:
    cluster, tables = Deployment(), {}
    deploy(cluster, built, "pods")
    for size in sizes:
        name = f"bench_{size}"
        ways = {
            "one pod of plain dbt build": lambda turn, name=name: trigger(cluster, f"dbt_{name}", turn, until="build"),
            "dayclose, until every model's task is final": lambda turn, name=name: trigger(
                cluster, name, turn, until="models", built="build", published="publish"
            ),
        }
        if size == 120:
            ways["Dagster, in one pod"] = lambda turn: trigger(cluster, "dagster_bench_120", turn, until="build")
        tables[size] = take_turns(ways, runs)
        require_same_tables(cluster, name, f"dbt_{name}")
        print_table(f"{size} models on the cluster", tables[size])
    if 120 in sizes:
        require_same_tables(cluster, "bench_120", "dagster_bench_120")
    if 120 in sizes and cosmos_runs:
        deploy(cluster, built, "cosmos")
        ways = {"Cosmos, WATCHER_KUBERNETES": lambda turn: trigger(cluster, "cosmos_bench_120", turn, until="models")}
        print_table("120 models on the cluster, with Cosmos", tables[120] | take_turns(ways, cosmos_runs))
        require_same_tables(cluster, "bench_120", "cosmos_bench_120")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cluster", description=__doc__)
    parser.add_argument("--models", type=int, nargs="+", default=[12, 120, 1200])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cosmos-runs", type=int, default=1)
    parser.add_argument("--images", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.images:
        compare(args.images, args.models, args.runs, args.cosmos_runs)
        return
    # Images are built outside the cluster's network, and the rest happens inside it.
    inside = [TESTCLUSTER, "exec", sys.executable, "-m", __spec__.name, *sys.argv[1:]]
    sys.exit(subprocess.run([*inside, "--images", json.dumps(build_images(args.models))]).returncode)


if __name__ == "__main__":
    main()
