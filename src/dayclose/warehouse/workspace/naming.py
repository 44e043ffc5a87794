"""The names of one build: which are the pipeline's, and the schemas that its hooks add on the way."""

import re
import threading
from collections.abc import Collection

from dayclose.errors import Refused
from dayclose.warehouse.catalog.objects import names_in
from dayclose.warehouse.database import Database, scalar
from dayclose.warehouse.names import Workspace
from dayclose.warehouse.redirect.names import Names
from dayclose.warehouse.shapes import Location
from dayclose.warehouse.workspace import seeding
from dayclose.warehouse.workspace.schemas import schemas_of

_NOT_THE_PROJECTS = ("pg_", "dayclose", "information_schema")


class WorkspaceNames(Names):
    """dbt's threads call it. `lock` guards it and the connection."""

    def __init__(
        self, db: Database, workspace: Workspace, own: Collection[Location], followed: Collection[Location]
    ) -> None:
        super().__init__(workspace=workspace, database=db.info.dbname, followed=set(followed))
        self.db, self.own, self.lock = db, set(own), threading.RLock()
        self.with_system_names(db)
        self.default_path: list[str] = scalar(
            db,
            """select array(select case name when '$user' then current_user else name end
            from unnest(regexp_split_to_array(current_setting('search_path'), ',\\s*')) listed,
                btrim(listed, '"') name where name <> '')""",
        )
        self.default_schema: str | None = scalar(db, "select current_schema")
        self.schemas = set(schemas_of(db, workspace).values())
        self._record()
        self._routines = _routines_past_redirection(db)

    def claim(self, location: Location, *, is_routine: bool) -> None:
        with self.lock:
            self.add_schema(location.schema)
            # A function that the project replaces is its own. A table that it did not create is never.
            if is_routine and location in self.foreign:
                self.own.add(location)
                self._record()

    def add_schema(self, name: str) -> None:
        with self.lock:
            if name not in self.schemas and not name.startswith(_NOT_THE_PROJECTS):
                seeding.open_schema(self.db, self.workspace, name)
                self.schemas = self.schemas | {name}
                self._record()

    def unqualified_routine(self, name: str) -> None:
        if self.default_schema not in self.schemas:
            raise Refused(
                f"the function {name} would change in {self.default_schema} before the gate has passed; "
                f"name its schema, as in {{{{ target.schema }}}}.{name}"
            )

    def database_wide(self, what: str) -> None:
        raise Refused(
            f"{what} would hold before the gate has passed, and after a quarantine; run it once, outside the project"
        )

    def call(self, routine: list[str], strings: list[str]) -> None:
        """The names in an outside routine's body lead to the official objects, whatever the project has built."""
        for schema, grants, body in self._routines.get(routine[-1], []):
            location = Location(schema, routine[-1])
            is_meant = schema == routine[-2] if routine[1:] else schema in self.default_path
            if not is_meant or (schema in self.schemas and location not in self.foreign):
                continue
            named = self.schemas & {*re.findall(r"\w+", body), *(each.partition(".")[0] for each in strings)}
            if grants or named:
                does = "grants or revokes" if grants else f"looks up {min(named)} in the catalog"
                raise Refused(
                    f"{location} was made outside the project and {does}, so it would miss what this close builds; "
                    "make it a macro, or create it from a hook"
                )

    @property
    def session_path(self) -> str:
        return self.search_path(self.default_path)

    def _record(self) -> None:
        """Writes down what catalog queries and dynamic SQL need to know."""
        db, helper = self.db, self.workspace.helper
        with db.transaction():
            present = names_in(db, self.schemas)
            self.foreign = present - self.own - self._indexes_of_own_tables()
            self.grantable = self.foreign & self._relations_of_this_role()
            replaced, schemas, patterns = sorted(present - self.foreign), sorted(self.schemas), self.patterns()
            db.execute("; ".join(f"delete from {helper(name).sql}" for name in ("schemas", "replaced", "patterns")))
            db.execute(
                f"""insert into {helper("schemas").sql}
                select official, own, to_regnamespace(quote_ident(official)), to_regnamespace(own)
                from unnest(%s::text[], %s::text[]) names (official, own)""",
                [schemas, list(map(self.workspace.schema_for, schemas))],
            )
            db.execute(
                f"""insert into {helper("replaced").sql} select *, to_regnamespace(quote_ident(schema_name))
                from unnest(%s::text[], %s::text[]) names (schema_name, name)""",
                [[each.schema for each in replaced], [each.table for each in replaced]],
            )
            db.execute(
                f"""insert into {helper("patterns").sql} select position, pattern, replacement
                from unnest(%s::text[], %s::text[]) with ordinality rules (pattern, replacement, position)""",
                [[pattern for pattern, _ in patterns], [replacement for _, replacement in patterns]],
            )

    def _relations_of_this_role(self) -> set[Location]:
        query = """select nspname, relname from pg_class join pg_namespace n on n.oid = relnamespace
            where nspname = any(%s::name[]) and relkind in ('r', 'p', 'v', 'm', 'f')
                and pg_has_role(relowner, 'usage')"""
        return {Location(*row) for row in self.db.execute(query, [list(self.schemas)])}

    def _indexes_of_own_tables(self) -> set[Location]:
        rows = self.db.execute(
            """select nspname, owner.relname, own_index.relname from pg_index
            join pg_class owner on owner.oid = indrelid join pg_class own_index on own_index.oid = indexrelid
            join pg_namespace n on n.oid = owner.relnamespace where nspname = any(%s::name[])""",
            [list(self.schemas)],
        )
        return {Location(schema, index) for schema, table, index in rows if Location(schema, table) in self.own}


def _routines_past_redirection(db: Database) -> dict[str, list[tuple[str, bool, str]]]:
    """By name, those that change rights or read the catalog: the schema, whether it changes rights, and the body."""
    rows = db.execute(
        r"""select proname, nspname, grants, prosrc from pg_proc p join pg_namespace n on n.oid = pronamespace,
            lateral (select prosrc ~* '\m(grant\s[^;]*\mto|revoke\s[^;]*\mfrom)\M' as grants) rights
        where nspname !~ '^(pg_|dayclose|information_schema)'
            and (grants or prosrc ~* '\m(information_schema|pg_(class|namespace|tables|views|matviews|indexes))\M')
            and not exists (select from pg_depend where (classid, objid, deptype) = (p.tableoid, p.oid, 'e'))"""
    )
    found: dict[str, list[tuple[str, bool, str]]] = {}
    for name, schema, grants, body in rows:
        found.setdefault(name, []).append((schema, grants, body))
    return found
