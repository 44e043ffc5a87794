"""Decides whether an API's last page shows any sign that there are more records.

The rule is closed. Each value beside the records must be plain text, agree with what was read, or have a name that
is known to be harmless. So a link, token, flag or number under a name that nobody foresaw is a sign.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import httpx

from dayclose.errors import Refused
from dayclose.sources.batch import heading_key
from dayclose.spec.sources import Http

_SIGNS_NAMED = 10

# These match a name as lower-case words: hasNextPage is "has next page".
_ONWARD = re.compile(
    r"next(?!js)|cursor|continu|\bmore\b|hasmore|truncat|partial|incomplete|exceeded|timed out|remaining|"
    r"\b(after|marker|bookmark|scroll|locator|resum\w+)\b|\b(page|paging) ?token|\blast (\w+ )?(key|id)\b"
)
_POSITION = re.compile(r"\btoken$|^offset$")
_BACKWARD = re.compile(r"\b(self|current|first|prev|previous|before)\b")
_FINISHED = re.compile(r"\b(done|last|complete|completed|finished|final|eof|end of|no more)\b")
_PAGE_SIZE = re.compile(
    r"^(limit|size|top|take|max|rows|count)$|per ?page|page ?(size|len|limit)|max ?(results|records|items|rows)"
)
_PAGE_COUNT = re.compile(r"pages|\b(last|total|max) ?page\b|page ?(count|total)")
_TOTAL = re.compile(r"total|\bcount\b|\bfound\b|\bhits\b")
_ABOUT_THE_CALL = re.compile(
    r"\b(ok|success|successful|status|code|error|version|cached|historical|empty|(un)?sorted|(un)?paged|etag|"
    r"time|timestamp|date|year|month|day|at|unix|updated|generated|took|elapsed|duration|ms|seconds|ttl|"
    r"(request|trace|correlation) ?id|context|schema|docs|documentation|terms|license)$"
)
_ABOUT_QUOTA = re.compile(r"\brate ?limit|\bquota|\bretry\b|\bcredits?\b")
_PAGING_HEADER = re.compile(r"total|\bcount\b|pages|\bpage$|pagina|paging|\brange$")

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?")
_LINK = re.compile(r"(https?://|\.{0,2}/|\?).*|[^\s?]+\?\S+=\S*", re.IGNORECASE)
_MOMENT = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(T[0-9:.]+(Z|[-+][0-9:]+)?)?|[0-9]{1,2}:[0-9:.]+")
_WORD = re.compile(r"[A-Z]{1,12}|[A-Z]?[a-z]{1,15}")
_VERSION = re.compile(r"[vV][0-9]+|[vV]?[0-9]+(\.[0-9]+)+")
_SAYS_CUT_SHORT = re.compile(r"^(next|more)$|truncat|partial|incomplete|\bmore (results|records|rows|pages|data)", re.I)
_SAYS_UNFINISHED = re.compile(r"^(in.?progress|pending|running|queued|processing|failed|error|gte?)$", re.I)
_SAYS_A_LIMIT = re.compile(r"\b(limited to|capped at|only the first) [0-9]", re.I)
_PART_OF = re.compile(r"(?P<part>[0-9]+)\s*(?:of|out of)\s*(?P<whole>[0-9][0-9,]*)", re.I)
_FLAGS = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}


@dataclass(frozen=True)
class Field:
    """One value beside the records, or a header."""

    keys: tuple[str, ...]
    value: str | bool | None

    @property
    def path(self) -> str:
        return ".".join(self.keys)

    @cached_property
    def name(self) -> str:
        return _words(self.keys[-1])

    @cached_property
    def full_name(self) -> str:
        return _words(self.path)

    @property
    def is_blank(self) -> bool:
        return self.value is None or str(self.value).strip().lower() in ("", "null")

    @property
    def number(self) -> Decimal | None:
        return Decimal(self.value) if isinstance(self.value, str) and _NUMBER.fullmatch(self.value) else None

    @property
    def flag(self) -> bool | None:
        if self.number in (0, 1) and _FINISHED.search(self.name) and not _PAGE_COUNT.search(self.name):
            return self.number == 1
        return _FLAGS.get(str(self.value).lower())


def fields_beside(records: list[Any], body: Any) -> Iterator[Field]:
    """Every value in the body but the records. An item of a list is named by its `rel`, as in links.next.href."""
    pending: list[tuple[tuple[str, ...], Any]] = [((), body)]
    while pending:
        keys, value = pending.pop()
        if isinstance(value, dict):
            pending += [((*keys, key), item) for key, item in reversed(value.items())]
        elif not isinstance(value, list):
            yield Field(keys, value)
        elif value is not records:
            for item in reversed(value):
                if isinstance(item, dict) and isinstance(item.get("rel"), str):
                    pending.append(((*keys, item["rel"]), {key: item[key] for key in item if key != "rel"}))
                else:
                    pending.append((keys, item))


def links_of(response: httpx.Response) -> dict[str, str]:
    """The Link header's URLs by relation. One link may have several relations, in any case."""
    links = response.links.values()
    return {relation: link["url"] for link in links for relation in link.get("rel", "").lower().split()}


