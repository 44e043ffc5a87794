"""The statements that give a relation its recorded shape, and a way to run them in an order that works."""

from collections.abc import Collection, Iterable, Mapping

from psycopg import errors

from dayclose.warehouse.database import Database, execute_all, ident, idents, literal
from dayclose.warehouse.shapes import Grant, Location, Policy, Shape

_NOT_THERE_YET = (
    *(errors.UndefinedTable, errors.UndefinedColumn, errors.UndefinedFunction, errors.UndefinedObject),
    errors.InvalidForeignKey,
)


def create_view(place: Location, shape: Shape) -> str:
    return f"create or replace view {place.sql} {with_options(shape)} as {shape.query}"


def with_options(shape: Shape) -> str:
    pairs = (option.partition("=") for option in shape.options)
    return f"with ({', '.join(f'{name} = {literal(value)}' for name, _, value in pairs)})" if shape.options else ""


def drop(place: Location, shape: Shape) -> str:
    return f"drop {shape.kind.removeprefix('partitioned ')} if exists {place.sql} cascade"


def create_index(name: str, table: Location, definition: str) -> str:
    unique, _, rest = definition.partition("USING")
    return f"create {unique}index {ident(name)} on {table.sql} using{rest}"


def set_comments(place: Location, kind: str, have: Mapping[str, str], want: Mapping[str, str | None]) -> list[str]:
    kind = kind.removeprefix("partitioned ")
    return [
        f"comment on {f'column {ident(*place, name)}' if name else f'{kind} {place.sql}'} is {literal(comment)}"
        for name, comment in want.items()
        if have.get(name) != comment
    ]


def set_grants(subject: str, have: Collection[Grant], want: Collection[Grant]) -> list[str]:
    """`subject` is what follows ON."""
    revoked = sorted(set(have) - set(want))
    # Revoking a privilege on a table revokes it on each column too.
    emptied = {(each.privilege, each.role) for each in revoked}
    granted = sorted(each for each in want if each not in have or (each.privilege, each.role) in emptied)
    return [
        *(f"revoke {_privilege(each)} on {subject} from {ident(each.role)} cascade" for each in revoked),
        *(
            f"grant {_privilege(each)} on {subject} to {ident(each.role)}{' with grant option' * each.grantable}"
            for each in granted
        ),
    ]


def _privilege(grant: Grant) -> str:
    return f"{grant.privilege} ({ident(grant.column)})" if grant.column else grant.privilege


def create_policy(name: str, table: Location, policy: Policy) -> str:
    kind = "permissive" if policy.permissive else "restrictive"
    applies = f"as {kind} for {policy.command} to {idents(policy.roles)}"
    return f"create policy {ident(name)} on {table.sql} {applies} {policy.conditions}"


def drop_policy(name: str, table: Location) -> str:
    return f"drop policy if exists {ident(name)} on {table.sql}"


def set_row_security(table: Location, is_on: bool) -> str:
    return f"alter table {table.sql} {'enable' if is_on else 'disable'} row level security"


def execute_in_working_order(db: Database, statements: Iterable[str], optional: Iterable[str] = ()) -> None:
    """Runs statements that may need each other's objects. One that misses an object waits for the next round.

    The optional ones are left out if they cannot be run.
    """
    may_fail = list(optional)
    pending = [*statements, *may_fail]
    if not pending:
        return
    try:
        with db.transaction():
            execute_all(db, pending)
        return
    except errors.ProgrammingError:
        pass
    while pending:
        failed: dict[str, Exception] = {}
        for statement in pending:
            try:
                with db.transaction():
                    db.execute(statement)
            except errors.ProgrammingError as error:
                if statement not in may_fail and not isinstance(error, _NOT_THERE_YET):
                    raise
                failed[statement] = error
        if len(failed) == len(pending):
            for statement, fault in failed.items():
                if statement not in may_fail:
                    raise fault
            return
        pending = list(failed)
