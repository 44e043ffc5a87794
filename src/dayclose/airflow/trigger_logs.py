"""Keeps the triggerer from losing the logs of models that end together.

It reads 4 KiB of log a turn, and closes a trigger's log file on hearing that it has ended, read or not.
"""

import selectors
from functools import wraps
from typing import Any

from airflow.jobs.triggerer_job_runner import TriggerRunnerSupervisor
from airflow.sdk.execution_time.supervisor import make_buffered_socket_reader

_MORE_THAN_A_SOCKET_HOLDS = 1 << 20


def read_logs_whole_and_first() -> None:
    register = TriggerRunnerSupervisor._register_pipe_readers

    @wraps(register)
    def register_with_logs_first(self: Any, stdout: Any, stderr: Any, requests: Any, logs: Any, **kwargs: Any) -> None:
        register(self, stdout, stderr, requests, logs, **kwargs)
        lines, select = self._process_log_messages_from_subprocess(), self.selector.select
        reader = make_buffered_socket_reader(
            lines, on_close=self._on_socket_closed, buffer_size=_MORE_THAN_A_SOCKET_HOLDS
        )
        self.selector.modify(logs, selectors.EVENT_READ, reader)
        self.selector.select = lambda timeout: sorted(select(timeout), key=lambda ready: ready[0].fileobj is not logs)

    TriggerRunnerSupervisor._register_pipe_readers = register_with_logs_first
