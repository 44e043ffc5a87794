"""Gives each duty a database role, and its connection in Vault. No password is shown to anyone."""

import logging
import secrets
from dataclasses import replace

import psycopg

from dayclose.connections import Connection
from dayclose.connections.vault import Vault
from dayclose.deploy.environment import Environment
from dayclose.errors import ConfigError, PassingFault
from dayclose.warehouse import roles
from dayclose.warehouse.duties import DUTIES_THAT_RUN_THE_PROJECT, connection_for

log = logging.getLogger(__name__)


def create_roles(
    vault: Vault, environment: Environment, admin: Connection, *, address: str | None = None, rotate: bool = False
) -> None:
    """`address` is where the pods find the warehouse, if that is not where the administrator does."""
    for_pods = _at(admin, address) if address else admin
    names = {duty: environment.database_role(duty) for duty in (*roles.DUTIES, roles.VIEW_OWNER)}
    paths = {duty: environment.secret(duty, "connections", admin.id) for duty in roles.DUTIES}
    stored = {duty: vault.read(path) for duty, path in paths.items()}
    passwords = {
        duty: (fields and not rotate and Connection.parse(admin.id, fields).password) or secrets.token_hex(24)
        for duty, fields in stored.items()
    }
    try:
        with psycopg.connect(**admin.libpq(), autocommit=True) as db, db.transaction():
            roles.create_roles(db, names, passwords)
            # Before the commit: if Vault refuses, the old passwords stay. A rerun mends any that it took.
            for duty, path in paths.items():
                fields = _fields(replace(for_pods, login=names[duty], password=passwords[duty]))
                if fields != stored[duty]:
                    vault.write(path, fields)
                log.info("%s: %s", names[duty], path)
                if duty in DUTIES_THAT_RUN_THE_PROJECT:  # for a restatement, whose one pod runs every phase
                    vault.write(environment.secret("publish", "connections", connection_for(admin.id, duty)), fields)
        publisher = replace(admin, login=names["publish"], password=passwords["publish"])
        with psycopg.connect(**publisher.libpq(), autocommit=True) as db:
            roles.set_up_ledger(db, names)
    except psycopg.errors.InsufficientPrivilege as error:
        raise ConfigError(
            f"{admin.login} needs CREATEROLE, and must own the database {admin.schema}: {error.diag.message_primary}"
        ) from None
    except psycopg.OperationalError as error:
        raise PassingFault(f"cannot reach the warehouse {admin.id}: {error}") from None


def _at(connection: Connection, address: str) -> Connection:
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal()):
        raise ConfigError(f"--address: {address!r} is not HOST:PORT")
    return replace(connection, host=host.strip("[]"), port=int(port))


def _fields(connection: Connection) -> dict[str, object]:
    # An administrator's client certificate is not for the pods.
    extra = {key: value for key, value in connection.extra.items() if key not in ("sslcert", "sslkey")}
    named = {name: getattr(connection, name) for name in ("host", "port", "login", "password", "schema")}
    return {"conn_type": "postgres", **named, "extra": extra}
