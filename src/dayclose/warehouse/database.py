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
from dayclose.warehouse.error_text import error_without_values

Database = psycopg.Connection[Any]
Row = TypeVar("Row")

# Rows are compared as text, so every session must spell values alike. A policy that would hide rows is an error.
_SESSION = """
    set datestyle = 'ISO, YMD'; set intervalstyle = postgres; set extra_float_digits = 1; set bytea_output = hex;
    set default_transaction_isolation = 'read committed'; set client_connection_check_interval = '1s'; set jit = off;
    set row_security = off; set check_function_bodies = off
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
    kind: type[DaycloseError]
    if isinstance(error, errors.InsufficientPrivilege):
        kind, summary = ConfigError, "the warehouse's role lacks a privilege"
    elif "max_locks_per_transaction" in cause:
        kind, summary = ConfigError, "the warehouse cannot lock this many tables at once (max_locks_per_transaction)"
    elif isinstance(error, errors.IntegrityError | errors.DataError):
        kind, summary = Refused, "the warehouse refused the data"
    else:
        kind, summary = PassingFault, "the warehouse failed"
    return kind(f"{summary}: {cause}", for_ledger=f"{summary}: {error_without_values(error)}")


def ident(*names: str) -> str:
    return sql.Identifier(*names).as_string()


def idents(names: Iterable[str]) -> str:
    return ", ".join(map(ident, names))


def column_list(names: Iterable[str]) -> str:
    """For an INSERT. A table may have no columns."""
    listed = idents(names)
    return f"({listed})" if listed else ""


def literal(value: object) -> str:
    return sql.quote(value)


def scalar(db: Database, query: str, *parameters: object) -> Any:
    row = db.execute(query, parameters or None).fetchone()
    return row[0] if row else None


def qualified_scalar(db: Database, query: str) -> Any:
    """The value of a query in which PostgreSQL prints every name with its schema."""
    cursor = db.execute(f"set search_path = pg_catalog; {query}; reset search_path")
    return cursor.set_result(1).fetchall()[0][0]


def column(db: Database, query: str, *parameters: object) -> list[Any]:
    return [row[0] for row in db.execute(query, parameters or None)]


def fetch(db: Database, kind: type[Row], query: str, *parameters: object) -> list[Row]:
    return db.cursor(row_factory=class_row(kind)).execute(query, parameters or None).fetchall()


def execute_all(db: Database, statements: Iterable[str]) -> None:
    """Sends the statements in one round trip."""
    if script := ";\n".join(statements):
        db.execute(script)


@contextmanager
def locked(db: Database, pipeline: str, part: date | str | None = None, *, shared: bool = False) -> Iterator[None]:
    """A transaction that holds one date or workspace of a pipeline or, with neither, the right to publish.

    Take them in that order. While the right to publish is shared, nothing is published.
    """
    with db.transaction():
        # A frozen or cut-off process must not hold the lock against its successor.
        db.execute("set local idle_in_transaction_session_timeout = '15s'")
        key = f"dayclose/{pipeline}/{part or ''}"
        db.execute(f"select pg_advisory_xact_lock{'_shared' * shared}(hashtextextended(%s, 0))", [key])
        yield


def now(db: Database) -> datetime:
    return scalar(db, "select clock_timestamp()")
