"""Reads the pages of a JSON API."""

import hashlib
from collections.abc import Generator
from datetime import date
from typing import Any

import httpx

from dayclose.connections import get_connection
from dayclose.errors import Refused
from dayclose.sources.api import Api
from dayclose.sources.batch import Batch, shown
from dayclose.sources.completeness import Completeness, fields_beside, links_of
from dayclose.sources.json_records import ABSENT, Records, look_up, parse_json
from dayclose.sources.values import Converter
from dayclose.spec.base import fill_date
from dayclose.spec.pipeline import Pipeline
from dayclose.spec.sources import Http, Paging, Source


def read_pages(
    pipeline: Pipeline, source: Source, day: date, inputs: list[dict[str, Any]]
) -> Generator[Batch, None, None]:
    spec = source.http
    assert spec and source.connection
    path = fill_date(spec.path, day)
    name = f"{path.partition('?')[0]} on {source.connection}"
    params = {key: fill_date(value, day) if isinstance(value, str) else value for key, value in spec.params.items()}
    if spec.paging and spec.paging.page and spec.paging.first_page is not None:
        params[spec.paging.page] = spec.paging.first_page
    records, converter, digest = Records(source.columns), Converter(source.columns, spec), hashlib.sha256()
    seen: set[bytes] = set()
    completeness = Completeness(spec)
    rows, stated = 0, ABSENT
    with Api(get_connection(source.connection), spec) as api:
        url: httpx.URL | None = api.url(path).copy_merge_params(params)
        for page in range(1, spec.max_pages + 1):
            assert url
            where = f"{name}, page {page}"
            response, content = api.get(url, where)
            body = parse_json(where, _text(where, content))
            listed = _records(where, body, spec)
            fingerprint = hashlib.sha256(repr(listed or url).encode()).digest()
            if fingerprint in seen:
                raise Refused(f"{where}: repeats an earlier page; check paging")
            seen.add(fingerprint)
            digest.update(content)
            completeness.add_page(response, body, listed)
            yield converter.convert(records.batch(f"{where}, record", range(1, len(listed) + 1), listed))
            rows += len(listed)
            if spec.count and page == 1:
                stated = look_up(body, spec.count)
            more_expected = listed and stated != str(rows)
            url = _next_url(where, spec.paging, response, body, listed, page, rows if more_expected else None)
            if not url:
                break
        else:
            raise Refused(f"{name} has more than {spec.max_pages} pages; ask for larger ones, or raise max_pages")
    records.finish(name)
    converter.finish()
    if spec.count and stated != str(rows):
        if isinstance(stated, str) and stated.isdecimal():
            said = f"says {shown(stated)}"
        else:
            said = "is not in the response" if stated is ABSENT else "is not a whole number"
        raise Refused(f"{name} gave {rows} records, but {spec.count} {said}; check paging and count")
    completeness.require_end(where)
    inputs.append({"name": name, "sha256": digest.hexdigest(), "rows": rows, "pages": page})


def _text(where: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        raise Refused(f"{where}: is not JSON in UTF-8") from None


def _records(where: str, body: Any, spec: Http) -> list[Any]:
    listed = look_up(body, spec.records) if spec.records else body
    if not isinstance(listed, list):
        keys = f", whose keys are {', '.join(map(shown, list(body)[:20]))}" if isinstance(body, dict) else ""
        fault = f"{where}: found no list at {spec.records or 'the top'} of the response"
        raise Refused(f"{fault}{keys}; check records", for_ledger=f"{fault}; check records")
    return listed


def _next_url(
    where: str,
    paging: Paging | None,
    response: httpx.Response,
    body: Any,
    records: list[Any],
    page: int,
    rows: int | None,
) -> httpx.URL | None:
    """`rows` counts the records so far, and is None after an empty page or once the stated count is reached."""
    url = response.url
    if paging is None:
        link = links_of(response).get("next")
        return _linked(where, url, link) if link else None
    if paging.page:
        return url.copy_set_param(paging.page, (paging.first_page or 0) + page) if rows else None
    if paging.offset:
        return url.copy_set_param(paging.offset, rows) if rows else None
    key = paging.next or paging.cursor or ""
    following = look_up(body, key)
    if following is ABSENT:
        # The path may lead through a list of links.
        following = next((field.value for field in fields_beside(records, body) if field.path == key), None)
    if following in (None, False, ""):
        return None
    if not isinstance(following, str):
        raise Refused(f"{where}: {key} should hold a URL or a token; check paging")
    return _linked(where, url, following) if paging.next else url.copy_set_param(paging.param, following)


def _linked(where: str, url: httpx.URL, link: str) -> httpx.URL:
    try:
        return url.join(link)
    except (httpx.InvalidURL, ValueError):
        raise Refused(f"{where}: the link to the next page is not a URL") from None
