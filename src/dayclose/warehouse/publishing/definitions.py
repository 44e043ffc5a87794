"""Brings the official views and functions to the build's, and drops the relations that have gone."""

from contextlib import suppress

from psycopg import errors

from dayclose.errors import ConfigError, Refused
from dayclose.warehouse import ddl
from dayclose.warehouse.catalog.objects import functions_in
from dayclose.warehouse.catalog.relations import dependents, describe
from dayclose.warehouse.database import execute_all, ident, idents
from dayclose.warehouse.names import NEUTRAL, with_official_names
from dayclose.warehouse.publishing.context import Context, RelationToPublish
from dayclose.warehouse.redirect.tokens import tokens
from dayclose.warehouse.shapes import Function, Location, Objects, Shape, digest
from dayclose.warehouse.versions import PARTITION


def is_same_sql(one: str, other: str) -> bool:
    """PostgreSQL quotes a schema's name only where it must, and `with_official_names` always does."""
    return one == other or _without_schema_quotes(one) == _without_schema_quotes(other)


def _without_schema_quotes(sql: str) -> list[str | None]:
    found = list(tokens(sql))
    words = [*(token.word for token in found), "", ""]
    parts = []
    for index, token in enumerate(found):
        if token.kind == "name" and words[index + 1] == ".":
            parts.append(token.name)
        elif token.kind == "string" and words[index + 1] == "::" and words[index + 2].startswith("reg"):
            parts.append(token.text.replace('"', ""))
        else:
            parts.append(token.text)
    return parts


