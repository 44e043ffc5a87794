"""SFTP, with the server's host key checked."""

import io
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

import paramiko
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from dayclose.connections import Connection
from dayclose.errors import ConfigError
from dayclose.sources.stores import Store

_TIMEOUT = 30


class _RefuseUnknownHost(paramiko.MissingHostKeyPolicy):
    def __init__(self, conn_id: str) -> None:
        self._id = conn_id

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        raise ConfigError(
            f"the server of the connection {self._id} is not known; once its owner confirms the fingerprint "
            f'{key.fingerprint}, set the extra host_key to "{key.get_name()} {key.get_base64()}"'
        )


class SftpStore(Store):
    """Not fsspec's, which accepts any host key."""

    denials = (PermissionError, paramiko.AuthenticationException, paramiko.BadHostKeyException)
    faults = (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError)

    def __init__(self, connection: Connection) -> None:
        self._id, self._client = connection.id, paramiko.SSHClient()
        key = _private_key(connection)
        if not connection.host or not connection.login or not (key or connection.password):
            raise ConfigError(f"the connection {self._id} needs a host, a login, and a password or private_key")
        try:
            with self.reaching("files"):
                self._trust_host(connection)
                self._client.connect(
                    connection.host,
                    connection.port or 22,
                    connection.login,
                    connection.password,
                    pkey=key,
                    allow_agent=False,
                    look_for_keys=False,
                    timeout=_TIMEOUT,
                    channel_timeout=_TIMEOUT,
                )
                self._sftp = self._client.open_sftp()
                self._sftp.sock.settimeout(_TIMEOUT)
        except BaseException:
            self.close()
            raise

    def _trust_host(self, connection: Connection) -> None:
        self._client.set_missing_host_key_policy(_RefuseUnknownHost(self._id))
        if not (host_key := connection.extra.get("host_key")):
            self._client.load_system_host_keys()
            return
        host = connection.host if connection.port in (None, 22) else f"[{connection.host}]:{connection.port}"
        with suppress(InvalidHostKey, paramiko.SSHException, ValueError):
            # Airflow takes a key with no type for an RSA key.
            entry = HostKeyEntry.from_line(f"{host} {host_key if ' ' in host_key else f'ssh-rsa {host_key}'}")
            if entry and entry.key:
                self._client.get_host_keys().add(entry.hostnames[0], entry.key.get_name(), entry.key)
                return
        raise ConfigError(f'the host_key of the connection {self._id} should look like "ssh-ed25519 AAAA..."')

    def describe(self, path: str) -> str:
        return f"{path} on {self._id}"

    def close(self) -> None:
        self._client.close()

    def _list(self, folder: str) -> list[str]:
        return self._sftp.listdir(folder)

    def _size(self, path: str) -> int | None:
        entry = self._sftp.stat(path)
        return entry.st_size if stat.S_ISREG(entry.st_mode or stat.S_IFREG) else None

    def _open(self, name: str) -> Any:
        return _WindowedFile(self._sftp.open(name, "rb"))


class _WindowedFile:
    """Asks for all parts of a read at once. Paramiko's own prefetch would hold the whole file in memory."""

    def __init__(self, file: paramiko.SFTPFile) -> None:
        self._file, self._size, self._position = file, file.stat().st_size or 0, 0

    def seek(self, offset: int, whence: int) -> int:
        self._position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        count = min(len(buffer), self._size - self._position)
        data = b"".join(self._file.readv([(self._position, count)])) if count > 0 else b""
        memoryview(buffer).cast("B")[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        self._file.close()


def _private_key(connection: Connection) -> paramiko.PKey | None:
    extra = connection.extra
    if not extra.get("private_key") and not extra.get("key_file"):
        return None
    with suppress(OSError):
        text = extra.get("private_key") or Path(extra["key_file"]).read_text()
        for kind in (paramiko.Ed25519Key, paramiko.ECDSAKey, paramiko.RSAKey):
            with suppress(paramiko.SSHException, ValueError):
                return kind.from_private_key(io.StringIO(text), extra.get("private_key_passphrase"))
    raise ConfigError(f"the private key of the connection {connection.id} cannot be read; check it and its passphrase")
