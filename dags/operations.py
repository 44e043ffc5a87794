"""An Airflow DAG for each command that changes history, so that nobody needs production's credentials."""

from airflow.sdk import Param

from dayclose.airflow.dags import request_dag
from dayclose.airflow.notices import Announce
from dayclose.airflow.operations import REASON, Operation, Waive, last_date

form = {
    "to": last_date("By default, the latest published date."),
    "select": Param(None, type=["null", "string"], description="By default, whatever has changed."),
    "reread_outside": Param(False, type="boolean", description="Build earlier dates from today's outside tables."),
    "reason": REASON,
}
with request_dag("restate", "Rebuilds published dates from their kept loads", form):
    Operation(task_id="restate") >> Announce(task_id="announce")

form = {"to": last_date("To skip a range of dates."), "reason": REASON}
with request_dag("skip", "Lets later dates go on without a date", form):
    Operation(task_id="skip")

form = {"version": Param(None, type=["null", "integer"], description="By default, the previous one."), "reason": REASON}
with request_dag("rollback", "Returns a date to an earlier version", form):
    Operation(task_id="rollback") >> Announce(task_id="announce")

form = {
    "check": Param(type="string", pattern=r"\S", description="The check or dbt test that failed."),
    "reason": REASON,
}
with request_dag("waive", "Publishes a quarantined date in spite of one check, once a second person approves", form):
    Waive(task_id="waive") >> Announce(task_id="announce")
