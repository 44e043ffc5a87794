"""Runs Airflow's CLI with the slow imports done, so that each task and each parse forks with them in memory."""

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

if __name__ == "__main__":
    for module in MODULES:
        import_module(module)
    main()
