"""What each phase's database role may do. With no roles recorded, one role does everything."""

from dayclose.warehouse.database import Database, execute_all, ident

_READ_LEDGER = ["usage on schema dayclose", "select on all tables in schema dayclose"]
_JOIN_RUNS = [
    "insert on dayclose.runs, dayclose.events, dayclose.loads",
    "execute on function dayclose.create_private_schema",
]
_RIGHTS = {
    "airflow": _READ_LEDGER,
    "reader": ["usage on schema dayclose", "select on dayclose.latest"],
    "ingest": [*_READ_LEDGER, *_JOIN_RUNS],
    "build": [
        *_READ_LEDGER,
        *_JOIN_RUNS,
        "usage on schema dayclose_archive",
        "select on dayclose_archive.definitions",
        "insert on dayclose.attempts, dayclose.plans, dayclose.node_results, dayclose.builds",
        "insert on dayclose.leases, dayclose.effects",
        "execute on function dayclose.drop_private_schema",
    ],
    "gate": ["insert on dayclose.checks, dayclose.verdicts"],
}


def duty_roles(db: Database) -> dict[str, str]:
    return dict(db.execute("select duty, name from dayclose.roles").fetchall())


def grant_duties(db: Database) -> None:
    roles = duty_roles(db)
    execute_all(db, (f"grant {right} to {ident(roles[duty])}" for duty in roles for right in _RIGHTS.get(duty, [])))


def grants_to_read(roles: dict[str, str], relation: str, *duties: str, schema: str | None = None) -> list[str]:
    rights = [f"select on {relation}", *([f"usage on schema {ident(schema)}"] if schema else [])]
    return [f"grant {right} to {ident(roles[duty])}" for duty in duties if duty in roles for right in rights]
