"""Rewrites the names in a statement."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from dayclose.warehouse.names import marked_edit
from dayclose.warehouse.redirect.names import Names
from dayclose.warehouse.redirect.tokens import Token, dotted_name, statements
from dayclose.warehouse.shapes import Location

_BEFORE_A_RELATION = {
    *("join", "into", "update", "table", "view", "sequence", "exists", "only", "references", "truncate", "analyze"),
    *("vacuum", "using", "lock", "copy", "index", "setof", "of", "::"),
}
_ENDS_FROM = {
    *("where", "group", "having", "window", "order", "limit", "offset", "fetch", "for", "union", "intersect", "except"),
    *("select", "set", "returning", "into", "loop"),
}
_NO_ALIAS = _ENDS_FROM | {
    *("join", "left", "right", "inner", "full", "cross", "natural", "on", "using", "with", ",", ")", ""),
}
_FROM_IS_AN_ARGUMENT = {"extract", "substring", "trim", "overlay"}
_OBJECT_TYPES = {"regclass", "regproc", "regprocedure", "regtype", "regnamespace"}
# Which argument is a relation's name, or a query.
_NAME_ARGUMENT = {
    **dict.fromkeys(("pg_total_relation_size", "pg_relation_size", "pg_table_size", "pg_indexes_size"), 0),
    **dict.fromkeys(("to_regclass", "nextval", "currval", "setval", "pg_get_serial_sequence", "pg_get_viewdef"), 0),
    **dict.fromkeys(("row_security_active", "table_to_xml", "query_to_xml"), 0),
    **dict.fromkeys(("has_table_privilege", "has_any_column_privilege", "has_sequence_privilege"), -2),
    "has_column_privilege": -3,
}
_RELATIONS, _ROUTINES = {"table", "view", "sequence"}, {"function", "procedure", "aggregate"}
_MODIFIERS = {"or", "replace", "unlogged", "materialized", "recursive"}
_STARTS = "(?:^|(?:begin|then|else|loop) )"
_DATABASE_WIDE = re.compile(
    f"{_STARTS}(alter (?:role|user|group|database|system)|create (?:publication|event trigger)) "
)
_MEMBERSHIP = re.compile(f"{_STARTS}(?:grant|revoke) (?:(?!on )\\S+ )+?(?:to|from) ")
_END = Token("other", "", 0, 0, "")


@dataclass
class Rewritten:
    """One statement."""

    start: int
    text: str
    words: list[str]
    """Its first keywords."""
    revokes: list[str] = field(default_factory=list)
    """Itself, or the statements in its body, if they revoke something."""


def rewrite(sql: str, names: Names) -> list[Rewritten]:
    """The statements of a script. Each has the text up to the next one, so that joining them gives the script."""
    found = list(statements(sql))
    starts = [0, *(each[0].start for each in found[1:])]
    ends = [*starts[1:], len(sql)]
    return [_Statement(each, names).rewritten(sql, *span) for each, *span in zip(found, starts, ends, strict=False)]


def rewritten_text(sql: str, names: Names) -> str:
    return "".join(each.text for each in rewrite(sql, names)) or sql


@dataclass
class _Level:
    """The inside of a pair of brackets."""

    opened_at: int
    function: str | None
    in_from: bool = False
    commas: list[int] = field(default_factory=list)


class _Statement:
    def __init__(self, tokens: list[Token], names: Names, *, is_body: bool = False, is_name: bool = False) -> None:
        """`is_body` is for a function's or a DO block's code, and `is_name` for a string that is looked up."""
        self.tokens, self.names, self.is_body, self.is_name = tokens, names, is_body, is_name
        self.words = {token.word for token in tokens}
        self.strings = [token.string_parts()[1] for token in tokens if token.kind == "string"]
        self.edits: list[tuple[int, int, str]] = []
        self.revokes: list[str] = []
        self.levels = [_Level(-1, None)]
        self.bare_names = {token.name for index, token in enumerate(tokens) if self.word(index + 1) != "."}

    def at(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else _END

    def word(self, index: int) -> str:
        return self.at(index).word

    def rewritten(self, sql: str, start: int, end: int) -> Rewritten:
        self._look_for_database_wide_changes()
        index = 0
        while index < len(self.tokens):
            index = self._visit(index)
        pieces, position = [], start
        for first, last, text in sorted(self.edits, key=lambda edit: edit[:2]):
            pieces += [sql[position:first], text]
            position = last
        text = "".join([*pieces, sql[position:end]])
        revokes = [*self.revokes, text] if "revoke" in self.words else self.revokes
        return Rewritten(start, text, [token.word for token in self.tokens[:6]], revokes)

    def _look_for_database_wide_changes(self) -> None:
        if not self.words & {"alter", "create", "grant", "revoke"} or self.word(0) == "select":
            return
        words = " ".join(token.word or "?" for token in self.tokens)
        if "alter default privileges" in words:
            if "in schema" not in words:
                self.names.database_wide("ALTER DEFAULT PRIVILEGES with no IN SCHEMA")
        elif found := _DATABASE_WIDE.search(words):
            self.names.database_wide(found[1].upper())
        elif _MEMBERSHIP.search(words):
            self.names.database_wide("a change of a role's members")

    def _replace(self, first: int, last: int, text: str) -> None:
        self.edits.append((self.at(first).start, self.at(last).end, text))

    def _visit(self, index: int) -> int:
        """Deals with the token, and returns the index of the next one to look at."""
        token, level = self.tokens[index], self.levels[-1]
        if token.kind == "string":
            self._string(index)
        elif token.word == "(":
            starts_a_join = self._is_in_from_list(index)
            self.levels.append(_Level(index, self.at(index - 1).name, in_from=starts_a_join))
        elif token.word == ",":
            level.commas.append(index)
        elif token.word == ")" and len(self.levels) > 1:
            self._name_argument(level, index)
            self._brackets(self.levels.pop(), index)
        elif token.kind == "name":
            if token.word == "from":
                level.in_from = self._is_a_from_clause(index)
            elif token.word in _ENDS_FROM:
                level.in_from = False
            if token.word in ("create", "drop") and (after := self._definition(index)):
                return after
            if token.word == "schema":
                self._schema_list(index)
            elif token.word == "search_path" and self.word(index + 1) in ("to", "="):
                self._search_path(index + 2)
            elif token.word == "execute" and self.is_body:
                self._dynamic_sql(index)
            return self._dotted_name(index)
        return index + 1

    def _dotted_name(self, index: int) -> int:
        parts = dotted_name(self.tokens, index)
        after = index + 2 * len(parts) - 1
        if self.word(after) == "(" and self.word(index - 1) not in _ROUTINES:
            self.names.call(parts, self.strings)
        known = self.names.is_known_schema
        is_system = len(parts) > 2 and parts[1] in ("information_schema", "pg_catalog")
        if len(parts) > 2 and parts[0] == self.names.database and (known(parts[1]) or is_system):
            schema_at, parts = index + 2, parts[1:]
        else:
            schema_at = index
        if len(parts) > 1 and known(parts[0]):
            is_qualified_twice = schema_at > index or len(parts) > 2
            # In shop.id, shop may be a table or an alias. It can be that only if the statement names it alone too.
            could_be_a_column = parts[0] in self.bare_names and not is_qualified_twice and self.word(after) != "("
            schema = self.names.schema_of(Location(*parts[:2]))
            if schema and (not could_be_a_column or self._is_a_relation(index)):
                self._replace(schema_at, schema_at, schema)
        elif self.word(index - 1) == "operator" and self.word(index - 2) == "create" and parts[0] in self.names.schemas:
            self._replace(index, index, self.names.workspace.schema_for(parts[0]))  # its name is made of signs
        elif len(parts) <= 2 and self._is_in_from_list(index) and self.word(after) != "(":
            self._catalog(Location(*parts) if parts[1:] else Location("pg_catalog", parts[0]), index, after)
        return after

    def _is_a_from_clause(self, index: int) -> bool:
        is_an_argument = self.levels[-1].function in _FROM_IS_AN_ARGUMENT
        return self.word(index - 1) != "distinct" and not is_an_argument and "revoke" not in self.words

    def _is_in_from_list(self, index: int) -> bool:
        before = self.word(index - 1)
        return before == "join" or (before in ("from", ",", "(") and self.levels[-1].in_from)

    def _is_a_relation(self, index: int) -> bool:
        before = self.word(index - 1)
        if self._is_in_from_list(index) or before in _BEFORE_A_RELATION or (self.is_name and index == 0):
            return True
        is_no_query = len(self.levels) == 1 and not self.words & {"join", "merge"}
        lists_relations = bool(self.words & {"grant", "revoke", "truncate", "drop", "lock"})
        return is_no_query and (before == "on" or (before == "," and lists_relations))

    def _catalog(self, catalog: Location, index: int, after: int) -> None:
        if catalog not in self.names.catalogs or (after == index + 1 and self._has_a_cte(catalog.table)):
            return
        following = self.at(after)
        has_alias = following.kind == "name" and (not following.word or following.word not in _NO_ALIAS)
        query = f"({self.names.catalog_query(catalog)})" + ("" if has_alias else f" {catalog.table}")
        self._replace(index, after - 1, marked_edit(str(catalog), query))

    def _has_a_cte(self, name: str) -> bool:
        return any(
            token.name == name and self.word(index + 1) == "as" and self.word(index + 2) in ("(", "materialized", "not")
            for index, token in enumerate(self.tokens)
        )

    def _definition(self, index: int) -> int | None:
        """Tells `names` of what CREATE makes. Returns where to go on if it has replaced the statement."""
        verb, position = self.word(index), index + 1
        while self.word(position) in _MODIFIERS:
            position += 1
        kind, position = self.word(position), position + 1
        while self.word(position) in ("if", "not", "exists"):
            position += 1
        parts = dotted_name(self.tokens, position)
        if not parts or self.word(index - 1) in ("grant", "revoke", ","):
            return None
        if (verb, kind) == ("create", "schema") and parts != ["authorization"]:
            self.names.add_schema(parts[0])
            last = position + 2 if self.word(position + 1) == "authorization" else position
            original = f"create schema if not exists {self.at(position).text}"
            # PostgreSQL denies the build's role even a schema that exists. This does nothing, in SQL and PL/pgSQL.
            self._replace(index, last, marked_edit(original, "reset dayclose.nothing"))
            return last + 1
        if len(parts) > 1 and (kind in _ROUTINES or (verb == "create" and kind in _RELATIONS)):
            self.names.claim(Location(*parts[-2:]), is_routine=kind in _ROUTINES)
        elif kind in _ROUTINES:
            self.names.unqualified_routine(parts[0])
        return None

    def _listed(self, index: int) -> list[int]:
        """Where the items of a list of single tokens are."""
        items = [index]
        while self.word(items[-1] + 1) == ",":
            items.append(items[-1] + 2)
        return items

    def _schema_list(self, index: int) -> None:
        before, workspace = self.word(index - 1), self.names.workspace
        if before not in ("on", "alter", "in", "set", "drop") and not self.words >= {"create", "extension"}:
            return
        items = self._listed(index + 3 if self.word(index + 1) == "if" else index + 1)
        if (self.word(index - 3), self.word(index - 2)) == ("all", "tables"):
            self._grant_on_the_rest(index, items)
        for item in items:
            if (name := self.at(item).name) in self.names.schemas and self.word(item + 1) != ".":
                is_about_the_schema = before in ("on", "alter")
                schema = workspace.grants_schema(name) if is_about_the_schema else workspace.schema_for(name)
                self._replace(item, item, schema)

    def _grant_on_the_rest(self, index: int, items: list[int]) -> None:
        """ALL TABLES IN SCHEMA also means those that are not the pipeline's, and so are not in the workspace."""
        schemas = {self.at(item).name for item in items}
        others = sorted(each.sql for each in self.names.grantable if each.schema in schemas)
        verbs = [place for place in range(index) if self.word(place) in ("grant", "revoke")]
        if others and verbs:
            before, after = self.tokens[verbs[0] : index - 3], self.tokens[items[-1] + 1 :]
            statement = " ".join([*(each.text for each in before), ", ".join(others), *(each.text for each in after)])
            end = self.tokens[-1].end
            self.edits.append((end, end, marked_edit("", f"; {statement}")))

    def _search_path(self, index: int) -> None:
        for item in self._listed(index):
            token = self.at(item)
            name = token.string_parts()[1] if token.kind == "string" else token.name
            if name in self.names.schemas:
                self.edits.append((token.start, token.start, f"{self.names.workspace.schema_for(name)}, "))

    def _string(self, index: int) -> None:
        token, first = self.tokens[index], self.word(0)
        is_routine = first == "create" and self.words & _ROUTINES and self.word(index - 1) == "as"
        if (first == "do" and not self.is_body) or is_routine:
            content = self._inner(token.string_parts()[1], is_body=True)
        elif looked_up_by := self._looked_up_by(index):
            content = token.string_parts()[1]
            if content.strip('"') in self.names.schemas and looked_up_by != "regclass":
                name, workspace = content.strip('"'), self.names.workspace
                is_about_rights = looked_up_by == "has_schema_privilege"
                content = workspace.grants_schema(name) if is_about_rights else workspace.schema_for(name)
            else:
                content = self._inner(content, is_name=True)
        else:
            return
        if content != token.string_parts()[1]:
            self._replace(index, index, token.with_content(content))

    def _looked_up_by(self, index: int) -> str | None:
        """The type or function that takes the string as a name or as SQL. Any other string is data, and stays."""
        if self.word(index + 1) in ("::", "as") and self.word(index + 2) in _OBJECT_TYPES:
            return self.word(index + 2)
        function = self.levels[-1].function
        is_an_argument = self.word(index - 1) in ("(", ",") and self.word(index + 1) in (")", ",", "::")
        return function if is_an_argument and function in self.names.name_takers else None

    def _inner(self, sql: str, *, is_body: bool = False, is_name: bool = False) -> str:
        pieces, position = [], 0
        for tokens in statements(sql):
            found = _Statement(tokens, self.names, is_body=is_body, is_name=is_name)
            rewritten = found.rewritten(sql, position, tokens[-1].end)
            self.revokes += rewritten.revokes
            pieces.append(rewritten.text)
            position = tokens[-1].end
        return "".join([*pieces, sql[position:]])

    def _name_argument(self, level: _Level, closed_at: int) -> None:
        """Redirects a name that one of PostgreSQL's functions gets from a column or an expression."""
        position, bounds = _NAME_ARGUMENT.get(level.function or ""), [level.opened_at, *level.commas, closed_at]
        # PostgreSQL would keep the detour in a view or a policy, which is published as it stands.
        is_kept = self.word(0) in ("create", "alter") and self.words & {"view", "policy"}
        if position is None or is_kept or len(bounds) <= -position:
            return
        before, after = list(pairwise(bounds))[position]
        inside = self.tokens[before + 1 : after]
        is_a_literal = all(each.kind == "string" or each.word in ("::", "text", "regclass") for each in inside)
        if not is_a_literal and "=" not in {each.word for each in inside[:2]}:
            self._redirect_when_run(before + 1, after - 1)

    def _brackets(self, level: _Level, closed_at: int) -> None:
        """Redirects a name that the brackets put together and that is then looked up."""
        first, inside = level.opened_at, self.tokens[level.opened_at + 1 : closed_at]
        if not any(
            token.word in ("||", "|", "format", "concat", "quote_ident") for token in [*inside, self.at(first - 1)]
        ):
            return
        if self.word(closed_at + 1) == "::" and self.word(closed_at + 2) in _OBJECT_TYPES:
            is_a_call = level.function in ("format", "concat", "concat_ws")
            self._redirect_when_run(first - 1 if is_a_call else first, closed_at)

    def _dynamic_sql(self, index: int) -> None:
        if self.word(index + 1) in ("function", "procedure", "on", "") and self.at(index + 1).kind != "string":
            return
        last, depth = index, 0
        while last + 1 < len(self.tokens) and (depth or self.word(last + 1) not in ("into", "using", "loop")):
            last += 1
            depth += {"(": 1, ")": -1}.get(self.word(last), 0)
        self._redirect_when_run(index + 1, last)

    def _redirect_when_run(self, first: int, last: int) -> None:
        start, end = self.at(first).start, self.at(last).end
        self.edits.append((start, start, marked_edit("", f"{self.names.workspace.helper_schema}.redirect(")))
        self.edits.append((end, end, marked_edit("", ")")))
