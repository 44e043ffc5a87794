"""Reaches a PostgreSQL that is a source, read-only."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import psycopg

from dayclose.connections import get_connection
from dayclose.errors import ConfigError, PassingFault, Refused
from dayclose.spec.pipeline import Pipeline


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
        if isinstance(error, psycopg.OperationalError) and not denied:
            raise PassingFault(f"the connection {conn_id} failed: {cause}") from None
        kind = Refused if isinstance(error, psycopg.DataError) else ConfigError
        raise kind(f"the query on {conn_id} failed: {cause}") from None


def bind_dates(query: str, pipeline: Pipeline, day: date) -> tuple[str, dict[str, date]]:
    """The query, fit to stand in brackets, and its parameters. Any other % in it stays a %."""
    if unknown := re.search(r"%\((?!(?:date|previous_date)\))\w+\)s|'%\((?:date|previous_date)\)s'", query):
        raise ConfigError(f"the query has {unknown[0]}; its parameters are %(date)s and %(previous_date)s, unquoted")
    escaped = re.sub(r"%(?!\((?:date|previous_date)\)s)", "%%", query)
    return escaped.rstrip("; \t\n") + "\n", {"date": day, "previous_date": pipeline.calendar.previous(day)}
