"""Restate, skip, rollback and waive, run in a pod on behalf of whoever asks in Airflow."""

import textwrap
from typing import Any

from airflow.sdk import Context, Param

from dayclose.airflow import runtime
from dayclose.airflow.approval import approver
from dayclose.airflow.close import Close
from dayclose.airflow.ledger import ledger
from dayclose.airflow.phases import emit, outlet_of
from dayclose.airflow.pods import PodTask
from dayclose.errors import ConfigError
from dayclose.warehouse import watch
from dayclose.warehouse.runs import find_run

REASON = Param(type="string", pattern=r"\S", description="Why, for the ledger.")


def last_date(description: str) -> Param:
    return Param(None, type=["null", "string"], format="date", title="Last date", description=description)


class Operation(PodTask):
    """Runs the command that its task id names. Each field of the form that is filled in becomes an option."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(outlets=[outlet_of(None)], **kwargs)

    def authority(self, close: Close, context: Context) -> list[str]:
        return []

    def work(self, close: Close, context: Context) -> None:
        name, command = close.pipeline.name, self.task_id
        # A run's conf can hold more than the form asks for, such as an approver.
        fields = {key: close.params[key] for key in self.dag.params if key not in ("pipeline", "date")}
        options = [f"--{'from' if command == 'restate' else 'date'}={close.day}", f"--actor={close.actor}"]
        for key, value in fields.items():
            if value is not None and value is not False:
                options.append(f"--{key.replace('_', '-')}" if value is True else f"--{key}={value}")
        if command == "rollback":  # a retry must not go back one version further
            options.append(f"--key={close.key}/{runtime.turn(context)}")
        options += self.authority(close, context)

        def publications() -> tuple[int, int]:
            with ledger(close.pipeline.warehouse) as db:
                return watch.newest_publications(db, name)

        before = runtime.remembered(context, "before", lambda: publications()[0])
        self.run_pod(close, context, command, [command, str(close.pipeline.folder), *options], duty="operate")
        newest, of_latest_date = publications()
        if newest > before:
            emit(self, close, context, newest, is_latest=of_latest_date > before)


class Waive(Operation):
    def authority(self, close: Close, context: Context) -> list[str]:
        def quarantine() -> dict[str, Any]:
            with ledger(close.pipeline.warehouse) as db:
                run = find_run(db, close.pipeline.name, close.day)
                found = watch.date_state(db, close.pipeline.name, close.day)
            if not run or not found or run.state != "quarantined":
                raise ConfigError(f"{close} is not quarantined, so there is no check to waive")
            return {"run": run.id, "message": found.message}

        held = runtime.remembered(context, "quarantine", quarantine)
        lines = [f"Check: {close.params['check']}", f"Reason: {close.params['reason']}", ""]
        lines += f"Run {held['run']}: {held['message']}".splitlines()
        details = "\n".join(textwrap.fill(line, 100) for line in lines)
        name = approver(self, context, f"Publish {close} in spite of a check", lambda: details, four_eyes=True)
        return [f"--approver={name}", f"--run={held['run']}"]
