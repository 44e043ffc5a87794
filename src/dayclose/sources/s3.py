"""S3-compatible storage, reached with the connection's own keys and endpoint and no others."""

from typing import Any

import aiohttp
import s3fs
from botocore.exceptions import BotoCoreError, ClientError, ParamValidationError

from dayclose.connections import Connection
from dayclose.errors import ConfigError
from dayclose.sources.stores import Store

_BLOCK_BYTES = 8 << 20


class S3Store(Store):
    denials = (PermissionError, ParamValidationError, ValueError)
    faults = (OSError, BotoCoreError, ClientError, aiohttp.ClientError)

    def __init__(self, connection: Connection) -> None:
        self._id, extra = connection.id, connection.extra
        key = connection.login or extra.get("aws_access_key_id")
        secret = connection.password or extra.get("aws_secret_access_key")
        if not key or not secret:
            raise ConfigError(f"the connection {self._id} needs an access key as its login, and the secret as password")
        if connection.host and not extra.get("endpoint_url"):
            raise ConfigError(f"the connection {self._id} has a host; give the server as the extra endpoint_url")
        self._files = s3fs.S3FileSystem(
            key=key,
            secret=secret,
            token=extra.get("aws_session_token"),
            endpoint_url=extra.get("endpoint_url"),
            client_kwargs={"region_name": extra.get("region_name", "us-east-1")},
            config_kwargs={
                "ignore_configured_endpoint_urls": True,
                "defaults_mode": "legacy",  # "auto" would ask the instance metadata service
                "retries": {"max_attempts": 1},  # s3fs tries again by itself
            },
            default_block_size=_BLOCK_BYTES,
            use_listings_cache=False,
            skip_instance_cache=True,
        )

    def describe(self, path: str) -> str:
        return f"{path} on {self._id}"

    def find(self, pattern: str) -> dict[str, int]:
        return super().find(pattern.removeprefix("s3://"))

    def _list(self, folder: str) -> list[str]:
        return [path.rpartition("/")[2] for path in self._files.ls(folder)]

    def _size(self, path: str) -> int | None:
        entry = self._files.info(path)
        return entry["size"] if entry["type"] == "file" else None

    def _open(self, name: str) -> Any:
        return self._files.open(name, "rb")
