"""One connection, in the forms that Airflow stores: a URI, or its fields."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from dayclose.errors import ConfigError

_LIBPQ_EXTRAS = ("host", "sslmode", "sslcert", "sslkey", "sslrootcert", "connect_timeout")


@dataclass(frozen=True, kw_only=True)
class Connection:
    id: str
    conn_type: str = ""
    host: str | None = None
    port: int | None = None
    login: str | None = None
    password: str | None = field(default=None, repr=False)
    schema: str | None = None
    extra: dict[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def parse(cls, conn_id: str, stored: str | Mapping[str, Any]) -> Self:
        try:
            if isinstance(stored, str):
                stored = json.loads(stored) if stored.lstrip().startswith("{") else {"conn_uri": stored}
            assert not isinstance(stored, str)
            fields = _uri_fields(stored["conn_uri"]) if "conn_uri" in stored else stored
            extra = fields.get("extra") or {}
            return cls(
                id=conn_id,
                conn_type=fields.get("conn_type") or "",
                port=int(fields["port"]) if fields.get("port") else None,
                extra=json.loads(extra) if isinstance(extra, str) else extra,
                **{name: fields.get(name) or None for name in ("host", "login", "password", "schema")},
            )
        except ValueError:
            # The parser's own message could quote the password.
            raise ConfigError(
                f"the connection {conn_id} is neither a URI nor JSON; in a URI, percent-encode the password"
            ) from None

    def libpq(self) -> dict[str, Any]:
        """The parameters with which to connect to PostgreSQL."""
        if self.conn_type not in ("postgres", "postgresql"):
            raise ConfigError(f"the connection {self.id} should have the type postgres, not {self.conn_type!r}")
        named = {
            "host": self.host,
            "port": self.port,
            "user": self.login,
            "password": self.password,
            "dbname": self.schema,
            "connect_timeout": 10,
        }
        named |= {key: self.extra[key] for key in _LIBPQ_EXTRAS if key in self.extra}
        return {key: value for key, value in named.items() if value is not None}


def _uri_fields(uri: str) -> dict[str, Any]:
    scheme, separator, rest = uri.partition("://")
    if not separator:
        raise ValueError("no scheme")
    # Airflow writes an HTTPS host as http://https://host.
    protocol = next((name for name in ("http://", "https://") if rest.startswith(name)), "")
    parts = urlsplit("//" + rest.removeprefix(protocol))
    host = unquote(parts.netloc.rpartition("@")[2].removesuffix(f":{parts.port}")).strip("[]")
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    return {
        "conn_type": scheme,
        "host": protocol + host,
        "port": parts.port,
        "login": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "schema": unquote(parts.path[1:]),
        "extra": query.get("__extra__", query),
    }