class Definitions:
    """Works out the changes once. `apply` can then be tried until readers leave a moment for it."""

    def __init__(self, context: Context, items: list[RelationToPublish], previous: Objects) -> None:
        self.context, self.db = context, context.db
        self.views: dict[Location, Shape] = {}
        self.gone: list[Location] = []
        self.replaced = list(context.stand_ins)
        for item in items:
            if context.is_latest(item) and not item.is_adopted:
                self._plan(item)
        self._plan_functions(previous)
        self.adopted = self._still_the_publishers(items) if context.roles and context.is_latest_date else []

    def __bool__(self) -> bool:
        relations = self.views or self.gone or self.replaced
        return bool(relations or self.functions or self.function_grants or self.unwanted or self.adopted)

    def official(self, neutral: str) -> str:
        return with_official_names(neutral, self.context.schemas)

    def _plan(self, item: RelationToPublish) -> None:
        location, shape = item.location, item.shape
        found, previous = self.context.existing.get(location), self.context.latest.get(location)
        if shape.kind == "dropped" or item.absent or not item.official:
            is_ours = previous and previous.official and found
            has_gone = shape.kind == "dropped" or (item.absent and item.materialized)
            # A table stays when it is no longer published, as it would under dbt. A view would go out of date.
            if found and is_ours and (has_gone or found.shape.kind == shape.kind == "view"):
                self.gone.append(location)
        elif shape.kind == "view" and not (found and self._is_published_as_it_is(item, found.shape)):
            self.views[location] = shape
            if found and not _can_be_replaced(found.shape, shape):
                self.replaced.append(location)

    def _is_published_as_it_is(self, view: RelationToPublish, found: Shape) -> bool:
        if found.kind != "view" or found.options != view.shape.options:
            return False
        if view.materialized == PARTITION:  # its SQL is ours, and not as PostgreSQL prints it
            previous = self.context.latest.get(view.location)
            return bool(previous and previous.shape and previous.shape.query == view.shape.query)
        return is_same_sql(found.query, self.official(view.shape.query))

    def _plan_functions(self, previous: Objects) -> None:
        wanted = {self.official(name).replace('"', ""): each for name, each in self.context.objects.functions.items()}
        before = {self.official(name).replace('"', "") for name in previous.functions}
        self.functions: dict[str, Function] = {}
        self.function_grants: list[str] = []
        self.unwanted: list[str] = []
        if not wanted and not before:
            return
        schemas = {each.location.schema for each in (*wanted.values(), *previous.functions.values())}
        found = functions_in(self.db, {schema: schema for schema in schemas}, NEUTRAL)
        actual = {name.replace('"', ""): function for name, function in found.items()}
        signatures = dict(zip(wanted, map(self.official, self.context.objects.functions), strict=True))
        for key, function in wanted.items():
            if key in actual and not self.context.is_latest_date:
                continue
            if key not in actual or not is_same_sql(actual[key].definition, self.official(function.definition)):
                self.functions[signatures[key]] = function
            elif actual[key].grants != function.grants:
                self.function_grants += self._grants(signatures[key], actual[key], function)
        self.unwanted = [name for name in found if name.replace('"', "") in before - wanted.keys()]

    def _still_the_publishers(self, items: list[RelationToPublish]) -> list[tuple[str, str]]:
        """The views and functions that were adopted as they stay: what follows ALTER, and its schema."""
        context = self.context
        views = [
            (f"view {item.location.sql}", item.location.schema)
            for item in items
            if item.official and item.shape.kind == "view" and not (item.is_adopted or item.absent)
            if item.location in context.existing and context.existing[item.location].is_ours
            if item.location not in self.views
        ]
        query = """select from pg_proc where oid = to_regprocedure(%s) and pg_get_userbyid(proowner) = current_user"""
        functions = [
            (f"routine {self.official(name)}", function.location.schema)
            for name, function in context.objects.functions.items()
            if self.official(name) not in self.functions and self.db.execute(query, [self.official(name)]).rowcount
        ]
        return [*views, *functions]

    def _grants(self, signature: str, have: Function, want: Function) -> list[str]:
        roles = self.context.role_names
        return ddl.set_grants(f"routine {signature}", have.grants, [each for each in want.grants if each.role in roles])

    def apply(self) -> None:
        db, context = self.db, self.context
        # A view that others' objects rest on stays, though its model has gone.
        gone = [each for each in self.gone if not self._has_foreign_dependents(each)]
        leaving = [*self.replaced, *gone]
        repointed = self._views_to_repoint(leaving)
        drops = []
        for location in leaving:
            aside = Location(location.schema, f"dayclose_old_{digest(location)}")
            db.execute(f"alter table {location.sql} rename to {ident(aside.table)}")
            drops.append(ddl.drop(aside, context.existing[location].shape))
        execute_all(db, (f"alter table {new.sql} rename to {ident(at.table)}" for at, new in context.stand_ins.items()))
        self._create()
        for view, statement in repointed.items():
            try:
                db.execute(statement)
            except errors.ProgrammingError as error:
                raise Refused(
                    f"{context.run}: the view {view} depends on {', '.join(map(str, self.replaced))}, which must be "
                    f"made anew, and cannot follow ({error.diag.message_primary}); drop it, and run the date again"
                ) from None
        execute_all(db, drops)
        self._hand_over()
        for signature in self.unwanted:
            with suppress(errors.DependentObjectsStillExist), db.transaction():
                db.execute(f"drop routine {signature}")

    def _has_foreign_dependents(self, location: Location) -> bool:
        return any(
            not isinstance(each, Location)
            or (each not in self.views and (each not in self.gone or self._has_foreign_dependents(each)))
            for each in dependents(self.db, location)
        )

    def _views_to_repoint(self, leaving: list[Location]) -> dict[Location, str]:
        """The statements that point views at the new relations of the same names."""
        views = []
        for location in self.replaced:
            for dependent, kind in dependents(self.db, location).items():
                if dependent in leaving or dependent in self.views:
                    continue
                if kind != "view" or not isinstance(dependent, Location):
                    named = f"the {kind} {dependent}" if isinstance(dependent, Location) else dependent
                    raise Refused(
                        f"{self.context.run}: {named} depends on {location}, which must be made anew; "
                        "drop it, run the date again, and create it again"
                    )
                views.append(dependent)
        return {view: ddl.create_view(view, found.shape) for view, found in describe(self.db, views).items()}

    def _create(self) -> None:
        for schema in {each.schema for each in (*self.views, *(f.location for f in self.functions.values()))}:
            self.context.create_schema(schema)
        functions = [self.official(each.definition) for each in self.functions.values()]
        views = [self.official(ddl.create_view(location, shape)) for location, shape in self.views.items()]
        try:
            if self.context.is_latest_date:
                ddl.execute_in_working_order(self.db, [*functions, *views])
            else:  # the official tables show a later date, and may lack a column until that date is restated
                ddl.execute_in_working_order(self.db, [], [*functions, *views])
        except errors.InvalidFunctionDefinition as error:
            hint = error.diag.message_hint or "Drop the official function first."
            raise Refused(
                f"{self.context.run}: an official function cannot be replaced: {error.diag.message_primary}. {hint}"
            ) from None

    def _hand_over(self) -> None:
        """What runs the project's code belongs to a role that can read official relations, and nothing else."""
        roles, views = self.context.roles, describe(self.db, self.views)
        schemas = {each.location.schema for each in self.functions.values()}
        found = functions_in(self.db, {schema: schema for schema in schemas}, NEUTRAL) if schemas else {}
        actual = {name.replace('"', ""): function for name, function in found.items()}
        functions = {name: each for name, each in self.functions.items() if name.replace('"', "") in actual}
        statements = list(self.function_grants)
        for name, function in functions.items():
            statements += self._grants(name, actual[name.replace('"', "")], function)
        new = [(f"view {view.sql}", view.schema) for view in views]
        new += [(f"routine {name}", function.location.schema) for name, function in functions.items()]
        if roles and (subjects := [*new, *self.adopted]):
            if "views" not in roles:
                raise ConfigError(
                    f"{self.context.run}: official views need a role of their own; run dayclose create-roles"
                )
            owner, places = ident(roles["views"]), idents({schema for _, schema in subjects})
            statements.append(f"grant usage, create on schema {places} to {owner}")
            statements += [f"alter {subject} owner to {owner}" for subject, _ in subjects]
            statements.append(f"revoke create on schema {places} from {owner}")
        execute_all(self.db, statements)


def _can_be_replaced(old: Shape, new: Shape) -> bool:
    """CREATE OR REPLACE VIEW can only add columns at the end."""
    return old.kind == "view" and list(old.columns.items()) == list(new.columns.items())[: len(old.columns)]
