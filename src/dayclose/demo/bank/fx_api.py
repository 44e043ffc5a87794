"""The FX vendor's API: GET /rates/2026-01-15."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from dayclose.demo.bank.books import exchange_rates


class _Rates(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        try:
            day = date.fromisoformat(self.path.removeprefix("/rates/"))
        except ValueError:
            self.send_error(404, "Ask for /rates/YYYY-MM-DD")
            return
        rates = [
            {"currency": currency, "rate": str(rate), "quoted_on": day.isoformat()}
            for currency, rate in exchange_rates(day).items()
        ]
        body = json.dumps({"base": "VND", "rates": rates}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keeps requests out of the demo's output."""


def fx_server(host: str, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer((host, port), _Rates)


@contextmanager
def fx_api_in_background() -> Iterator[str]:
    """Serves on a free loopback port, and yields the URI of its connection."""
    with fx_server("127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
