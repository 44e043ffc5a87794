"""The tasks of the ad hoc dbt DAG."""

import json
import textwrap
from typing import Any

from airflow.sdk import Context, Param

from dayclose.airflow.approval import approver
from dayclose.airflow.close import Close
from dayclose.airflow.ledger import ledger
from dayclose.airflow.phases import Gate
from dayclose.airflow.pods import PodTask
from dayclose.airflow.settings import load_settings
from dayclose.errors import ConfigError, Refused
from dayclose.warehouse import watch
from dayclose.warehouse.runs import find_run

_LEFT_OUT_BY = {
    "build": (),
    "run": ("seed", "snapshot"),
    "seed": ("model", "snapshot"),
    "snapshot": ("model", "seed"),
    "test": (),
}

FORM = {
    "dbt_command": Param(
        "build",
        type="string",
        enum=list(_LEFT_OUT_BY),
        description="All but test also rebuild what is downstream, and go through the tests, the gate and publication.",
    ),
    "select": Param(type="string", pattern=r"\S", description="dbt's selection syntax, such as mart_loans+."),
    "exclude": Param(None, type=["null", "string"]),
    "vars": Param(None, type=["null", "object"], description="Added to the pipeline's own."),
    "warn_error": Param(False, type="boolean", description="Let a test's warning fail the run."),
    "fail_fast": Param(True, type="boolean"),
    "full_refresh": Param(False, type="boolean", description="Build incremental models from scratch. Needs approval."),
}


def dbt_options(params: dict[str, Any]) -> list[str]:
    left_out = (f"resource_type:{kind}" for kind in _LEFT_OUT_BY[params["dbt_command"]])
    exclude = " ".join([params["exclude"] or "", *left_out]).strip()
    return [
        f"--select={params['select']}",
        *[f"--exclude={exclude}"] * bool(exclude),
        f"--vars={json.dumps(params['vars'] or {})}",
        *(f"--{flag.replace('_', '-')}" for flag in ("warn_error", "fail_fast", "full_refresh") if params[flag]),
    ]


class AdhocBuild(PodTask):
    """Whichever branch it is on, it runs no full refresh without an approval."""

    def work(self, close: Close, context: Context) -> None:
        _require_settled(close)
        options = dbt_options(close.params)
        if close.params["full_refresh"]:
            if close.kind == "test":
                raise ConfigError("dbt test has nothing to refresh; turn full_refresh off")

            def details() -> str:
                preview = self.run_pod(close, context, "build", close.phase("build", *options, "--dry-run"))
                lines = [" ".join(options), "", *preview["message"].splitlines()]
                return "\n".join(textwrap.fill(line, 100) for line in lines)

            name = approver(self, context, f"Full refresh of {close}", details, four_eyes=load_settings().four_eyes)
            options.append(f"--approver={name}")
        self.run_pod(close, context, "build", close.phase("build", *options, "--reason=" + _reason(close.params)))


def _require_settled(close: Close) -> None:
    """A new run supersedes the date's open one, which must never be tonight's close."""
    with ledger(close.pipeline.warehouse) as db:
        if not watch.published_by(db, [close.pipeline.name], close.day):
            raise Refused(f"{close} is not published; close it first: {close.command_to_run_again}")
        run = find_run(db, close.pipeline.name, close.day)
    if close.kind != "test" and run and run.key != close.key and run.state in ("running", "waiting"):
        raise Refused(f"{close}: the run {run.key} is under way; ask again once it has ended")


def _reason(params: dict[str, Any]) -> str:
    return " ".join(["dbt", params["dbt_command"], *dbt_options(params)])


class AdhocGate(Gate):
    def work(self, close: Close, context: Context) -> None:
        with ledger(close.pipeline.warehouse) as db:
            if not find_run(db, close.pipeline.name, close.day, close.key):
                raise Refused(f"{close}: nothing was built. Marking a task as a success does not approve or run it")
        super().work(close, context)