class Completeness:
    """Is shown each page in turn, and judges the last."""

    def __init__(self, spec: Http) -> None:
        self._spec = spec
        self._harmless = [heading_key(path) for path in spec.harmless]
        self._pages = self._rows = self._rows_on_page = 0
        self._url = httpx.URL()
        self._visited: set[tuple[str, frozenset[tuple[str, str]]]] = set()
        self._fields: list[Field] = []
        self._earlier_totals: dict[str, Field] = {}

    def add_page(self, response: httpx.Response, body: Any, records: list[Any]) -> None:
        # Many APIs give the total on the first page only.
        self._earlier_totals |= {field.path: field for field in self._fields if _is_total(field)}
        self._pages += 1
        self._rows += len(records)
        self._rows_on_page = len(records)
        self._url = response.url
        self._visited.add(_address(response.url))
        fields = [*fields_beside(records, body), *self._header_fields(response)]
        self._fields = [field for field in fields if not self._is_declared_harmless(field)]

    def require_end(self, where: str) -> None:
        for field in self._fields:
            if _BACKWARD.search(field.full_name) and (url := self._as_url(field)):
                self._visited.add(_address(url))
        fields = [*self._earlier_totals.values(), *self._fields]
        signs = [(field, reason) for field in fields if (reason := self._sign_in(field))]
        signs += [(field, "equals the number of records, as on a full page") for field in self._filled_limits()]
        if not signs:
            return
        remedy = "check paging" if self._spec.paging else "set paging"

        def message(named: list[str]) -> str:
            listed = "; ".join(list(dict.fromkeys(named))[:_SIGNS_NAMED])
            return (
                f"{where}: there may be more than these {self._rows} records: {listed}. "
                f"If there are more pages, {remedy}; if not, list these fields under harmless"
            )

        # A value may be a secret, so none is shown. An inner key may be data, such as an account's number.
        raise Refused(
            message([f"{field.path} {reason}" for field, reason in signs]),
            for_ledger=message([f"{field.keys[0]} {reason}" for field, reason in signs]),
        )

    def _is_declared_harmless(self, field: Field) -> bool:
        path = heading_key(field.path)
        return any(path == harmless or path.startswith(f"{harmless}.") for harmless in self._harmless)

    def _header_fields(self, response: httpx.Response) -> Iterator[Field]:
        """Proxies add tokens and numbers of their own, so a header counts only by its name or as a link to a page."""
        for relation, url in links_of(response).items():
            if relation in ("next", "last", "first", "self"):
                yield Field(("Link", relation), url)
        for raw_name, raw_value in response.headers.raw:
            field = Field((raw_name.decode("latin-1"),), raw_value.decode("latin-1"))
            if field.name == "content range":
                yield Field(field.keys, _total_of_range(str(field.value)))
                continue
            link = self._as_url(field)
            links_here = link is not None and link.path == self._url.path and field.name != "content location"
            if links_here or _ONWARD.search(field.name) or _PAGING_HEADER.search(field.name):
                yield field

    def _sign_in(self, field: Field) -> str | None:
        if field.flag is not None:
            return _sign_in_flag(field)
        points_onward = re.search(r"next|cursor", field.name)
        if field.is_blank or (_ABOUT_QUOTA.search(field.full_name) and not points_onward):
            return None
        if field.name == "content range" and field.number is None:
            return "gives no total"
        if field.number is not None:
            return self._sign_in_number(field, field.number)
        if _ONWARD.search(field.full_name) and not self._is_about_earlier_pages(field):
            return "points to another page"
        if url := self._as_url(field):
            return self._sign_in_link(field, url)
        text = str(field.value)
        if _says_it_is_cut_short(text):
            return "says that the answer is cut short"
        is_explained = self._is_about_earlier_pages(field) or _ABOUT_THE_CALL.search(field.name)
        if is_explained or text in self._url.path.split("/"):
            return None
        if _is_plain_text(text) and not _POSITION.search(field.name) and field.name != "total":
            return None
        return "may be a token for another page"

    def _sign_in_number(self, field: Field, number: Decimal) -> str | None:
        if number in (0, -1):
            return None
        if _ONWARD.search(field.full_name) and not self._is_about_earlier_pages(field):
            return "points to another page"
        if _PAGE_COUNT.search(field.name) and not _PAGE_SIZE.search(field.name):
            counts_from_zero = any(each.name in ("page", "current page") and each.number == 0 for each in self._fields)
            pages = number + 1 if counts_from_zero and field.name == "last page" else number
            return f"counts more pages than the {self._pages} read" if pages > self._pages else None
        if field.name == "offset" and number == self._rows and self._rows_on_page:
            return None if self._is_about_earlier_pages(field) else "is where the next page would start"
        if _is_total(field):
            return "is above the number of records read" if number > self._rows else None
        before_page = self._rows - self._rows_on_page
        agrees = number <= self._pages or number in (self._rows, self._rows_on_page, before_page, before_page + 1)
        is_named = _PAGE_SIZE.search(field.name) or _ABOUT_THE_CALL.search(field.name)
        is_fraction = number != number.to_integral_value()
        if agrees or is_named or is_fraction or self._is_about_earlier_pages(field):
            return None
        return "is a number that does not match what was read"

    def _sign_in_link(self, field: Field, url: httpx.URL) -> str | None:
        # A link to itself often leaves out the request's parameters.
        (path, params), (own_path, own_params) = _address(url), _address(self._url)
        is_own = path == own_path and params <= own_params
        if is_own or (path, params) in self._visited or _ABOUT_THE_CALL.search(field.name):
            return None
        # Behind a proxy, an API may call itself by another host's name.
        if url.host == self._url.host or url.path == self._url.path or url.query:
            return "links to a page that was not read"
        return None

    def _is_about_earlier_pages(self, field: Field) -> bool:
        """Whether it looks back, or only repeats a parameter of the request."""
        if "next" in field.full_name:
            return False
        sent = {_words(name): value for name, value in self._url.params.items()}
        return bool(_BACKWARD.search(field.full_name)) or sent.get(field.name) == field.value

    def _filled_limits(self) -> list[Field]:
        """The page sizes that the last page fills, unless something says that it is the last all the same."""
        if self._spec.paging or self._spec.count or any(map(self._states_the_end, self._fields)):
            return []
        sent = [Field((name,), value) for name, value in self._url.params.items()]
        # In an answer, count is how many records it holds.
        stated = [field for field in self._fields if field.name != "count"]
        limits = [field for field in [*stated, *sent] if _PAGE_SIZE.search(field.name)]
        filled = [field for field in limits if self._rows_on_page and field.number == self._rows_on_page]
        return [field for field in filled if not self._is_declared_harmless(field)]

    def _states_the_end(self, field: Field) -> bool:
        if _FINISHED.search(field.name) and field.flag:
            return True
        if _ONWARD.search(field.full_name) and not re.search("update|refresh", field.name):
            return field.is_blank or field.flag is False
        if _PAGE_COUNT.search(field.name):
            return field.number == self._pages
        if field.keys[0] == "Link":
            return self._pages > 1
        return _is_total(field) and field.name != "count" and field.number == self._rows

    def _as_url(self, field: Field) -> httpx.URL | None:
        if not isinstance(field.value, str):
            return None
        first, slash, _ = field.value.partition("/")
        is_relative_path = bool(slash) and first in self._url.path.split("/")
        if not is_relative_path and not _LINK.fullmatch(field.value):
            return None
        try:
            return self._url.join(field.value)
        except (httpx.InvalidURL, ValueError):
            return None


