import base64
import json
import logging
import re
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
        (None, [(200, {"Link": '</r?p=2>; rel="Next last"'}, {"r": ONE}), {"r": TWO}], ["/r", "/r?p=2"]),
        ({"next": "@odata.nextLink"}, [{"r": ONE, "@odata.nextLink": "r?p=2"}, {"r": TWO}], ["/r", "/r?p=2"]),
        ({"next": "a.b.c.d"}, [{"r": ONE, "a": {}, "a.b": {"c.d": "?p=2"}}, {"r": TWO}], ["/r", "/r?p=2"]),
        (
            {"next": "links.next.href"},
            [{"r": ONE, "links": [{"rel": "self", "href": "/r"}, {"rel": "next", "href": "/r?p=2"}]}, {"r": TWO}],
            ["/r", "/r?p=2"],
        ),
        (
            {"next": "nextRecordsUrl"},
            [{"r": ONE, "totalSize": 2, "done": False, "nextRecordsUrl": "/r/2"}, {"r": TWO, "done": True}],
            ["/r", "/r/2"],
        ),
        (
            {"offset": "skip"},
            [
                {"r": ONE + TWO, "skip": 0, "limit": 2, "total": 2},
                (200, {"Content-Range": "*/*"}, {"r": [], "skip": 2}),
            ],
            ["/r", "/r?skip=2"],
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


THREE = [{"n": 1}, {"n": 2}, {"n": 3}]


@pytest.mark.parametrize(
    ("beside", "headers", "field"),
    [
        ({"@odata.nextLink": "https://proxy.example/r?$skip=3"}, {}, "@odata.nextLink"),
        ({"nextRecordsUrl": "/query/01g-2000"}, {}, "nextRecordsUrl"),
        ({"paging": {"next": {"after": "abc"}}}, {}, "paging.next.after"),
        ({"links": [{"rel": "next", "href": "/r/2"}]}, {}, "links.next.href"),
        ({"a": {"b": [{"weiter": "/r/2"}]}}, {}, "a.b.weiter"),
        ({"weiter": "https://proxy.example/x?s=2"}, {}, "weiter"),
        ({"links": {"last": "/r?page=2"}}, {}, "links.last"),
        ({"c": "dXNlcjpVMEc5V0ZYTlo="}, {}, "c"),
        ({"offset": "itr8a/rec71"}, {}, "offset"),
        ({"LastEvaluatedKey": {"id": "ann"}}, {}, "LastEvaluatedKey.id"),
        ({"weiter": "r/rest"}, {}, "weiter"),
        ({"weiter": "page_2"}, {}, "weiter"),
        ({"page": 0, "last_page": 1}, {}, "last_page"),
        ({"next_page": 1}, {}, "next_page"),
        ({"has_more": "true"}, {}, "has_more"),
        ({"has_more": False, "cursor": "abc"}, {}, "cursor"),
        ({"done": False}, {}, "done"),
        ({"isLast": 0}, {}, "isLast"),
        ({"fertig": False}, {}, "fertig"),
        ({"status": "partial"}, {}, "status"),
        ({"meta": {"total": "4"}}, {}, "meta.total"),
        ({"gesamt": 250}, {}, "gesamt"),
        ({"seiten": 2}, {}, "seiten"),
        ({"totalPages": 3}, {}, "totalPages"),
        ({"per_page": 3}, {}, "per_page"),
        ({"max": 3, "next_update": None}, {}, "max"),
        ({"offset": 3}, {}, "offset"),
        ({"token": "abcdef"}, {}, "token"),
        ({"total": {"value": 3, "relation": "gte"}}, {}, "total.relation"),
        ({"message": "Showing 3 of 2,345 results"}, {}, "message"),
        ({"warning": "Result limited to 3 rows"}, {}, "warning"),
        ({"status": "IN_PROGRESS"}, {}, "status"),
        ({"success": False}, {}, "success"),
        ({"credits": {"next": "/r?page=2"}}, {}, "credits.next"),
        ({}, {"X-Total-Count": "4"}, "X-Total-Count"),
        ({}, {"x-wp-totalpages": "2"}, "x-wp-totalpages"),
        ({}, {"x-ms-continuation": "abc"}, "x-ms-continuation"),
        ({}, {"X-Weiter": "/r?s=2"}, "X-Weiter"),
        ({}, {"Content-Range": "items 0-2/9"}, "Content-Range"),
        ({}, {"Content-Range": "0-2/*"}, "Content-Range"),
        ({}, {"Link": '</r?page=2>; rel="last"'}, "Link.last"),
    ],
)
def test_a_sign_of_more_is_refused_until_it_is_called_harmless(fetch, beside, headers, field):
    answer = (200, headers, {"r": THREE, **beside})
    with pytest.raises(Refused, match=f"more than these 3 records: {re.escape(field)} .*set paging.*harmless"):
        fetch(answer, records="r")
    assert fetch(answer, records="r", harmless=[field]) == [1, 2, 3]


@pytest.mark.parametrize(
    ("beside", "headers"),
    [
        ({"base": "VND", "date": "2026-01-15", "amount": 1.0, "zone": "Asia/Ho_Chi_Minh", "note": "Mid rates."}, {}),
        ({"success": True, "timestamp": 1768435200, "status": 200, "request_id": "7f3a9c", "took": 12}, {}),
        ({"links": {"self": "/r?page=1", "last": "/r?page=1", "next": None}, "by": "https://ecb.example/fx"}, {}),
        ({"@odata.context": "/$metadata#Rates", "@odata.count": 3, "url": "/r", "errors": []}, {}),
        ({"page": 1, "total_pages": 1, "per_page": 3, "total": 3, "has_more": False, "next_cursor": ""}, {}),
        ({"totalSize": 3, "done": True, "limit": 100, "rate_limit": {"remaining": 99}}, {}),
        ({}, {"X-Total-Count": "3", "Content-Range": "0-2/3", "X-Next-Page": "", "X-RateLimit-Remaining": "59"}),
        ({}, {"ETag": "a1B2", "CF-Ray": "8f1c-SIN", "Accept-Ranges": "bytes", "Link": '</docs>; rel="help"'}),
    ],
)
def test_ordinary_metadata_is_no_sign_of_more(fetch, beside, headers):
    assert fetch((200, headers, {"r": THREE, **beside}), records="r") == [1, 2, 3]


@pytest.mark.parametrize(
    ("settings", "answers", "field"),
    [
        ({"paging": {"next": "nxt"}}, [{"r": ONE, "next": "/2"}], "next"),
        ({"paging": {"next": "n"}}, [{"r": ONE, "n": None, "has_more": True}], "has_more"),
        ({"paging": {"next": "n"}}, [(200, {"Link": '</2>; rel="next"'}, {"r": ONE, "n": None})], "Link.next"),
        ({"paging": {"cursor": "c"}}, [{"r": ONE, "c": "x", "total": 3}, {"r": TWO}], "total"),
        ({"paging": NUMBERED}, [{"r": ONE, "pages": 5}, {"r": []}], "pages"),
        ({"paging": {"offset": "skip"}}, [{"r": ONE}, {"r": [], "done": False}], "done"),
        ({"paging": NUMBERED, "count": "count"}, [{"r": ONE, "count": 1, "more": True}], "more"),
        ({"params": {"limit": 1}}, [{"r": ONE}], "limit"),
    ],
)
def test_paging_cannot_end_against_another_sign(fetch, settings, answers, field):
    with pytest.raises(Refused, match=f"records: {field} "):
        fetch(*answers, records="r", **settings)


def test_a_sign_is_named_without_its_value_and_a_harmless_path_covers_what_is_below(fetch):
    answer = {"r": ONE, "by_account": {"0071000123": "s3cret"}}
    with pytest.raises(Refused, match=r"by_account\.0071000123") as refusal:
        fetch(answer, records="r")
    assert "s3cret" not in str(refusal.value) and "0071" not in refusal.value.for_ledger
    assert fetch(answer, records="r", harmless=["by_account"]) == [1]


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
        ([(206, {"Content-Range": "items 0-0/2"}, ONE)], {}, Refused, "206 Partial Content, so there are more"),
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
