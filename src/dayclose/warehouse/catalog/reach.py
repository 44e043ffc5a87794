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
select pg_get_functiondef(p.oid), prosrc from pg_proc p
join pg_namespace n on n.oid = pronamespace join pg_language l on l.oid = prolang
where proname = %s and nspname = coalesce(%s, nspname) and nspname not in ('pg_catalog', 'information_schema')
    and (%s or nspname !~ '^dayclose_') and lanname not in ('c', 'internal') and prokind = 'f'
"""
_TABLES_CALLED = """
select nspname, relname from pg_class c join pg_namespace n on n.oid = relnamespace
where relname = %s and coalesce(nspname = %s, nspname !~ '^(dayclose_|pg_catalog)')
    and relkind in ('r', 'p', 'v', 'm', 'f')
"""


@dataclass
class Reach:
    named: set[Location] = field(default_factory=set)
    """The relations that the view and its functions name."""
    tables: set[Location] = field(default_factory=set)
    """The tables under those."""
    masks: bool = False


def reach_of(db: Database, view: Location) -> Reach:
    reach, seen, pending = Reach(), {view}, [view]
    functions_seen: set[tuple[str | None, str]] = set()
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


def _read_text(db: Database, found: list[Token], reach: Reach, seen: set[tuple[str | None, str]]) -> set[Location]:
    """Notes whether SQL asks who is reading. Returns the relations that the functions which it calls name."""
    used = set()
    for index, token in enumerate(found):
        following = found[index + 1 : index + 3]
        is_qualified = index > 1 and found[index - 1].word == "."
        if _NAMES_THE_READER.fullmatch(token.word) or (token.word == "current_setting" and _is_the_readers(following)):
            reach.masks = True
        elif token.name and following and following[0].word == "(":
            called = (found[index - 2].name if is_qualified else None, token.name)
            if called not in seen:
                seen.add(called)
                for definition, source in db.execute(_FUNCTIONS, [called[1], called[0], is_qualified]).fetchall():
                    body = list(tokens(source or definition))
                    used |= _relations_named(db, body) | _read_text(db, body, reach, seen)
    return used


def _is_the_readers(arguments: list[Token]) -> bool:
    name = arguments[-1] if arguments else None
    return not name or name.kind != "string" or bool(_SETTING_OF_THE_READER.fullmatch(name.string_parts()[1]))


def _relations_named(db: Database, body: list[Token]) -> set[Location]:
    """PostgreSQL records no dependencies of a function's body, so they are read off its text."""
    found = set()
    for index, token in enumerate(body):
        if token.word in ("from", "join", ","):
            parts = dotted_name(body, index + 1)
            if parts and (token.word != "," or len(parts) > 1):
                schema = parts[-2] if parts[1:] else None
                found |= {Location(*row) for row in db.execute(_TABLES_CALLED, [parts[-1], schema])}
    return found
