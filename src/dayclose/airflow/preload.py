"""Runs Airflow's CLI with the slow imports done, so that each task and each parse forks with them in memory."""

import sys
from importlib import import_module

from airflow.__main__ import main

MODULES = (
    "airflow.sdk.execution_time.task_runner",
    "airflow.providers.cncf.kubernetes.operators.pod",
    "dayclose.airflow.secrets",
    "dayclose.airflow.phases",
    "dayclose.airflow.notices",
    "dayclose.airflow.dags",
)


def keep_trigger_logs() -> None:
    """The triggerer reads 4 KiB of log a turn, and drops what is unread when a trigger ends. Let it read it all."""
    supervisor = import_module("airflow.sdk.execution_time.supervisor")
    supervisor.make_buffered_socket_reader.__kwdefaults__["buffer_size"] = 1 << 20


if __name__ == "__main__":
    for module in MODULES:
        import_module(module)
    if "triggerer" in sys.argv:
        keep_trigger_logs()
    main()