def _sign_in_flag(field: Field) -> str | None:
    if _FINISHED.search(field.name):
        return None if field.flag else "says that this is not the end"
    if _ONWARD.search(field.name):
        return "says that there is more" if field.flag else None
    if field.name in ("ok", "success", "successful") and not field.flag:
        return "says that the call failed"
    if _BACKWARD.search(field.name) or _ABOUT_THE_CALL.search(field.name):
        return None
    return "is a flag that may mean there is more"


def _is_total(field: Field) -> bool:
    if field.number is None or _ONWARD.search(field.name) or _ABOUT_THE_CALL.search(field.name):
        return False
    return field.name == "content range" or bool(_TOTAL.search(field.name) or _PAGE_COUNT.search(field.name))


def _says_it_is_cut_short(text: str) -> bool:
    if (found := _PART_OF.search(text)) and int(found["part"]) < int(found["whole"].replace(",", "")):
        return True
    return any(pattern.search(text) for pattern in (_SAYS_CUT_SHORT, _SAYS_UNFINISHED, _SAYS_A_LIMIT))


def _is_plain_text(text: str) -> bool:
    """Prose, a date, a version, or words such as VND, en-US and Asia/Ho_Chi_Minh."""
    if " " in text or not text.isascii() or _MOMENT.fullmatch(text) or _VERSION.fullmatch(text):
        return True
    return all(_WORD.fullmatch(part) for part in re.split("[-_/.]", text.rstrip(".!")))


def _total_of_range(content_range: str) -> str:
    """The 3573 of "items 0-24/3573". An empty page with no total has nothing to say."""
    span, _, total = content_range.rpartition("/")
    return "" if span.endswith("*") and total == "*" else total


def _address(url: httpx.URL) -> tuple[str, frozenset[tuple[str, str]]]:
    return url.path.rstrip("/"), frozenset(url.params.multi_items())


def _words(name: str) -> str:
    return " ".join(re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+", name)).lower()
