"""Serves the board inside Airflow. A user sees the pipelines whose DAGs they may read."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import cache, partial
from urllib.parse import quote, urlsplit

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.core_api.security import GetUserDep
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, PlainTextResponse

from dayclose import board
from dayclose.airflow import catalog
from dayclose.airflow.ledger import ledger
from dayclose.airflow.settings import load_settings
from dayclose.board.summaries import History
from dayclose.errors import ConfigError, DaycloseError
from dayclose.evidence.report import glance, report, status
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database
from dayclose.warehouse.records import Record

app = FastAPI(openapi_url=None, default_response_class=HTMLResponse)


@cache
def _pipelines() -> list[Pipeline]:
    """They are baked into the image, so they do not change."""
    return catalog.survey()[0]


def _readable(user: GetUserDep) -> dict[str, Pipeline]:
    dag_ids = get_auth_manager().get_authorized_dag_ids(user=user)
    return {pipeline.name: pipeline for pipeline in _pipelines() if pipeline.name in dag_ids}


def _pipeline(user: GetUserDep, name: str) -> Pipeline:
    if pipeline := _readable(user).get(name):
        return pipeline
    raise HTTPException(404, "There is no such pipeline, or you may not read it")


def _histories(pipelines: list[Pipeline], read: Callable[[Database, str], list[Record]]) -> list[History]:
    found: list[History] = []
    for warehouse in {pipeline.warehouse for pipeline in pipelines}:
        served = [pipeline for pipeline in pipelines if pipeline.warehouse == warehouse]
        try:
            with ledger(warehouse) as db:
                days = [{day["business_date"]: day for day in read(db, each.name)} for each in served]
            found += map(History, served, days)
        except DaycloseError as error:
            found += [History(each, {}, f"the ledger cannot be read: {error}") for each in served]
    return sorted(found, key=lambda history: history.pipeline.name)


def _log_link(run: Record, phase: str) -> str | None:
    dag_id, _, run_id = run["key"].partition("/")
    if not run_id:
        return None  # not one of Airflow's runs
    base = urlsplit(load_settings().base_url).path.rstrip("/")
    return f"{base}/dags/{quote(dag_id)}/runs/{quote(run_id)}/tasks/{quote(phase.replace(':', '.'))}"


@app.exception_handler(DaycloseError)
def _explain(request: Request, error: DaycloseError) -> PlainTextResponse:
    return PlainTextResponse(str(error), 404 if isinstance(error, ConfigError) else 503)


@app.get("/")
def overview(request: Request, user: GetUserDep, until: date | None = None) -> str:
    read = partial(glance, last=until or date.max, count=board.DAYS_SHOWN)
    histories = _histories(list(_readable(user).values()), read)
    return board.overview_page(histories, datetime.now(UTC), request.scope["root_path"], until)


@app.get("/{name}")
def pipeline(request: Request, user: GetUserDep, name: str) -> str:
    (history,) = _histories([_pipeline(user, name)], status)
    return board.pipeline_page(history, datetime.now(UTC), request.scope["root_path"])


@app.get("/{name}/{day}")
def business_date(request: Request, user: GetUserDep, name: str, day: date) -> str:
    found = _pipeline(user, name)
    with ledger(found.warehouse) as db:
        return board.date_page(found, report(db, name, day), request.scope["root_path"], _log_link)
