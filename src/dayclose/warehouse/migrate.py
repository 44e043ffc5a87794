"""Creates the ledger and keeps its format current."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from dayclose.errors import ConfigError
from dayclose.warehouse.database import Database, connect, locked, scalar
from dayclose.warehouse.privileges import grant_duties

MIGRATIONS = sorted(files("dayclose.warehouse").joinpath("migrations").iterdir(), key=lambda script: script.name)


def ledger_format(db: Database) -> int:
    """The format of the ledger in this warehouse, or 0 if there is none."""
    if not scalar(db, "select count(*) from pg_tables where (schemaname, tablename) = ('dayclose', 'format')"):
        return 0
    version = scalar(db, "select max(version) from dayclose.format")
    if version > len(MIGRATIONS):
        raise ConfigError(
            f"the ledger has format {version}, and this dayclose knows up to {len(MIGRATIONS)}; upgrade dayclose"
        )
    return version


def migrate(db: Database) -> None:
    """Does nothing to a current ledger, so any role may call it then."""
    if ledger_format(db) == len(MIGRATIONS):
        return
    with locked(db, ""):
        current = ledger_format(db)
        owner = scalar(db, "select pg_get_userbyid(nspowner) from pg_namespace where nspname = 'dayclose'")
        if 0 < current < len(MIGRATIONS) and not scalar(db, "select pg_has_role(%s, 'usage')", owner):
            raise ConfigError(
                f"the ledger has format {current}, and only {owner} can upgrade it; run dayclose create-roles"
            )
        if not current:
            db.execute("create schema if not exists dayclose")
            db.execute("create table dayclose.format (version int primary key, at timestamptz not null default now())")
        for version, script in enumerate(MIGRATIONS[current:], start=current + 1):
            db.execute(script.read_text())
            db.execute("insert into dayclose.format (version) values (%s)", [version])
        grant_duties(db)


@contextmanager
def open_ledger(conn_id: str) -> Iterator[Database]:
    """For reading: an older ledger is brought up to date, and a warehouse that has none is left without."""
    with connect(conn_id) as db:
        if ledger_format(db):
            migrate(db)
        yield db
