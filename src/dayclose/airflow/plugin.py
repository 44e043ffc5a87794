"""What Airflow's own processes must know of dayclose. Airflow finds it through the package's entry point."""

from typing import Any, ClassVar

from airflow import settings
from airflow.plugins_manager import AirflowPlugin

from dayclose.airflow import backfills
from dayclose.airflow.timetable import BusinessDates, Deadlines


class DayclosePlugin(AirflowPlugin):
    name = "dayclose"
    timetables: ClassVar = [BusinessDates, Deadlines]

    @classmethod
    def on_load(cls, *args: Any, **kwargs: Any) -> None:
        policies = settings.get_policy_plugin_manager()
        if not policies.is_registered(backfills):
            policies.register(backfills)
