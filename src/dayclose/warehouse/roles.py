"""The database roles of the duties, made by an owner of the database who has CREATEROLE."""

from collections.abc import Mapping

import psycopg
from psycopg import sql

from dayclose.errors import ConfigError
from dayclose.warehouse.database import column, execute_all
from dayclose.warehouse.migrate import migrate
from dayclose.warehouse.privileges import grant_duties

DUTIES = ("ingest", "build", "gate", "publish", "airflow", "reader")
# A later phase takes over the tables of the earlier ones, which only a member of their owner can do.
_MEMBERSHIPS = (("gate", "build"), ("publish", "gate"), ("publish", "ingest"), ("publish", "views"))
VIEW_OWNER = "views"
"""Owns the official views and functions. Nobody logs in as it."""


def create_roles(db: psycopg.Connection, names: Mapping[str, str], passwords: Mapping[str, str]) -> None:
    role = {duty: sql.Identifier(name) for duty, name in names.items()}
    database = sql.Identifier(db.info.dbname)
    # Without this right, GRANT warns and does nothing.
    if db.execute("select has_database_privilege(current_database(), 'create with grant option')").fetchone() != (
        True,
    ):
        raise ConfigError(f"{db.info.user} must own the database {db.info.dbname}")
    _refuse_another_ledger(db, names["publish"])
    for duty, name in names.items():
        if not db.execute("select 1 from pg_roles where rolname = %s", [name]).fetchone():
            db.execute(sql.SQL("create role {} login" if duty in DUTIES else "create role {}").format(role[duty]))
        if duty not in DUTIES:
            continue
        # Hashed here, so that the server's log never holds the password.
        verifier = db.pgconn.encrypt_password(passwords[duty].encode(), name.encode(), b"scram-sha-256").decode()
        db.execute(sql.SQL("alter role {} password {}").format(role[duty], verifier))
        db.execute(sql.SQL("grant connect, temporary on database {} to {}").format(database, role[duty]))
    for member, group in _MEMBERSHIPS:
        db.execute(sql.SQL("grant {} to {}").format(role[group], role[member]))
    db.execute(sql.SQL("grant create on database {} to {}").format(database, role["publish"]))


def set_up_ledger(db: psycopg.Connection, names: Mapping[str, str] | None = None) -> None:
    """Creates or upgrades the ledger, and gives each duty its rights there. It needs the publish role."""
    migrate(db)
    with db.transaction():
        for duty, name in (names or {}).items():
            db.execute("insert into dayclose.roles values (%s, %s) on conflict do nothing", [duty, name])
        grant_duties(db)
        _let_views_read_official_tables(db)


def _let_views_read_official_tables(db: psycopg.Connection) -> None:
    """A publication does so too, but only for the tables that it writes."""
    grants = """select format('grant select on %s to %I', c.oid::regclass, name)
        from dayclose.relations join dayclose.roles on duty = 'views' join pg_namespace n on nspname = schema_name
        join pg_class c on (relnamespace, relname) = (n.oid, table_name)
        where pg_has_role(relowner, 'usage') and not has_table_privilege(name, c.oid, 'select')"""
    execute_all(db, column(db, grants))


def _refuse_another_ledger(db: psycopg.Connection, publisher: str) -> None:
    owner = db.execute("select pg_get_userbyid(nspowner) from pg_namespace where nspname = 'dayclose'").fetchone()
    if owner and owner[0] != publisher:
        raise ConfigError(
            f"the ledger in {db.info.dbname} belongs to {owner[0]}, not to {publisher}; "
            "give each environment a database of its own"
        )


def excess_rights(db: psycopg.Connection, duty: str) -> list[str]:
    """What the connected role can do that would let its duty get round the gate."""
    queries = {"is a superuser": "select rolname from pg_roles where rolname = current_user and rolsuper"}
    if duty != "publish":
        queries["can create tables in"] = """select nspname from pg_namespace
            where nspname !~ '^(pg_|dayclose_[fglqwx][0-9])' and has_schema_privilege(oid, 'create')"""
        queries["can write"] = """select schema_name || '.' || table_name from dayclose.relations
            join pg_namespace n on nspname = schema_name
            join pg_class c on (relnamespace, relname) = (n.oid, table_name)
            where has_table_privilege(c.oid, 'insert, update, delete, truncate')"""
    if duty not in ("gate", "publish"):
        queries["can record"] = "select 'verdicts' where has_table_privilege('dayclose.verdicts', 'insert')"
    found = {right: column(db, f"{query} order by 1 limit 5") for right, query in queries.items()}
    return [f"{right} ({', '.join(objects)})" for right, objects in found.items() if objects]
