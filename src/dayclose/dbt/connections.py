"""dbt's connections. Each enters the workspace, and sends the project's SQL through the workspace's guard."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import psycopg2
from dbt.adapters.postgres import connections
from psycopg2 import extensions

from dayclose.dbt import internals
from dayclose.dbt.code import Code
from dayclose.errors import Refused
from dayclose.warehouse.error_text import without_values
from dayclose.warehouse.workspace.guard import Guard, Step

log = logging.getLogger(__name__)


@contextmanager
def guarded_connections(guard: Guard, code: Code) -> Iterator[None]:
    pool = _Pool(guard, code)
    driver = SimpleNamespace(**vars(psycopg2) | {"connect": pool.take})
    try:
        with (
            patch.object(connections, "psycopg2", driver),
            patch.object(connections.PostgresConnectionManager, "_close_handle", staticmethod(pool.give_back)),
        ):
            yield
    finally:
        pool.close()


class _Connection(extensions.connection):
    pool: "_Pool"

    def run(self, sql: str) -> Any:
        """Runs dayclose's own SQL."""
        cursor = extensions.cursor(self)
        cursor.execute(sql)
        return cursor


class _Cursor(extensions.cursor):
    def execute(self, sql: str, bindings: Any = None) -> None:
        guard, node = self.connection.pool.guard, internals.current_node()
        # Only a seed's INSERT has bindings. Its thousands of placeholders hold no name.
        head, mark, placeholders = sql.partition("(%s") if bindings else (sql, "", "")
        try:
            steps = guard.steps(head, node)
            steps[-1].text += mark + placeholders
            for step in steps:
                self._run(step, bindings, node)
        except Refused as refusal:
            raise psycopg2.DatabaseError(str(refusal)) from None
        except psycopg2.Error as error:
            raise self.connection.pool.reworded(error) from None

    def _run(self, step: Step, bindings: Any, node: str | None) -> None:
        connection, guard = self.connection, self.connection.pool.guard
        # After dbt's own COMMIT, psycopg2 still takes a transaction to be open, so each statement commits by itself.
        commits_by_itself = (
            connection.status == extensions.STATUS_BEGIN
            and connection.get_transaction_status() == extensions.TRANSACTION_STATUS_IDLE
        )
        needs_a_transaction = step.is_checked and commits_by_itself and not step.needs_no_transaction
        if needs_a_transaction:
            connection.run("begin")
        try:
            super().execute(step.text, bindings)
            if step.is_checked:
                guard.check(node, connection.run(guard.locks_query).fetchall())
            if step.may_grant:
                guard.check_rights(connection.run(guard.rights_query).fetchall())
        except BaseException:
            if needs_a_transaction and not connection.closed:
                connection.run("rollback")
            raise
        if needs_a_transaction:
            connection.run("commit")


class _Pool:
    """dbt opens a connection for each node. Reusing them also saves the time."""

    def __init__(self, guard: Guard, code: Code) -> None:
        self.guard, self.code = guard, code
        self.idle: list[_Connection] = []

    def take(self, **parameters: Any) -> _Connection:
        try:
            handle = self.idle.pop()
        except IndexError:
            handle = psycopg2.connect(**parameters, connection_factory=_Connection, cursor_factory=_Cursor)
            handle.pool, handle.autocommit = self, True
        try:
            handle.run(self.guard.session_statement)
        except psycopg2.Error:
            handle.close()
            raise
        handle.autocommit = False
        return handle

    def give_back(self, connection: Any) -> None:
        handle = connection.handle
        if handle is None:  # it never opened
            return
        try:
            handle.rollback()
            handle.autocommit = True
            # As good as new: no settings, role, temporary tables or locks of the node before.
            handle.run("discard all")
        except psycopg2.Error:
            handle.close()
        else:
            self.idle.append(handle)

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()

    def reworded(self, error: psycopg2.Error) -> psycopg2.Error:
        """The error under official names, and without row values: dbt's message goes into the ledger."""
        if not error.pgcode:
            return error
        names, diag = self.guard.names, error.diag

        def official(text: str) -> str:
            for schema in names.schemas:
                text = re.sub(rf"{names.workspace.schema_for(schema)}\b", schema.replace("\\", "\\\\"), text)
            return self.code.without_env_values(text)

        sqlstate = "P0001" if diag.source_function == "exec_stmt_raise" else error.pgcode
        message = without_values(sqlstate, diag.message_primary or "")
        if sqlstate.startswith("42") and diag.message_hint:
            message += f"\nHINT: {diag.message_hint}"
        if message != str(error).strip():
            log.info("%s", official(str(error).strip()))
        return psycopg2.DatabaseError(official(message))
