"""Checks a deployment as one duty sees it. `helm test` runs it once for each, with that duty's own account."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psycopg

from dayclose.connections import get_connection
from dayclose.connections.vault import Denied, Vault
from dayclose.deploy.environment import from_chart
from dayclose.deploy.metadata import connect_metadata, read_keys
from dayclose.deploy.pipelines import all_pipelines, readable_pipelines, warehouses
from dayclose.errors import ConfigError, DaycloseError
from dayclose.plan.graph import load_baked_graph
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import roles
from dayclose.warehouse.database import connect, scalar
from dayclose.warehouse.duties import DUTIES_THAT_RUN_THE_PROJECT, connection_for
from dayclose.warehouse.migrate import MIGRATIONS, ledger_format
from dayclose.warehouse.privileges import duty_roles

Check = tuple[str, Callable[[], object]]


def examine() -> None:
    """With no DAYCLOSE_VAULT_PATH, as on a laptop, it checks the pipelines and the connections of the environment."""
    folder = os.getenv("DAYCLOSE_VAULT_PATH")
    duty = folder.rpartition("/")[2] if folder else None
    if folder and _fails("Vault", partial(_check_vault, folder)):
        raise ConfigError("Vault is wrong, so nothing else could be checked")
    if wrong := [name for name, check in _checks(duty) if _fails(name, check)]:
        raise ConfigError(f"wrong: {'; '.join(wrong)}")


def _fails(name: str, check: Callable[[], object]) -> bool:
    try:
        check()
    except (DaycloseError, psycopg.Error) as error:
        print(f"WRONG  {name}: {error}")
        return True
    print(f"ok     {name}")
    return False


def _checks(duty: str | None) -> Iterator[Check]:
    yield "pipelines", partial(_check_pipelines, baked=duty is not None)
    for conn_id in warehouses():
        yield f"warehouse {conn_id}", partial(_check_warehouse, conn_id, duty)
    needed = {conn_id for pipeline in readable_pipelines() for conn_id in connections_of(pipeline, duty)}
    for conn_id in sorted(needed):
        yield f"connection {conn_id}", partial(_check_connection, conn_id)
    if duty == "airflow":
        yield "Airflow's keys", read_keys
        yield "pools", _check_pools
        yield "images", _check_images


def connections_of(pipeline: Pipeline, duty: str | None) -> set[str]:
    """What the duty needs besides the warehouse."""
    named: list[str | None] = []
    if duty == "airflow":
        named += [alert.email.connection if alert.email else alert.slack or alert.webhook for alert in pipeline.alerts]
        named += [refresh.connection for refresh in pipeline.after_publish.refresh]
    elif duty in ("ingest", None):
        named += [wait.connection for wait in pipeline.wait]
        named += [source.connection for source in pipeline.sources.values()]
    return set(filter(None, named))


def _check_vault(folder: str) -> None:
    vault = Vault()
    vault.read(f"{folder}/connections/warehouse")
    environment, _, duty = folder.rpartition("/")
    mount = environment.partition("/")[0]
    others = [f"{environment}/{other}" for other in roles.DUTIES if other != duty]
    for other in [*others, f"{mount}/another-environment/{duty}"]:
        try:
            vault.read(f"{other}/connections/warehouse")
        except Denied:
            continue
        raise ConfigError(f"{duty} may read {other}; narrow its policy, and run dayclose apply-secrets")


def _check_pipelines(*, baked: bool) -> None:
    for pipeline in all_pipelines():
        if baked:
            load_baked_graph(pipeline.folder)


def _check_warehouse(conn_id: str, duty: str | None) -> None:
    with connect(conn_id) as db:
        is_current = ledger_format(db) == len(MIGRATIONS)
        if duty is None:
            return
        if not is_current:
            raise ConfigError("its ledger is missing or old; run dayclose create-roles, then upgrade the chart")
        expected = scalar(db, "select name from dayclose.roles where duty = %s", duty)
        if expected != db.info.user:
            raise ConfigError(f"{duty} connects as {db.info.user}, not as {expected}; run dayclose create-roles")
        if roles.VIEW_OWNER not in duty_roles(db):
            raise ConfigError("official views have no role to own them; run dayclose create-roles again")
        for other in DUTIES_THAT_RUN_THE_PROJECT if duty == "publish" else ():
            _check_connection(connection_for(conn_id, other))
        if excess := roles.excess_rights(db, duty):
            raise ConfigError(f"{db.info.user} {'; '.join(excess)}; revoke that")


def _check_connection(conn_id: str) -> None:
    """Only a database is tried: a request to anything else could page someone or start a refresh."""
    connection = get_connection(conn_id)
    if connection.conn_type.startswith("postgres"):
        psycopg.connect(**connection.libpq()).close()


def _check_pools() -> None:
    with connect_metadata() as db:
        actual: dict[str, int] = dict(db.execute("select pool, slots from slot_pool").fetchall())
    declared = json.loads(from_chart("DAYCLOSE_SETUP"))["pools"]
    differing = [
        f"{name} has {actual.get(name, 'no')} slots, and the values say {slots}"
        for name, slots in declared.items()
        if actual.get(name) != slots
    ]
    if differing:
        raise ConfigError("; ".join(differing))


def describe_image(path: str) -> None:
    Path(path).write_text(json.dumps(_contents()))


def _contents() -> dict[str, Any]:
    releases = {f"pipeline {pipeline.name}": pipeline.release for pipeline in readable_pipelines()}
    return {"dayclose": version("dayclose"), "commit": os.getenv("DAYCLOSE_COMMIT"), **releases}


def _check_images() -> None:
    own = _contents()
    for path in map(Path, from_chart("DAYCLOSE_OTHER_IMAGES").split()):
        other = json.loads(path.read_bytes())
        if differing := sorted(key for key in own | other if own.get(key) != other.get(key)):
            raise ConfigError(f"{path.stem} and airflow differ in {', '.join(differing)}; use three of one build")
