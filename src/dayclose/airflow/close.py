"""Which pipeline and business date an Airflow run is about."""

import shlex
from dataclasses import dataclass
from datetime import date
from typing import Any, Self
from urllib.parse import quote

from airflow.sdk import Asset, Context
from airflow.sdk.exceptions import AirflowSkipException

from dayclose.airflow import catalog
from dayclose.airflow.settings import load_settings
from dayclose.airflow.timetable import date_meant_by, date_of_logical
from dayclose.errors import ConfigError
from dayclose.spec.pipeline import Pipeline


def asset_of(pipeline_name: str) -> Asset:
    return Asset(name=pipeline_name, uri=f"dayclose://{pipeline_name}/published")


def ledger_key(dag_id: str, run_id: str) -> str:
    return f"{dag_id}/{run_id}"


def business_date(pipeline: Pipeline, dag_run: Any) -> date:
    if dag_run.run_type in ("scheduled", "backfill"):
        return date_of_logical(dag_run.logical_date)
    if asked := (dag_run.conf or {}).get("date"):
        return date.fromisoformat(asked)
    zone = pipeline.schedule.timezone if pipeline.schedule else "UTC"
    if dag_run.logical_date and (day := date_meant_by(dag_run.logical_date, zone, last_minute=False)):
        return day
    if day := pipeline.calendar.latest_due(dag_run.logical_date or dag_run.run_after):
        return day
    raise ConfigError(f"{pipeline.name}: no business date is due yet; give the run a date")


@dataclass(frozen=True)
class Close:
    pipeline: Pipeline
    day: date
    dag_id: str
    run_id: str
    kind: str
    actor: str
    params: dict[str, Any]

    @classmethod
    def of(cls, context: Context, pipeline_name: str | None) -> Self:
        """A DAG that serves every pipeline has no name to give, and asks for it in its form."""
        dag_run, params = context["dag_run"], dict(context["params"])
        pipeline = catalog.find(pipeline_name or params["pipeline"])
        kind = "adhoc" if not pipeline_name else "backfill" if dag_run.run_type == "backfill" else "close"
        kind = "test" if kind == "adhoc" and params.get("dbt_command") == "test" else kind
        day, actor = business_date(pipeline, dag_run), (dag_run.triggering_user_name or "airflow").strip()
        if pipeline_name and not pipeline.calendar.is_business_date(day):
            raise AirflowSkipException(f"{pipeline.name} does not close {day} ({day:%A}); see its schedule")
        return cls(pipeline, day, dag_run.dag_id, dag_run.run_id, kind, actor, params)

    def __str__(self) -> str:
        return f"{self.pipeline.name} {self.day}"

    @property
    def key(self) -> str:
        return ledger_key(self.dag_id, self.run_id)

    @property
    def uses_kept_loads(self) -> bool:
        return self.kind == "backfill" and not self.params.get("reload")

    def phase(self, name: str, *options: str) -> list[str]:
        """The arguments of `dayclose` that run one phase of this close."""
        request = [f"--date={self.day}", f"--run={self.key}", f"--kind={self.kind}", f"--actor={self.actor}"]
        return ["phase", name, str(self.pipeline.folder), *request, *options]

    def log_url(self, task_id: str) -> str:
        return f"{self.dag_url(self.dag_id)}/runs/{quote(self.run_id)}/tasks/{quote(task_id)}"

    @staticmethod
    def dag_url(dag_id: str) -> str:
        return f"{load_settings().base_url.rstrip('/')}/dags/{dag_id}"

    @property
    def command_to_run_again(self) -> str:
        return shlex.join(["airflow", "dags", "trigger", self.pipeline.name, "--conf", f'{{"date": "{self.day}"}}'])
