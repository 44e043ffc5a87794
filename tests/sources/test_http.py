import base64
import json
import logging
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from dayclose.errors import ConfigError, PassingFault, Refused

ONE, TWO = [{"n": 1}], [{"n": 2}]
NUMBERED = {"page": "p", "first_page": 1}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        answer = self.server.answers.pop(0)
        if answer == "hang":
            self.rfile.read(1)  # until the client gives up
            return
        status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def api():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(api, load, monkeypatch):
    """Loads a source from a server that gives these answers in turn. `fetch.pauses` are the pauses asked for."""

    def fetch(*answers, uri="http://:s3cret@{}", **settings):
        api.answers, api.requests = list(answers), []
        monkeypatch.setenv("AIRFLOW_CONN_API", uri.format(f"127.0.0.1:{api.server_port}"))
        return [int(n) for (n,) in load({"n": "int"}, connection="api", http={"path": "/r", **settings})]

    fetch.pauses = []
    monkeypatch.setattr("time.sleep", fetch.pauses.append)
    return fetch


@pytest.mark.parametrize(
    ("uri", "header", "value"),
    [
        ("http://:s3cret@{}/v1", "Authorization", "Bearer s3cret"),
        ("http://me:s3cret@{}/v1", "Authorization", "Basic " + base64.b64encode(b"me:s3cret").decode()),
        ("http://http://{}/v1?X-Api-Key=s3cret", "X-Api-Key", "s3cret"),
    ],
)
def test_the_request_has_the_date_and_the_connections_credentials(fetch, api, load, uri, header, value):
    settings = {"path": "/r/{date:%Y%m%d}?a=1", "params": {"day": "{date}", "size": 50}, "records": "data.items"}
    assert fetch({"data": {"items": ONE}}, uri=uri, **settings) == [1]
    path, headers = api.requests[0]
    assert (path, headers[header]) == ("/v1/r/20260115?a=1&day=2026-01-15&size=50", value)
    assert load.inputs[0]["name"] == "/r/20260115 on api"
    assert "s3cret" not in str(load.inputs)


def test_a_query_in_the_path_is_kept(fetch, api):
    fetch(ONE, path="/r?day={date}")
    assert api.requests[0][0] == "/r?day=2026-01-15"


@pytest.mark.parametrize(
    ("paging", "answers", "paths"),
    [
        (None, [(200, {"Link": '</r?p=2>; rel="next"'}, {"r": ONE}), {"r": TWO}], ["/r", "/r?p=2"]),
        ({"next": "l.n"}, [{"r": ONE, "l": {"n": "/r?p=2"}}, {"r": TWO, "l": {"n": None}}], ["/r", "/r?p=2"]),
        (
            {"cursor": "c", "param": "after"},
            [{"r": ONE, "c": "a&b"}, {"r": [], "c": 7}, {"r": TWO}],
            ["/r", "/r?after=a%26b", "/r?after=7"],
        ),
        (NUMBERED, [{"r": ONE}, {"r": TWO}, {"r": []}], ["/r?p=1", "/r?p=2", "/r?p=3"]),
        ({"offset": "skip"}, [{"r": ONE + TWO}, {"r": []}], ["/r", "/r?skip=2"]),
    ],
)
def test_paging(fetch, api, paging, answers, paths):
    assert fetch(*answers, records="r", paging=paging) == [1, 2]
    assert [path for path, _ in api.requests] == paths


def test_numbered_pages_end_at_the_stated_count(fetch):
    assert fetch({"r": ONE, "all": 2}, {"r": TWO, "all": 2}, records="r", count="all", paging=NUMBERED) == [1, 2]


def test_backoff_grows_and_honours_retry_after(fetch):
    in_two_minutes = format_datetime(datetime.now(UTC) + timedelta(minutes=2), usegmt=True)
    cut_off = (200, {"Content-Length": 99}, b"[")
    answers = [(429, {"Retry-After": "42"}, b""), (503, {"Retry-After": in_two_minutes}, b""), (500, {}, b""), cut_off]
    assert fetch(*answers, ONE) == [1]
    seconds, until_date, third, fourth = fetch.pauses
    assert (seconds, 60 < until_date <= 120, 2 <= third <= 2.5, 4 <= fourth <= 4.5) == (42, True, True, True)


@pytest.mark.parametrize(
    ("answers", "settings", "error", "message"),
    [
        (["hang"], {"timeout": "0.2s", "retries": 0}, PassingFault, "no full answer within the timeout"),
        ([(502, {}, b"")] * 2, {"retries": 1}, PassingFault, "502 Bad Gateway, after 2 tries"),
        ([(429, {"Retry-After": "86400"}, b"")], {}, PassingFault, "asks for a pause of 86400 s"),
        ([(404, {}, b"")], {}, PassingFault, "404"),
        ([(401, {}, b"bad token s3cret")], {}, ConfigError, "401.*the credentials of the connection api"),
        ([b"<html>"], {}, Refused, "page 1: is cut off or is not JSON"),
        ([{"rates": ONE}], {}, Refused, "no list at the top.*'rates'; check records"),
        ([[{"n": 1}, {"n": 1.5}]], {}, Refused, "page 1, record 2, column n: '1.5' would be rounded"),
        ([{"r": ONE, "has_more": True}], {"records": "r"}, Refused, "there are more pages; set paging"),
        ([{"r": ONE, "next": "/2"}], {"records": "r", "paging": {"next": "nxt"}}, Refused, "there are more pages"),
        ([{"r": ONE, "all": 2}], {"records": "r", "count": "all"}, Refused, "gave 1 records, but all says '2'"),
        ([(200, {"Link": '<http://a:b/>; rel="next"'}, ONE)], {}, Refused, "is not a URL"),
        ([ONE, ONE], {"paging": NUMBERED}, Refused, "page 2: repeats an earlier page"),
        ([ONE, TWO], {"paging": NUMBERED, "max_pages": 2}, Refused, "more than 2 pages"),
        ([(302, {"Location": "/r"}, b"")] * 6, {}, Refused, "redirected more than 5 times"),
    ],
)
def test_faults(fetch, answers, settings, error, message):
    with pytest.raises(error, match=f"source txn: /r on api.*{message}") as fault:
        fetch(*answers, **settings)
    assert "s3cret" not in str(fault.value)


def test_credentials_go_to_the_connections_host_only_and_links_are_not_logged(fetch, api, caplog):
    caplog.set_level(logging.INFO)
    elsewhere = f"http://localhost:{api.server_port}/r?token=s3cret"
    for answer in ((302, {"Location": elsewhere}, b""), (200, {"Link": f'<{elsewhere}>; rel="next"'}, ONE)):
        with pytest.raises(Refused, match="away from the connection's host") as refusal:
            fetch((307, {"Location": "/moved?token=s3cret"}, b""), answer, TWO)
        assert len(api.requests) == 2
        assert "s3cret" not in str(refusal.value) + caplog.text


def test_a_token_with_a_line_end_is_refused_without_being_shown(fetch):
    with pytest.raises(ConfigError, match="padded") as refusal:
        fetch(ONE, uri="http://:s3cret%0A@{}")
    assert "s3cret" not in str(refusal.value)
