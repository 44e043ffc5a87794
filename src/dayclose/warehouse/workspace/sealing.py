"""The last look at a finished build: nothing in it may be left unaccounted for."""

from collections.abc import Collection, Mapping

from dayclose.warehouse.database import Database, execute_all, ident, scalar
from dayclose.warehouse.names import NEUTRAL, Workspace, named_through_functions, with_official_names
from dayclose.warehouse.privileges import duty_roles
from dayclose.warehouse.shapes import Location, Objects
from dayclose.warehouse.workspace import schemas
from dayclose.warehouse.workspace.inventory import Built

_HOLDS_TEXT = ("text", "character", "name", "json", "xml", "reg", "bpchar")


def shut_and_log(db: Database, workspace: Workspace, relations: Mapping[Location, Built]) -> None:
    """A crash empties an unlogged table, while the ledger would still vouch for it."""
    for schema in schemas.schemas_of(db, workspace):
        schemas.create_private_schema(db, schema)
    unlogged = [each.place for each in relations.values() if each.relation.is_unlogged]
    execute_all(db, (f"alter table {place.sql} set logged" for place in unlogged))


def unpublishable_rights(
    db: Database, relations: Mapping[Location, Built], official: Collection[Location], objects: Objects
) -> list[str]:
    """A sentence on each policy that cannot be bound to official relations."""
    published = {NEUTRAL.place(each) for each in (*official, *(f.location for f in objects.functions.values()))}
    has_roles, found = bool(duty_roles(db)), []
    for location in official:
        for name, policy in relations[location].shape.policies.items() if location in relations else ():
            if missing := named_through_functions(policy.conditions, objects) - published:
                shown = with_official_names(str(min(missing)), objects.schemas).replace('"', "")
                found.append(f"the policy {name} on {location} names {shown}, which is not published; publish it")
            if has_roles and not policy.permissive and "public" in policy.roles:
                found.append(
                    f"the restrictive policy {name} on {location} applies to every role, so it would hide rows from "
                    "the next build and from views; name its roles with TO"
                )
    return found


def stores_a_workspace_name(db: Database, workspace: Workspace, built: Built, captured: str | None) -> bool:
    """`captured` is a query for the table's changes, where those are all that needs a look."""
    texts = [f"{ident(name)}::text" for name, kind in built.shape.columns.items() if kind.startswith(_HOLDS_TEXT)]
    if not texts:
        return False
    found = " or ".join(f"{text} ~* 'dayclose_[fgwx]{workspace.id:08d}'" for text in texts)
    return scalar(db, f"select exists (select from ({captured or built.query}) built where {found})")
