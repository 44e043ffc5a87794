"""Reaches a PostgreSQL that is a source, read-only."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import psycopg

from dayclose.connections import get_connection
from dayclose.errors import ConfigError, DaycloseError, PassingFault, Refused
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.error_text import error_without_values


@contextmanager
def source_database(conn_id: str) -> Iterator[psycopg.Connection]:
    try:
        with psycopg.connect(**get_connection(conn_id).libpq(), client_encoding="UTF8", keepalives_idle=60) as db:
            db.read_only = True
            db.execute("set datestyle = 'ISO'; set extra_float_digits = 3")
            yield db
    except psycopg.Error as error:
        cause = error.diag.message_primary or " ".join(str(error).split())
        # libpq gives no SQLSTATE for a failed login.
        denied = re.search(r"authentication failed|no password supplied|pg_hba\.conf|\" does not exist", cause)
        kind: type[DaycloseError]
        if isinstance(error, psycopg.OperationalError) and not denied:
            kind, fault = PassingFault, f"the connection {conn_id} failed"
        else:
            kind = Refused if isinstance(error, psycopg.DataError) else ConfigError
            fault = f"the query on {conn_id} failed"
        raise kind(f"{fault}: {cause}", for_ledger=f"{fault}: {error_without_values(error)}") from None


def bind_dates(query: str, pipeline: Pipeline, day: date) -> tuple[str, dict[str, date]]:
    """The query, fit to stand in brackets, and its parameters. Any other % in it stays a %."""
    if unknown := re.search(r"%\((?!(?:date|previous_date)\))\w+\)s|'%\((?:date|previous_date)\)s'", query):
        raise ConfigError(f"the query has {unknown[0]}; its parameters are %(date)s and %(previous_date)s, unquoted")
    escaped = re.sub(r"%(?!\((?:date|previous_date)\)s)", "%%", query)
    return escaped.rstrip("; \t\n") + "\n", {"date": day, "previous_date": pipeline.calendar.previous(day)}
