"""Where files are: a local disk or volume, S3-compatible storage or SFTP."""

import glob
import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any

from dayclose.connections import get_connection
from dayclose.errors import ConfigError, DaycloseError, PassingFault
from dayclose.spec.pipeline import Pipeline


class Store:
    """Lists and reads files. Whatever its library raises comes out as a dayclose error."""

    denials: tuple[type[Exception], ...] = (PermissionError,)
    faults: tuple[type[Exception], ...] = (OSError,)

    def describe(self, path: str) -> str:
        raise NotImplementedError

    def find(self, pattern: str) -> dict[str, int]:
        """The size of each file that matches.

        The globs of Python and fsspec pass over a folder that they fail to read, which would shorten a delivery.
        """
        if "://" in pattern:
            raise ConfigError(f"{pattern} should be a path; the server is named by the source's connection")
        paths, sizes = [PurePosixPath()], {}
        with self.reaching(pattern):
            for part in PurePosixPath(pattern).parts:
                paths = [folder / name for folder in paths for name in self._matches(str(folder), part)]
            for path in map(str, paths):
                with suppress(FileNotFoundError, NotADirectoryError):
                    if (size := self._size(path)) is not None:
                        sizes[path] = size
        return sizes

    def open(self, name: str) -> io.RawIOBase:
        with self.reaching(name):
            return _StoredFile(self, name, self._open(name))

    def close(self) -> None:
        pass

    @contextmanager
    def reaching(self, path: str) -> Iterator[None]:
        try:
            yield
        except self.denials + self.faults as error:
            kind: type[DaycloseError] = ConfigError if isinstance(error, self.denials) else PassingFault
            raise kind(f"cannot read {self.describe(path)}: {str(error) or type(error).__name__}") from None

    def _matches(self, folder: str, part: str) -> list[str]:
        if not glob.has_magic(part):
            return [part]
        try:
            names = self._list(folder)
        except (FileNotFoundError, NotADirectoryError):
            return []
        # Uploads in progress are often hidden files.
        return [name for name in names if fnmatchcase(name, part) and (part[0] == "." or name[:1] not in ("", "."))]

    def _list(self, folder: str) -> list[str]:
        raise NotImplementedError

    def _size(self, path: str) -> int | None:
        """None for what is not a file."""
        raise NotImplementedError

    def _open(self, name: str) -> Any:
        raise NotImplementedError


class _StoredFile(io.RawIOBase):
    """Keeps a failing network apart from a broken file: gzip and Arrow report both as OSError."""

    def __init__(self, store: Store, name: str, file: Any) -> None:
        self._store, self._name, self._file = store, name, file

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._file.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        with self._store.reaching(self._name):
            return int(self._file.readinto(buffer))

    def close(self) -> None:
        self._file.close()
        super().close()


class LocalStore(Store):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def describe(self, path: str) -> str:
        return str(self._folder / path)

    def _list(self, folder: str) -> list[str]:
        return [path.name for path in (self._folder / folder).iterdir()]

    def _size(self, path: str) -> int | None:
        entry = (self._folder / path).stat()
        return entry.st_size if stat.S_ISREG(entry.st_mode) else None

    def _open(self, name: str) -> Any:
        return (self._folder / name).open("rb", buffering=0)


@contextmanager
def open_store(pipeline: Pipeline, conn_id: str | None) -> Iterator[Store]:
    store = _store(pipeline, conn_id)
    try:
        yield store
    finally:
        store.close()


def _store(pipeline: Pipeline, conn_id: str | None) -> Store:
    if conn_id is None:
        return LocalStore(pipeline.folder)
    connection = get_connection(conn_id)
    if connection.conn_type in ("aws", "s3"):
        from dayclose.sources.s3 import S3Store

        return S3Store(connection)
    if connection.conn_type in ("sftp", "ssh"):
        from dayclose.sources.sftp import SftpStore

        return SftpStore(connection)
    raise ConfigError(f"the connection {conn_id} should have the type aws or sftp, not {connection.conn_type!r}")
