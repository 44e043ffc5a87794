import email
import email.policy
import json
import socket
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from dayclose.airflow.alerts import Notice, deliver
from dayclose.errors import PassingFault
from dayclose.spec.notify import Alert
from tests.airflow.receivers import http_receiver

NOTICE = Notice(
    event="failure",
    pipeline="bank",
    date="2026-01-15",
    task="gate",
    cause="a bad value: <!channel> & <b>Hà Nội</b>",
    log_url="http://airflow/log",
    mend="airflow dags trigger bank",
)


@pytest.fixture
def receiver():
    with http_receiver() as server:
        yield server


@pytest.fixture
def define(monkeypatch):
    return lambda name, **fields: monkeypatch.setenv(f"AIRFLOW_CONN_{name.upper()}", json.dumps(fields))


def test_slack_gets_the_text_with_nothing_of_the_data_as_markup(receiver, define):
    define("slack", conn_type="slackwebhook", password=f"{receiver.url}/services/T0/B0/token")
    deliver(Alert(slack="slack"), NOTICE)
    assert receiver.posts[0][1]["text"].splitlines() == [
        "bank 2026-01-15 failed",
        "Task: gate",
        "Cause: a bad value: &lt;!channel&gt; &amp; &lt;b&gt;Hà Nội&lt;/b&gt;",
        "Log: http://airflow/log",
        "To mend: airflow dags trigger bank",
    ]


def test_a_refusal_is_reported_without_the_webhooks_secret(receiver, define, caplog):
    caplog.set_level("INFO")
    define("slack", conn_type="slackwebhook", password=f"{receiver.url}/services/T0/B0/canary")
    with pytest.raises(PassingFault, match=r"^slack answered 403 Forbidden$"):
        deliver(Alert(slack="slack"), NOTICE)
    assert "canary" not in caplog.text


def test_a_webhook_gets_the_fields(receiver, define):
    define("pager", conn_type="http", host=f"{receiver.url}/hook?key=1")
    deliver(Alert(webhook="pager"), NOTICE)
    assert receiver.posts == [("/hook?key=1", {**vars(NOTICE), "text": NOTICE.text})]


def test_an_email_reaches_each_address(define):
    received = []

    async def keep(server, session, envelope):
        received.append(envelope)
        return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(SimpleNamespace(handle_DATA=keep), hostname="127.0.0.1", port=port)
    extra = {"from_email": "dayclose@example.com", "disable_ssl": True, "disable_tls": True}
    define("mail", conn_type="smtp", host="127.0.0.1", port=port, extra=extra)
    server.start()
    try:
        deliver(Alert(email={"connection": "mail", "to": ["a@example.com", "b@example.com"]}), NOTICE)
    finally:
        server.stop()

    message = email.message_from_bytes(received[0].content, policy=email.policy.default)
    assert received[0].rcpt_tos == ["a@example.com", "b@example.com"]
    assert message["subject"] == "[dayclose] bank 2026-01-15 failed"
    assert "&lt;b&gt;Hà Nội&lt;/b&gt;" in message.get_body().get_content()
