"""Connections to the warehouse, its locks, and quoting."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, TypeVar

import psycopg
from psycopg import errors, sql
from psycopg.rows import class_row

from dayclose.connections import get_connection
from dayclose.errors import ConfigError, DaycloseError, PassingFault, Refused

Database = psycopg.Connection[Any]
Row = TypeVar("Row")

# Rows are compared as text, so every session must spell values alike.
_SESSION = """
    set datestyle = 'ISO, YMD'; set intervalstyle = postgres; set extra_float_digits = 1; set bytea_output = hex;
    set default_transaction_isolation = 'read committed'; set client_connection_check_interval = '1s'; set jit = off
"""


@contextmanager
def connect(conn_id: str) -> Iterator[Database]:
    parameters = get_connection(conn_id).libpq()
    try:
        with psycopg.connect(
            **parameters, application_name="dayclose", client_encoding="utf8", autocommit=True, prepare_threshold=None
        ) as db:
            db.execute(_SESSION)
            yield db
    except psycopg.Error as error:
        raise explain(error) from error


def explain(error: psycopg.Error) -> DaycloseError:
    cause = str(error).strip()
    if isinstance(error, errors.InsufficientPrivilege):
        return ConfigError(f"the warehouse's role lacks a privilege: {cause}")
    if "max_locks_per_transaction" in cause:
        return ConfigError(f"the warehouse cannot lock this many tables at once: {cause}")
    if isinstance(error, errors.IntegrityError | errors.DataError):
        return Refused(f"the warehouse refused the data: {cause}")
    return PassingFault(f"the warehouse failed: {cause}")


def ident(*names: str) -> str:
    return sql.Identifier(*names).as_string()


def idents(names: Iterable[str]) -> str:
    return ", ".join(map(ident, names))


def literal(value: object) -> str:
    return sql.quote(value)


def scalar(db: Database, query: str, *parameters: object) -> Any:
    row = db.execute(query, parameters or None).fetchone()
    return row[0] if row else None


def column(db: Database, query: str, *parameters: object) -> list[Any]:
    return [row[0] for row in db.execute(query, parameters or None)]


def fetch(db: Database, kind: type[Row], query: str, *parameters: object) -> list[Row]:
    return db.cursor(row_factory=class_row(kind)).execute(query, parameters or None).fetchall()


def execute_all(db: Database, statements: Iterable[str]) -> None:
    """Sends the statements in one round trip."""
    if script := ";\n".join(statements):
        db.execute(script)


@contextmanager
def locked(db: Database, pipeline: str, day: date | None = None) -> Iterator[None]:
    """A transaction that holds one date of a pipeline or, with no date, the right to publish. Take the date first."""
    with db.transaction():
        # A frozen or cut-off process must not hold the lock against its successor.
        db.execute("set local idle_in_transaction_session_timeout = '15s'")
        key = f"dayclose/{pipeline}/{day or ''}"
        db.execute("select pg_advisory_xact_lock(hashtextextended(%s, 0))", [key])
        yield


def now(db: Database) -> datetime:
    return scalar(db, "select clock_timestamp()")
