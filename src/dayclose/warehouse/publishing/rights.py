"""Gives official relations the grants and row policies that plain dbt would leave on them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from dayclose.errors import ConfigError
from dayclose.warehouse import ddl
from dayclose.warehouse.database import execute_all, ident
from dayclose.warehouse.duties import READS_ALL
from dayclose.warehouse.names import Workspace, with_official_names
from dayclose.warehouse.publishing.context import Context, RelationToPublish
from dayclose.warehouse.publishing.definitions import is_same_sql
from dayclose.warehouse.shapes import Grant, Policy, Shape
from dayclose.warehouse.workspace import seeding

_NOTHING = Shape(columns={})


@dataclass(frozen=True)
class Rights:
    """Who may read an official relation after the publication."""

    grants: set[Grant]
    row_security: bool
    policies: dict[str, Policy]
    recorded: Shape
    """The relation's shape, with the part of those rights that is the project's."""


def rights_after(context: Context, item: RelationToPublish) -> Rights:
    """What users granted by hand stays, unless the project restricts the relation and dbt would take it away."""
    latest, found = context.latest.get(item.location), context.existing.get(item.location)
    previous = latest.shape if latest and latest.shape and latest.shape.kind != "dropped" else None
    before, now = previous or _NOTHING, found.shape if found and item.official else _NOTHING
    reader = {Grant("SELECT", context.roles["reader"])} if "reader" in context.roles else set()
    own = {Grant("SELECT", context.roles[duty]) for duty in ("build", "views") if duty in context.roles}
    given = set(now.grants) - own - (reader - set(before.grants))

    # What a hook made and later dates left unchanged has no version of theirs, though it has their rights.
    is_todays = context.is_latest(item) and (context.is_latest_date or item.is_built)
    if item.rights is None or (found and not is_todays):
        source = before if previous and not item.is_adopted else item.shape
        kept = ("grants", "row_security", "policies", "restricted", "withheld_from_reader")
        recorded = replace(item.shape, **{name: getattr(source, name) for name in kept})
        if found:
            return Rights(set(now.grants) | own, now.row_security, now.policies, recorded)
        # A rollback brings a relation back with no rights but its policies. The next close gives it today's.
        recorded = replace(recorded, grants=[], withheld_from_reader=True)
        return Rights(own, source.row_security, _official(context, source.policies), recorded)

    built, seeded = set(item.shape.grants), item.rights.seeded
    is_restricted = item.rights.is_restricted or (seeded is not None and before.restricted)
    if item.shape.is_closed:
        grants, projects, is_restricted = set(), set(), True
    elif seeded is None or not found:
        by_hand = set() if is_restricted else given - set(before.grants)
        grants, projects = built | by_hand, built
    else:
        grants = (given | (built - seeded)) - (seeded - built)
        projects = (set(before.grants) & built) | (built - seeded)
    # Raw rows are for the build, not for BI. A grant to `reader` that someone revoked by hand is not given again.
    is_for_reader = not is_restricted and item.materialized is not None
    is_first_offer = not found or not previous or before.withheld_from_reader or not (latest and latest.official)
    if is_for_reader and (is_first_offer or reader <= set(now.grants)):
        grants |= reader
    elif item.materialized is None:
        grants |= reader & set(now.grants)

    by_hand_policies = {name: each for name, each in now.policies.items() if name not in before.policies}
    row_security = item.shape.row_security or (now.row_security and not before.row_security)
    recorded = replace(
        item.shape, grants=sorted(projects), restricted=is_restricted, withheld_from_reader=not is_for_reader
    )
    return Rights(grants | own, row_security, by_hand_policies | _official(context, item.shape.policies), recorded)


def _official(context: Context, policies: Mapping[str, Policy]) -> dict[str, Policy]:
    return {
        name: each._replace(conditions=with_official_names(each.conditions, context.schemas))
        for name, each in policies.items()
    }


def statements_for(context: Context, item: RelationToPublish, have: Shape, owner: str, rights: Rights) -> list[str]:
    place, roles = item.location, context.role_names
    grants = [each for each in rights.grants if each.role in roles and each.column in ("", *have.columns)]
    statements = ddl.set_grants(place.sql, have.grants, [each for each in grants if each.role != owner])
    if have.kind != "table":
        return statements
    policies = dict(rights.policies)
    # Under plain dbt the owner's models and views see all rows. Here other roles stand for that owner.
    if rights.row_security and (
        stand_ins := sorted(context.roles[d] for d in ("build", "views") if d in context.roles)
    ):
        policies[READS_ALL] = Policy(True, "select", stand_ins, "using (true)")
    unchanged = {name for name, each in policies.items() if _is_same(have.policies.get(name), each)}
    statements += [ddl.drop_policy(name, place) for name in have.policies if name not in unchanged]
    statements += [ddl.create_policy(name, place, each) for name, each in policies.items() if name not in unchanged]
    if have.row_security != rights.row_security:
        statements.append(ddl.set_row_security(place, rights.row_security))
    return statements


def _is_same(one: Policy | None, other: Policy) -> bool:
    return one is not None and one[:3] == other[:3] and is_same_sql(one.conditions, other.conditions)


def let_duties_into_schemas(context: Context, items: list[RelationToPublish]) -> None:
    """Only with a schema's first relations, so that a revoke by hand stands."""
    statements = set()
    for item in items:
        previous = context.latest.get(item.location)
        is_first = not previous or not previous.official or not previous.shape or previous.shape.withheld_from_reader
        is_for_reader = item.materialized and is_first and not item.is_adopted
        duties = ["build", "views", "reader"] if is_for_reader else ["build", "views"]
        statements |= {(item.location.schema, context.roles[duty]) for duty in duties if duty in context.roles}
    query = "select not has_schema_privilege(%s, oid, 'usage') from pg_namespace where nspname = %s"
    for schema, role in sorted(statements):
        if context.db.execute(query, [role, schema]).fetchone() == (True,):
            context.db.execute(f"grant usage on schema {ident(schema)} to {ident(role)}")


def publish_schema_rights(context: Context, workspace: Workspace) -> None:
    """Repeats on the official schemas what the project changed of grants on a schema and of default privileges."""
    db, seeds = context.db, seeding.seeds_of(context.db, workspace)
    for schema in context.objects.schemas:
        seeded = seeds.get(f"{seeding.SCHEMA} {schema}", set())
        built = seeding.workspace_schema_rights(db, workspace, schema)
        if built == seeded:
            continue
        context.create_schema(schema)
        have = seeding.schema_rights(db, schema, [db.info.user])
        want = {each for each in (have | (built - seeded)) - (seeded - built) if each.role in context.role_names}
        execute_all(db, seeding.set_schema_rights(have, want, grants_on=schema, defaults_in=schema))
        # Without the right to, GRANT and REVOKE warn and do nothing.
        if {each.role for each in seeding.schema_rights(db, schema, [db.info.user]) ^ want} - {db.info.user}:
            raise ConfigError(
                f"{context.run}: the project changes who may use the schema {schema}, which {db.info.user} must own "
                f"for that; run: alter schema {ident(schema)} owner to {ident(db.info.user)}"
            )
