"""Keeps the project's code away from the role that publishes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from dayclose.connections import get_connection
from dayclose.errors import ConfigError, Refused
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database, connect, ident
from dayclose.warehouse.privileges import duty_roles
from dayclose.warehouse.runs import Run
from dayclose.warehouse.shapes import Location

DUTIES_THAT_RUN_THE_PROJECT = ("build", "gate")
READS_ALL = "dayclose_reads_all"


def connection_for(conn_id: str, duty: str) -> str:
    """The id under which the publish duty finds another duty's connection."""
    return f"{conn_id}__{duty}"


@contextmanager
def as_duty(db: Database, pipeline: Pipeline, duty: str) -> Iterator[tuple[Database, dict[str, Any]]]:
    """A connection of the duty's own role, and its parameters.

    A restatement runs every phase in one process. SET ROLE would not do, since a hook could undo it.
    """
    role, conn_id = duty_roles(db).get(duty, db.info.user), pipeline.warehouse
    with ExitStack() as stack:
        if role != db.info.user:
            conn_id = connection_for(conn_id, duty)
            try:
                get_connection(conn_id)
            except ConfigError as error:
                raise ConfigError(
                    f"{pipeline.name}: the project's code may run only as {role}, not as {db.info.user}. "
                    f"Run dayclose create-roles again, which stores that connection. ({error})"
                ) from None
            db = stack.enter_context(connect(conn_id))
            if role != db.info.user:
                raise ConfigError(f"the connection {conn_id} logs in as {db.info.user}, and must do so as {role}")
        if duty == "build" and duty_roles(db):
            db.execute("set row_security = on")  # see require_all_rows
        named = {"dbname": db.info.dbname, "user": db.info.user}
        yield db, {"host": db.info.host, **get_connection(conn_id).libpq(), **named}


def read_as_builder(db: Database) -> None:
    """For the rest of the transaction, since reading a view runs the project's SQL."""
    if role := duty_roles(db).get("build"):
        db.execute(f"set local role {ident(role)}; set local row_security = on")


def require_all_rows(db: Database, run: Run, table: Location) -> None:
    """An official table with row security has a policy that shows the build's role every row. This relies on it."""
    hidden = db.execute(
        """select row_security_active(%(table)s::regclass) and not coalesce((
            select bool_or(polname = %(policy)s) and bool_and(polpermissive) from pg_policy
            where polrelid = %(table)s::regclass and polcmd in ('r', '*')
                and exists (select from unnest(polroles) role where role = 0 or pg_has_role(role, 'usage'))
        ), false)""",
        {"table": table.sql, "policy": READS_ALL},
    )
    if hidden.fetchall()[0][0]:
        raise Refused(
            f"{run} reads {table}, whose row policies would hide rows from {db.info.user}. Name other roles in its "
            f"restrictive policies, and: create policy {READS_ALL} on {table.sql} "
            f"for select to {ident(db.info.user)} using (true)"
        )
