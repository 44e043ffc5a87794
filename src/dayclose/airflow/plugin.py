"""What Airflow's own processes must know of dayclose. Airflow finds it through the package's entry point."""

import sys
from typing import Any, ClassVar
from urllib.parse import urlsplit

from airflow import settings
from airflow.plugins_manager import AirflowPlugin

from dayclose.airflow import backfills
from dayclose.airflow.settings import load_settings
from dayclose.airflow.timetable import BusinessDates, Deadlines


async def _board(scope: Any, receive: Any, send: Any) -> None:
    from dayclose.airflow.pages import app  # only the API server needs it

    await app(scope, receive, send)


_BOARD_URL = urlsplit(load_settings().base_url).path.rstrip("/") + "/dayclose/"


class DayclosePlugin(AirflowPlugin):
    name = "dayclose"
    timetables: ClassVar = [BusinessDates, Deadlines]
    fastapi_apps: ClassVar = [{"name": "dayclose", "url_prefix": "/dayclose", "app": _board}]
    external_views: ClassVar = [
        {"name": "Closes", "href": _BOARD_URL, "destination": "nav", "url_route": "closes", "nav_top_level": True}
    ]

    @classmethod
    def on_load(cls, *args: Any, **kwargs: Any) -> None:
        policies = settings.get_policy_plugin_manager()
        if not policies.is_registered(backfills):
            policies.register(backfills)
        if "triggerer" in sys.argv:
            from dayclose.airflow.trigger_logs import read_logs_whole_and_first

            read_logs_whole_and_first()
