"""The order of an install or upgrade: the ledger, then Airflow's database, then Airflow.

Every pod is created at once and waits for what it needs. There are no hooks, so Helm, Argo CD and Flux need no order.
"""

import hashlib
import json
import logging
import secrets
from importlib import metadata, resources
from typing import Any

import psycopg
from psycopg.types.json import Jsonb
from tenacity import RetryCallState, retry, retry_if_exception_type, wait_exponential

from dayclose.connections.vault import Vault
from dayclose.deploy.environment import from_chart
from dayclose.deploy.metadata import connect_metadata, write_config
from dayclose.errors import DaycloseError, PassingFault

log = logging.getLogger(__name__)


def _say_why(attempt: RetryCallState) -> None:
    log.info("waiting: %s", attempt.outcome and attempt.outcome.exception())


# Mistakes in configuration are waited out too: the rollout goes on by itself once someone mends Vault.
patiently = retry(
    retry=retry_if_exception_type((DaycloseError, psycopg.OperationalError)),
    wait=wait_exponential(0.25, max=3),
    before_sleep=_say_why,
)


@patiently
def set_up_ledgers() -> None:
    from dayclose.deploy.pipelines import warehouses
    from dayclose.warehouse.database import connect
    from dayclose.warehouse.roles import set_up_ledger

    for conn_id in warehouses():
        with connect(conn_id) as db:
            set_up_ledger(db)
        log.info("the ledger in %s is up to date", conn_id)


def set_up_airflow() -> None:
    patiently(write_config)()
    wanted = _wanted()
    with patiently(connect_metadata)() as db:
        db.execute("select pg_advisory_lock(hashtext('dayclose_setups'))")
        db.execute("create table if not exists dayclose_setups (id serial primary key, setup jsonb not null)")
        newest = db.execute("select setup from dayclose_setups order by id desc limit 1").fetchone()
        if newest and newest[0] == wanted:
            log.info("Airflow's database is up to date")
            return
        # Airflow reads its configuration as it is imported.
        from dayclose.airflow.install import install

        former = set(newest[0]["users"]) if newest else set()
        install(pools=wanted["pools"], users=wanted["users"], former_users=former, password_of=_first_password)
        _wait_for_ledgers()
        db.execute("insert into dayclose_setups (setup) values (%s)", [Jsonb(wanted)])


def wait_for_setup() -> None:
    patiently(write_config)()
    _wait_for(_wanted())


@patiently
def _wait_for(wanted: dict[str, Any]) -> None:
    with connect_metadata() as db:
        try:
            done = db.execute("select 1 from dayclose_setups where setup = %s", [Jsonb(wanted)]).fetchone()
        except psycopg.errors.UndefinedTable:
            done = None
    if not done:
        raise PassingFault("the set-up jobs have not finished; see: kubectl logs -l dayclose/job=setup")


@patiently
def _wait_for_ledgers() -> None:
    from dayclose.deploy.pipelines import warehouses
    from dayclose.warehouse.database import connect
    from dayclose.warehouse.migrate import MIGRATIONS, ledger_format

    for conn_id in warehouses():
        with connect(conn_id) as db:
            if ledger_format(db) < len(MIGRATIONS):
                raise PassingFault(f"the ledger in {conn_id} is not up to date yet")


def _wanted() -> dict[str, Any]:
    """All that the set-up depends on. A release that changes only pipelines has nothing to wait for."""
    package = resources.files("dayclose")
    return json.loads(from_chart("DAYCLOSE_SETUP")) | {
        "versions": [metadata.version(name) for name in ("apache-airflow-core", "apache-airflow-providers-fab")],
        "installer": hashlib.sha256(package.joinpath("airflow/install.py").read_bytes()).hexdigest(),
        "ledger": max(migration.name for migration in package.joinpath("warehouse/migrations").iterdir()),
    }


@patiently
def _first_password(user: str) -> str:
    path = f"{from_chart('DAYCLOSE_VAULT_PATH').rpartition('/')[0]}/logins/{user}"
    log.info("the first password of %s is in Vault at %s", user, path)
    return Vault().ensure(path, {"password": secrets.token_urlsafe(18)})["password"]
