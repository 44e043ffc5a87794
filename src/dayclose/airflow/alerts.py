"""Sends notices to Slack, email and webhooks."""

import hashlib
import html
import logging
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, Self

import httpx
from airflow.providers.smtp.hooks.smtp import SmtpHook
from airflow.sdk import Context

from dayclose.airflow import runtime
from dayclose.airflow.close import Close
from dayclose.airflow.ledger import airflow_connection
from dayclose.connections import Connection
from dayclose.errors import DaycloseError, PassingFault
from dayclose.sources import api
from dayclose.spec.notify import Alert, Occasion

log = logging.getLogger(__name__)

_SLACK = "hooks.slack.com/services"
_TIMEOUT_SECONDS = 15
_HEADLINES = {"failure": "failed", "late": "is late", "deadline": "missed its deadline", "success": "is published"}


@dataclass(frozen=True, kw_only=True)
class Notice:
    event: Occasion
    pipeline: str
    date: str
    task: str | None = None
    cause: str | None = None
    log_url: str
    mend: str | None = None

    @classmethod
    def about(cls, close: Close, event: Occasion, **details: Any) -> Self:
        return cls(event=event, pipeline=close.pipeline.name, date=close.day.isoformat(), **details)

    @classmethod
    def late(cls, close: Close, task_id: str, cause: str) -> Self:
        mend = f"it goes on by itself; if it times out first: {close.command_to_run_again}"
        return cls.about(close, "late", task=task_id, cause=cause, log_url=close.log_url(task_id), mend=mend)

    @property
    def headline(self) -> str:
        return f"{self.pipeline} {self.date} {_HEADLINES[self.event]}"

    @property
    def text(self) -> str:
        details = {"Task": self.task, "Cause": self.cause, "Log": self.log_url, "To mend": self.mend}
        return "\n".join([self.headline, *(f"{name}: {value}" for name, value in details.items() if value)])


def send_once(context: Context, close: Close, notice: Notice) -> list[str]:
    """Sends to each channel that wants the notice and has not had it from this task. Returns what went wrong."""
    if notice.event == "late" and close.kind == "backfill":
        return []
    log.info("%s", notice.text)
    faults = []
    for alert in close.pipeline.alerts:
        if notice.event in alert.on:
            key = hashlib.sha256(repr((alert, notice.event, notice.event == "late" and notice.cause)).encode())
            try:
                runtime.remembered(context, f"sent-{key.hexdigest()[:16]}", partial(deliver, alert, notice))
            except DaycloseError as error:
                log.error("The alert could not be sent: %s", error)
                faults.append(str(error))
    return faults


def deliver(alert: Alert, notice: Notice) -> None:
    if alert.slack:
        text = html.escape(notice.text, quote=False)  # what Slack asks for; no <!channel> can come from the data
        post(_slack_webhook(airflow_connection(alert.slack)), {"text": text, "mrkdwn": False})
    elif alert.webhook:
        post(airflow_connection(alert.webhook), {**asdict(notice), "text": notice.text})
    elif alert.email:
        body = f'<pre style="white-space: pre-wrap">{html.escape(notice.text)}</pre>'
        try:
            with SmtpHook(alert.email.connection) as smtp:
                smtp.send_email_smtp(to=alert.email.to, subject=f"[dayclose] {notice.headline}", html_content=body)
        except Exception as error:
            raise PassingFault(f"the email through {alert.email.connection} failed: {error}") from None


def post(connection: Connection, body: dict[str, Any], path: str = "") -> None:
    """Errors never quote the address, which is often the secret."""
    try:
        with api.client_for(connection, _TIMEOUT_SECONDS) as client:
            address = api.base_url(connection)
            joined = address.path.rstrip("/") + (f"/{path.lstrip('/')}" if path else "")
            joined, _, query = joined.partition("?")
            answer = client.post(address.copy_with(path=joined or "/").copy_merge_params(query), json=body)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise PassingFault(f"{connection.id} did not answer ({type(error).__name__})") from None
    if not answer.is_success:
        raise PassingFault(f"{connection.id} answered {answer.status_code} {answer.reason_phrase}")


def _slack_webhook(connection: Connection) -> Connection:
    """As Airflow's Slack provider has it, the password is the webhook's URL or its last three parts."""
    if not (token := connection.password):
        return connection
    url = token if "://" in token else f"{connection.schema or 'https'}://{connection.host or _SLACK}/{token}"
    return Connection(id=connection.id, conn_type="http", host=url)
