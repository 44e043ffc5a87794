"""Asks a second person, inside the very task that then acts. Marking that task as a success therefore does nothing."""

import textwrap
from collections.abc import Callable
from datetime import timedelta

from airflow.sdk import Context
from airflow.sdk.exceptions import TaskAwaitingInput
from airflow.sdk.execution_time.hitl import upsert_hitl_detail

from dayclose.airflow import runtime
from dayclose.airflow.task import CloseTask
from dayclose.errors import Refused

APPROVE, REJECT = "Approve", "Reject"
_DAYS_TO_ANSWER = 7


def approver(task: CloseTask, context: Context, subject: str, details: Callable[[], str], *, four_eyes: bool) -> str:
    """The name of who approved. Until someone has, the task waits with no worker. Each try is approved anew."""
    ti, requester = context["ti"], (context["dag_run"].triggering_user_name or "").strip()
    if four_eyes and not requester:
        raise Refused("Airflow does not know who started this run, so it cannot tell a second person from the first")
    note = f"{requester} asks for this." + (" Someone else must approve it." if four_eyes else "")
    if answer := task.woken_by:  # written by the API server; unlike an XCom, no user can edit it
        if "error" in answer or not answer.get("responded_by_user"):
            raise Refused(f"nobody answered within {_DAYS_TO_ANSWER} days")
        name = answer["responded_by_user"]["name"].strip()
        if answer["chosen_options"] != [APPROVE]:
            raise Refused(f"{name} rejected it")
        if not four_eyes or name != requester:
            task.log.info("%s approved it", name)
            return name
        note = f"{name} asked for this and cannot approve it too. Someone else must."
    task.log.info("%s", note)
    # Indented, so that Markdown shows what people and data wrote as plain text.
    quoted = textwrap.indent(
        "\n".join(f"{note}\n\n{runtime.remembered(context, 'details', details)}".splitlines()), "    "
    )
    upsert_hitl_detail(ti_id=ti.id, options=[APPROVE, REJECT], subject=subject, body=quoted, params={})
    raise TaskAwaitingInput(method_name="resume", timeout=timedelta(days=_DAYS_TO_ANSWER))
