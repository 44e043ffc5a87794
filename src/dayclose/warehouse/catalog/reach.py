"""What a view reads, through other views and functions, and whether its rows depend on who reads them."""

import re
from dataclasses import dataclass, field

from dayclose.warehouse.database import Database
from dayclose.warehouse.redirect.tokens import Token, dotted_name, tokens
from dayclose.warehouse.shapes import Location

_NAMES_THE_READER = re.compile(
    r"(current|session|system)_user|current_role|user|getpgusername|pg_has_role|has_\w+_privilege"
    r"|row_security_active|inet_client_addr"
)
_SETTING_OF_THE_READER = re.compile(r"(?i).*\..*|role|session_authorization|application_name|is_superuser")

_RELATION = """
select relkind = 'v', case when relkind = 'v' then pg_get_viewdef(c.oid) end,
    exists (select from unnest(reloptions) option where option ~* '^security_invoker=(t|on|y|1)'),
    case when relrowsecurity and (relforcerowsecurity or not pg_has_role(relowner, 'usage')) then array(
        select pg_get_expr(polqual, polrelid) from pg_policy where polrelid = c.oid and polqual is not null
    ) end,
    array(
        select distinct array[nspname, used.relname] from pg_rewrite
        join pg_depend on (classid, objid) = (pg_rewrite.tableoid, pg_rewrite.oid) and refclassid = c.tableoid
        join pg_class used on used.oid = refobjid join pg_namespace n on n.oid = used.relnamespace
        where c.relkind = 'v' and ev_class = c.oid and refobjid <> c.oid
    )::text[]
from pg_class c join pg_namespace n on n.oid = relnamespace where (nspname, relname) = (%s, %s)
"""
_FUNCTIONS = """
select p.oid, pg_get_functiondef(p.oid), prosrc, prosecdef from pg_proc p
join pg_namespace n on n.oid = pronamespace join pg_language l on l.oid = prolang
where proname = %s and nspname = coalesce(%s, nspname) and nspname not in ('pg_catalog', 'information_schema')
    and (%s or nspname !~ '^dayclose_') and lanname not in ('c', 'internal') and prokind = 'f'
"""
_TABLES_CALLED = """
select nspname, relname, relrowsecurity from pg_class c join pg_namespace n on n.oid = relnamespace
where relname = %s and coalesce(nspname = %s, nspname !~ '^(dayclose_|pg_catalog)')
    and relkind in ('r', 'p', 'v', 'm', 'f')
"""
_DENIED = """
select from unnest(%s::int8[]) called where not has_function_privilege(%s, called::oid, 'execute')
union all select from unnest(%s::text[]) named
where to_regclass(named) is not null and not has_table_privilege(%s, named, 'select')
"""
_Calls = set[tuple[str | None, str, bool]]


@dataclass
class Reach:
    named: set[Location] = field(default_factory=set)
    """The relations that the view and its functions name."""
    tables: set[Location] = field(default_factory=set)
    """The tables under those."""
    masks: bool = False
    called_as_reader: set[int] = field(default_factory=set)
    """A view's functions run with the reader's rights, not the owner's."""
    read_as_reader: set[Location] = field(default_factory=set)
    """What those functions name."""


def reach_of(db: Database, view: Location) -> Reach:
    reach, seen, pending = Reach(), {view}, [view]
    functions_seen: _Calls = set()
    while pending:
        relation = pending.pop()
        is_view, query, runs_as_reader, policies, uses = db.execute(_RELATION, relation).fetchall()[0]
        reach.masks |= runs_as_reader
        used = {Location(*each) for each in uses}
        for text in filter(None, [query, *(policies or ())]):
            used |= _read_text(db, list(tokens(text)), reach, functions_seen)
        if relation == view:
            reach.named = used
        elif not is_view:
            reach.tables.add(relation)
        pending += used - seen
        seen |= used
    return reach


def denies(db: Database, reach: Reach, role: str) -> bool:
    """Whether the view's functions fail for a role that may read the view."""
    called, read = list(reach.called_as_reader), [each.sql for each in reach.read_as_reader]
    return bool((called or read) and db.execute(_DENIED, [called, role, read, role]).rowcount)


def _read_text(db: Database, found: list[Token], reach: Reach, seen: _Calls, as_reader: bool = True) -> set[Location]:
    """Notes whether SQL asks who is reading. Returns the relations that the functions which it calls name."""
    used = set()
    for index, token in enumerate(found):
        following = found[index + 1 : index + 3]
        is_qualified = index > 1 and found[index - 1].word == "."
        if _NAMES_THE_READER.fullmatch(token.word) or (token.word == "current_setting" and _is_the_readers(following)):
            reach.masks = True
        elif token.name and following and following[0].word == "(":
            called = (found[index - 2].name if is_qualified else None, token.name, as_reader)
            if called not in seen:
                seen.add(called)
                functions = db.execute(_FUNCTIONS, [called[1], called[0], is_qualified]).fetchall()
                for oid, definition, source, runs_as_owner in functions:
                    body, stays_the_reader = _code_of(source or definition), as_reader and not runs_as_owner
                    named = _relations_named(db, body)
                    reach.called_as_reader |= {oid} if as_reader else set()
                    if stays_the_reader:
                        reach.read_as_reader |= named.keys()
                        reach.masks |= any(named.values())
                    used |= named.keys() | _read_text(db, body, reach, seen, stays_the_reader)
    return used


def _code_of(body: str) -> list[Token]:
    """With that in its strings, if it runs dynamic SQL."""
    found = list(tokens(body))
    if any(token.word == "execute" for token in found):
        found += [each for token in found if token.kind == "string" for each in tokens(token.string_parts()[1])]
    return found


def _is_the_readers(arguments: list[Token]) -> bool:
    name = arguments[-1] if arguments else None
    return not name or name.kind != "string" or bool(_SETTING_OF_THE_READER.fullmatch(name.string_parts()[1]))


def _relations_named(db: Database, body: list[Token]) -> dict[Location, bool]:
    """With whether each has row security. PostgreSQL records no dependencies of a body, so they are read off it."""
    found: dict[Location, bool] = {}
    for index, token in enumerate(body):
        if token.word in ("from", "join", ","):
            parts = dotted_name(body, index + 1)
            if parts and (token.word != "," or len(parts) > 1):
                schema = parts[-2] if parts[1:] else None
                found |= {Location(*row[:2]): row[2] for row in db.execute(_TABLES_CALLED, [parts[-1], schema])}
    return found
