"""Makes requests with a connection's credentials, and tries again where that may help."""

import logging
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Self

import httpx
import tenacity

from dayclose.connections import Connection
from dayclose.errors import ConfigError, PassingFault, Refused
from dayclose.spec.sources import Http

log = logging.getLogger(__name__)

_MAX_PAGE_BYTES = 32 << 20
_MAX_RETRY_AFTER = 900
_MAX_REDIRECTS = 5
# Airflow's HTTP hook takes these extras as options, and sends the others as headers.
_OPTIONS = {"timeout", "allow_redirects", "proxy", "proxies", "stream", "verify", "verify_ssl", "cert"}
_OPTIONS |= {"max_redirects", "trust_env", "check_response"}
_backoff = tenacity.wait_exponential(multiplier=0.5, max=60) + tenacity.wait_random(0, 0.5)


class _TryAgain(Exception):
    def __init__(self, cause: str, after: float | None = None) -> None:
        super().__init__(cause)
        self.after = after


class Api:
    """Messages never quote a URL: a link to the next page may carry a token."""

    def __init__(self, connection: Connection, spec: Http) -> None:
        self._spec, self._id, self._base = spec, connection.id, base_url(connection)
        self._client = client_for(connection, spec.timeout.total_seconds())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def url(self, path: str) -> httpx.URL:
        return httpx.URL(f"{str(self._base).rstrip('/')}/{path.lstrip('/')}")

    def get(self, url: httpx.URL, where: str) -> tuple[httpx.Response, bytes]:
        def pause(state: tenacity.RetryCallState) -> float:
            fault = state.outcome and state.outcome.exception()
            assert isinstance(fault, _TryAgain)
            return max(fault.after or 0, _backoff(state))

        def say(state: tenacity.RetryCallState) -> None:
            fault = state.outcome and state.outcome.exception()
            log.warning("%s: %s; trying again in %.1f s", where, fault, state.upcoming_sleep)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_TryAgain),
            stop=tenacity.stop_after_attempt(self._spec.retries + 1),
            wait=pause,
            before_sleep=say,
            reraise=True,
        )
        for _ in range(_MAX_REDIRECTS + 1):
            if (url.scheme, url.host, url.port) != (self._base.scheme, self._base.host, self._base.port):
                raise Refused(
                    f"{where}: leads to {url.scheme}://{url.netloc.decode()}, away from the connection's host"
                )
            try:
                response, content = retrying(self._request, url, where)
            except _TryAgain as fault:
                raise PassingFault(f"{where}: {fault}, after {self._spec.retries + 1} tries") from None
            if not response.next_request:
                return response, content
            url = response.next_request.url
        raise Refused(f"{where}: is redirected more than {_MAX_REDIRECTS} times")

    def _request(self, url: httpx.URL, where: str) -> tuple[httpx.Response, bytes]:
        deadline, content = time.monotonic() + self._spec.timeout.total_seconds(), bytearray()
        try:
            with self._client.stream("GET", url) as response:
                self._check_status(response, where)
                for part in response.iter_bytes():
                    content += part
                    if len(content) > _MAX_PAGE_BYTES:
                        raise Refused(f"{where}: is over the limit of {_MAX_PAGE_BYTES >> 20} MB a page; use paging")
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("")
        except httpx.TimeoutException:
            raise _TryAgain(f"no full answer within the timeout of {self._spec.timeout}") from None
        except httpx.RemoteProtocolError:
            # The library's message would quote the bytes that it met.
            raise _TryAgain("the answer was cut off or is not HTTP") from None
        except httpx.RequestError as error:
            raise _TryAgain(f"the request failed ({error})") from None
        return response, bytes(content)

    def _check_status(self, response: httpx.Response, where: str) -> None:
        status = response.status_code
        answer = f"the server answered {status} {httpx.codes.get_reason_phrase(status)}"
        if status in (202, 408, 425, 429) or status >= 500:
            after = _retry_after(response.headers.get("Retry-After", ""))
            if after > _MAX_RETRY_AFTER:
                raise PassingFault(f"{where}: {answer}, and asks for a pause of {after:.0f} s")
            raise _TryAgain(answer, after)
        if status == 404:
            raise PassingFault(f"{where}: {answer}; the day may not be there yet, or the path is wrong")
        if status == 206:
            raise Refused(f"{where}: {answer}, so there are more records; ask for pages with params and paging")
        if status != 200 and not response.has_redirect_location:
            mend = f"the credentials of the connection {self._id}" if status in (401, 403) else "path and params"
            raise ConfigError(f"{where}: {answer}; check {mend}")


def client_for(connection: Connection, timeout_seconds: float) -> httpx.Client:
    """A client that sends the connection's credentials and headers."""
    headers = {key: str(value) for key, value in connection.extra.items() if key not in _OPTIONS}
    if connection.password and not connection.login:
        headers["Authorization"] = f"Bearer {connection.password}"
    # The library's own refusal would quote the value.
    if not all(text.isascii() and text.isprintable() and text == text.strip() for text in headers.values()):
        raise ConfigError(f"the connection {connection.id} has a token or header that is padded or is not ASCII")
    logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each URL
    return httpx.Client(
        auth=(connection.login, connection.password or "") if connection.login else None,
        headers={"Accept": "application/json", **headers},
        timeout=timeout_seconds,
    )


def base_url(connection: Connection) -> httpx.URL:
    """As Airflow builds it, except that a schema which is no scheme is a path."""
    if connection.conn_type not in ("http", "https") or not connection.host:
        raise ConfigError(f"the connection {connection.id} should have the type http or https, and a host")
    host, schema = connection.host, connection.schema or ""
    scheme, prefix = (schema, "") if schema in ("http", "https") else (connection.conn_type, schema)
    try:
        url = httpx.URL(host if "://" in host else f"{scheme}://{f'[{host}]' if host.count(':') > 1 else host}")
        return url.copy_with(port=connection.port or url.port, path=f"{url.path.rstrip('/')}/{prefix}")
    except httpx.InvalidURL:
        raise ConfigError(f"the host of the connection {connection.id} is not a host name or URL") from None


def _retry_after(header: str) -> float:
    if header.strip().isdecimal():
        return float(header)
    try:
        moment = parsedate_to_datetime(header)
    except ValueError:
        return 0
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
