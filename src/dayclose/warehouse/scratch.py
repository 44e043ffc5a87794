"""A private PostgreSQL for demos, trials and tests, installed from conda-forge on first use."""

import fcntl
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

from dayclose.errors import PassingFault

POSTGRES = "postgresql=17"


@dataclass(frozen=True)
class ScratchServer:
    port: int
    password: str

    def uri(self, database: str = "postgres") -> str:
        return f"postgres://postgres:{self.password}@127.0.0.1:{self.port}/{database}"

    def create_database(self, name: str) -> str:
        """Returns the URI of a new, empty database."""
        with psycopg.connect(self.uri(), autocommit=True) as db:
            db.execute(sql.SQL("create database {}").format(sql.Identifier(name)))
        return self.uri(name)


def conda_programs(name: str, *specs: str) -> Path:
    """Installs conda-forge packages once, and returns the folder of their programs."""
    # PostgreSQL refuses to run as root, and the user that it runs as cannot read root's home.
    home = Path("/var/cache") if os.geteuid() == 0 else Path(os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache")
    prefix = home / "dayclose" / name
    prefix.mkdir(parents=True, exist_ok=True)
    with (prefix / ".installed").open("a+") as marker:
        fcntl.flock(marker, fcntl.LOCK_EX)
        marker.seek(0)
        if marker.read() != " ".join(specs):
            _install(prefix, specs)
            marker.truncate(0)
            marker.write(" ".join(specs))
    return prefix / "bin"


def _install(prefix: Path, specs: tuple[str, ...]) -> None:
    import asyncio

    import rattler

    async def install() -> None:
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, prefix, show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:
        raise PassingFault(f"could not install {' '.join(specs)} from conda-forge: {error}") from error


@contextmanager
def scratch_server(*, durable: bool = False) -> Iterator[ScratchServer]:
    """Runs a server on a loopback port, and deletes it afterwards. `durable` keeps fsync on, for benchmarks."""
    programs = conda_programs("postgresql", POSTGRES)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        server = ScratchServer(port=probe.getsockname()[1], password=secrets.token_hex(16))
    with tempfile.TemporaryDirectory(prefix="dayclose-postgres-") as folder:
        Path(folder, "password").write_text(server.password)
        launch: dict[str, Any] = {"cwd": folder, "stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            launch |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
            shutil.chown(folder, nobody.pw_uid)
        initdb = "-D data -U postgres --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run([programs / "initdb", *initdb.split(), "-c", "scram_iterations=1"], check=True, **launch)
        settings = {
            "port": server.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "fsync": durable,
            "timezone": "UTC",
            "max_locks_per_transaction": 512,
        }
        log = Path(folder, "log")
        with log.open("w") as stderr:
            command = [str(programs / "postgres"), "-D", "data", *(f"--{key}={settings[key]}" for key in settings)]
            process = subprocess.Popen(command, stderr=stderr, **launch)
        try:
            while subprocess.run([programs / "pg_isready", "-qh", "127.0.0.1", "-p", str(server.port)]).returncode:
                if process.poll() is not None:
                    raise PassingFault(f"the private PostgreSQL did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield server
        finally:
            process.send_signal(signal.SIGQUIT)
            process.wait()
