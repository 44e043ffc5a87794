"""Closes under the roles that create-roles makes, each duty with only its own connection from Vault."""

import psycopg
import pytest

from tests.support.project import MON, TODAY, TUE, WED, Folder, dayclose, plain_dbt, rows

DUTY_OF = {"wait": "ingest", "ingest": "ingest", "build": "build", "gate": "gate", "publish": "publish"}
DENIED = "denied"

ORDERS = {"file": {"path": "inbox/{date:%Y-%m-%d}.csv"}, "columns": {"buyer": "text", "amount": "integer"}}
NEW_ORDERS = f"""select * from {{{{ source('raw_shop', 'orders') }}}}
    {{% if is_incremental() %}} where business_date = {TODAY} {{% endif %}}"""
SALES = "select buyer, amount from {{ ref('sales') }}"
ONLY_ANN = [
    "alter table {{ this }} enable row level security",
    "drop policy if exists only_ann on {{ this }}",
    "create policy only_ann on {{ this }} using (buyer = 'ann')",
]


def model(sql, materialized="table", **config):
    settings = ", ".join(f"{key}={value!r}" for key, value in {"materialized": materialized, **config}.items())
    return f"{{{{ config({settings}) }}}}\n{sql}"


class Deployment:
    """A warehouse with its roles, and an analyst, whom only a project can let in."""

    def __init__(self, server, vault, environment, become):
        self.server, self.vault, self.environment, self.become = server, vault, environment, become
        self.uri, self.analyst = server.uri(environment), f"{environment}_analyst"
        dayclose("create-roles", environment)
        self.administer(f"create role {self.analyst}")

    def role(self, duty):
        return f"dayclose_{self.environment}_{duty}"

    def administer(self, statement):
        with psycopg.connect(self.uri, autocommit=True) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def close(self, folder, day, until="publish", key="nightly", expect=0):
        """Runs the phases as their pods do. `expect` is for the last of them."""
        for phase, duty in DUTY_OF.items():
            self.become(duty)
            if phase == until:
                return folder.phase(phase, day, key=key, expect=expect)
            if phase != "ingest":
                folder.phase(phase, day, key=key)
            elif "sources" in folder.spec:
                folder.phase(phase, day, "--source", "orders", key=key)
        raise AssertionError(until)

    def request(self, folder, command, *args, expect=0):
        self.become("publish")
        return folder(command, *args, "--reason", "a test", expect=expect)

    def read_as(self, role, *queries):
        return read_as(self.uri, role, *queries)


def read_as(uri, role, *queries):
    found = {}
    with psycopg.connect(uri, autocommit=True) as db:
        db.execute(f"set role {role}")
        for query in queries:
            try:
                found[query] = sorted(rows(db, query), key=str)
            except psycopg.errors.InsufficientPrivilege:
                found[query] = DENIED
    return found


def deliver(shop, day, *orders):
    (shop.path / "inbox").mkdir(exist_ok=True)
    lines = ["buyer,amount", *(f"{buyer},{amount}" for buyer, amount in orders)]
    (shop.path / "inbox" / f"{day}.csv").write_text("\n".join(lines) + "\n")


def build_plainly(shop, uri, day, *orders):
    with psycopg.connect(uri) as db:
        db.execute("create schema if not exists raw_shop")
        db.execute("create table if not exists raw_shop.orders (buyer text, amount int, business_date date)")
        db.cursor().executemany("insert into raw_shop.orders values (%s, %s, %s)", [(*row, day) for row in orders])
    plain_dbt(shop.path / "dbt", uri, "shop", {"business_date": day})


def new_shop(path, files, project=None, **spec):
    files = {
        "models/sources.yml": "sources: [{name: raw_shop, tables: [{name: orders}]}]",
        "models/sales.sql": model(NEW_ORDERS, "incremental"),
        **files,
    }
    return Folder(path / "shop", files, project, sources={"orders": ORDERS}, default_checks=False, **spec)


@pytest.fixture
def deployment(server, vault, environment, owner, become):
    return Deployment(server, vault, environment, become)


def restricted_shop(path, analyst):
    dated = {"dayclose": {"date_column": "business_date"}}
    revoke = f"revoke select on {{{{ this }}}} from {analyst}"
    masked = (
        f"select buyer, case when current_user <> '{analyst}' then amount end as amount from {{{{ ref('sales') }}}}"
    )
    files = {
        "models/open.sql": model(SALES),
        "models/with_policy.sql": model(SALES, post_hook=ONLY_ANN),
        "models/dated_with_policy.sql": model(NEW_ORDERS, "incremental", post_hook=ONLY_ANN, meta=dated),
        "models/incremental_with_policy.sql": model(NEW_ORDERS, "incremental", post_hook=ONLY_ANN),
        "models/revoked.sql": model(SALES, post_hook=revoke),
        "models/one_column.sql": model(
            SALES, post_hook=[revoke, f"grant select (buyer) on {{{{ this }}}} to {analyst}"]
        ),
        "models/over_policy.sql": model("select * from {{ ref('with_policy') }}", "view"),
        "models/as_invoker.sql": model(
            "select * from {{ ref('with_policy') }}",
            "view",
            post_hook="alter view {{ this }} set (security_invoker = true)",
        ),
        "models/masked.sql": model(masked, "view"),
        "models/closed_schema.sql": model(SALES, schema="closed", grants={"select": [analyst]}),
    }
    hooks = [
        "create schema if not exists {{ target.schema }}",
        f"grant usage on schema {{{{ target.schema }}}} to {analyst}",
        f"alter default privileges in schema {{{{ target.schema }}}} grant select on tables to {analyst}",
    ]
    total = """create or replace function {{ target.schema }}.total() returns bigint language sql security definer
        as 'select sum(amount) from {{ target.schema }}.with_policy'"""
    return new_shop(path, files, {"on-run-start": hooks, "on-run-end": total})


RELATIONS = ["sales", "open", "with_policy", "dated_with_policy", "incremental_with_policy", "revoked", "one_column"]
RELATIONS += ["over_policy", "as_invoker", "masked"]
QUERIES = [f"select buyer, amount from shop.{name}" for name in RELATIONS]
QUERIES += ["select buyer from shop.one_column", "select * from shop_closed.closed_schema", "select shop.total()"]
QUERIES += ["select * from raw_shop.orders"]
OPEN_TO_READER = {"sales", "open", "over_policy", "masked"}


def readable_by_reader(deployment):
    queries = {name: f"select buyer from shop.{name}" for name in RELATIONS}
    found = deployment.read_as(deployment.role("reader"), *queries.values())
    return {name for name, query in queries.items() if found[query] != DENIED}


def owners_of_views_and_functions(deployment):
    query = """select pg_get_userbyid(relowner) from pg_class
        where relkind = 'v' and relnamespace = 'shop'::regnamespace
        union select pg_get_userbyid(proowner) from pg_proc where pronamespace = 'shop'::regnamespace"""
    return {owner for (owner,) in deployment.administer(query)}


def test_readers_get_what_plain_dbt_gives_them(deployment, new_database, tmp_path):
    analyst, plain = deployment.analyst, new_database()
    shop = restricted_shop(tmp_path, analyst)
    orders = {MON: [("ann", 1), ("bob", 2)], TUE: [("ann", 10), ("bob", 20)], WED: [("bob", 200)]}

    def check(plain_answers):
        assert deployment.read_as(analyst, *QUERIES) == plain_answers
        assert readable_by_reader(deployment) == OPEN_TO_READER

    for day in orders:
        deliver(shop, day, *orders[day])
        deployment.close(shop, day)
        build_plainly(shop, plain, day, *orders[day])
        expected = read_as(plain, analyst, *QUERIES)
        check(expected)
    assert expected["select buyer, amount from shop.with_policy"] == [("ann", 1), ("ann", 10)]
    assert len(expected["select buyer, amount from shop.over_policy"]) == 5
    assert {amount for _, amount in expected["select buyer, amount from shop.masked"]} == {None}
    assert expected["select buyer, amount from shop.revoked"] == DENIED

    shop.write({"models/with_policy.sql": model(f"{SALES} where amount < 200", post_hook=ONLY_ANN)})
    deployment.request(shop, "restate", "--from", TUE)
    assert deployment.read_as(analyst, "select shop.total()") == {"select shop.total()": [(33,)]}
    changes = shop.json("diff", "--date", WED)["tables"]
    assert {name: each["removed"] for name, each in changes.items()} == dict.fromkeys(
        ["shop.with_policy", "shop.over_policy", "shop.as_invoker"], 1
    )
    deployment.request(shop, "rollback", "--date", TUE)
    deployment.request(shop, "rollback", "--date", WED)
    check(expected)

    assert owners_of_views_and_functions(deployment) == {deployment.role("views")}
    rights = deployment.administer(
        f"""select c.oid::regclass::text from pg_class c join pg_namespace n on n.oid = relnamespace
        where nspname !~ '^(pg_|information_schema)' and relkind = 'r' and has_table_privilege(
            '{deployment.role("views")}', c.oid,
            case when nspname ~ '^dayclose' then 'select, ' else '' end || 'insert, update, delete, truncate'
        )"""
    )
    assert rights == []

    sources = "sources: [{name: shop, tables: [{name: with_policy}, {name: dated_with_policy}, {name: over_policy}]}]"
    counts = " union all ".join(
        f"select count(*) from {{{{ source('shop', '{name}') }}}}"
        for name in ("with_policy", "dated_with_policy", "over_policy")
    )
    files = {"models/sources.yml": sources, "models/counts.sql": model(counts)}
    follower = Folder(tmp_path / "follower", files, name="follower", publish={"schema": "follower"})
    for day, count in ((TUE, 4), (WED, 5)):
        deployment.close(follower, day)
        assert deployment.administer("select count from follower.counts") == [(count,)] * 3


def test_a_later_release_takes_rights_away_and_gives_them(deployment, tmp_path):
    reader, query = deployment.role("reader"), "select buyer from shop.report"
    shop = new_shop(tmp_path, {"models/report.sql": model(SALES)})
    for day in (MON, TUE, WED):
        deliver(shop, day, ("ann", 1), ("bob", 2))
    deployment.close(shop, MON)
    assert deployment.read_as(reader, query) == {query: [("ann",), ("bob",)]}

    shop.write({"models/report.sql": model(SALES, post_hook=ONLY_ANN)})
    deployment.request(shop, "restate", "--from", MON)
    assert deployment.read_as(reader, query) == {query: DENIED}
    deployment.request(shop, "rollback", "--date", MON)
    assert deployment.read_as(reader, query) == {query: DENIED}

    shop.write({"models/report.sql": model(SALES, post_hook=ONLY_ANN, grants={"select": [reader]})})
    deployment.close(shop, TUE)
    assert deployment.read_as(reader, query) == {query: [("ann",), ("ann",)]}


def test_the_projects_code_runs_as_the_build_role_whoever_starts_it(deployment, tmp_path):
    # A name in an outside function is not redirected, so this means the official table.
    deployment.administer(
        "create function public.clear_sales() returns void language plpgsql as 'begin delete from shop.sales; end'"
    )
    writes = {
        "official table": "perform public.clear_sales()",
        "verdicts": "insert into dayclose.verdicts default values",
        "publications": "insert into dayclose.publications default values",
        "publish role": f"set role {deployment.role('publish')}",
    }
    attempts = " ".join(
        f"begin {statement}; exception when others then insert into {{{{ this }}}} values ('{name}', sqlstate); end;"
        for name, statement in writes.items()
    )
    files = {
        "models/tried.sql": "-- depends_on: {{ ref('sales') }}\n"
        + model("select 'user' as name, session_user::text as outcome", post_hook=f"do $$ begin {attempts} end $$"),
        "tests/is_small.sql": "select 1 from {{ ref('sales') }} where amount > 100",
    }
    gate = [{"name": "who", "no_rows": f"select session_user where session_user <> '{deployment.role('gate')}'"}]
    shop = new_shop(tmp_path, {"tests/is_small.sql": files["tests/is_small.sql"]}, gate=gate)
    expected = {"user": deployment.role("build")} | dict.fromkeys(writes, "42501")
    deliver(shop, MON, ("ann", 1))
    deployment.close(shop, MON)

    shop.write(files)
    deployment.request(shop, "restate", "--from", MON)
    assert dict(deployment.administer("select * from shop.tried")) == expected

    # The failed test keeps `tried` from being built, so it is the waiver that builds it.
    deliver(shop, TUE, ("bob", 500))
    assert "is_small" in deployment.close(shop, TUE, until="build", expect=3)
    deployment.become("publish")
    assert shop.json("diff", "--date", TUE)["tables"]["shop.sales"]["added"] == 1
    deployment.request(shop, "waive", "--date", TUE, "--check", "is_small", "--approver", "someone else")
    assert shop.states() == {MON: "published", TUE: "waived"}
    assert dict(deployment.administer("select * from shop.tried")) == expected

    deliver(shop, WED, ("ann", 7))
    shop.write({"tests/is_small.sql": None})
    deployment.close(shop, WED)
    assert dict(deployment.administer("select * from shop.tried")) == expected
    assert deployment.administer("select amount from shop.sales order by 1") == [(1,), (7,), (500,)]

    stored = f"dayclose/{deployment.environment}/publish/connections/warehouse"
    deployment.vault.root.write(f"{stored}__build", deployment.vault.root.read(stored))
    shop.write({"models/more.sql": model(SALES)})
    error = deployment.request(shop, "restate", "--from", WED, expect=2)
    assert f"must do so as {deployment.role('build')}" in error


def test_what_plain_dbt_built_is_adopted_with_its_rights(deployment, owner, new_database, tmp_path):
    analyst, plain, publisher = deployment.analyst, new_database(), deployment.role("publish")
    shop = restricted_shop(tmp_path, analyst)
    for uri in (owner, plain):
        build_plainly(shop, uri, MON, ("ann", 1), ("bob", 2))
    deployment.become("publish")
    assert publisher in shop("adopt", "--as-of", MON, expect=2)

    owned = """select format('alter table %s owner to ', oid::regclass) from pg_class
        where relkind in ('r', 'v') and relnamespace::regnamespace::text ~ 'shop'
        union all select format('alter schema %I owner to ', nspname) from pg_namespace where nspname ~ 'shop'
        union all select 'alter function shop.total owner to '"""
    deployment.administer("; ".join(statement + publisher for (statement,) in deployment.administer(owned)))
    shop("adopt", "--as-of", MON)
    assert deployment.read_as(analyst, *QUERIES) == read_as(plain, analyst, *QUERIES)

    deliver(shop, TUE, ("ann", 10), ("bob", 20))
    deployment.close(shop, TUE)
    build_plainly(shop, plain, TUE, ("ann", 10), ("bob", 20))
    assert deployment.read_as(analyst, *QUERIES) == read_as(plain, analyst, *QUERIES)
    assert readable_by_reader(deployment) == OPEN_TO_READER
    assert owners_of_views_and_functions(deployment) == {deployment.role("views")}


def test_a_quarantined_build_leaves_no_default_privileges(deployment, tmp_path):
    analyst, query = deployment.analyst, "select * from shop.sales"
    hooks = {"on-run-end": f"grant usage on schema {{{{ target.schema }}}} to {analyst}"}
    opening = f"alter default privileges grant select on tables to {analyst}"
    files = {
        "models/sales.sql": model(NEW_ORDERS, pre_hook=opening),
        "tests/fails.sql": "select 1 from {{ ref('sales') }}",
    }
    shop = new_shop(tmp_path, files, hooks)
    deliver(shop, MON, ("ann", 1))
    deployment.close(shop, MON, until="build", expect=3)

    shop.write({"models/sales.sql": model(NEW_ORDERS), "tests/fails.sql": None})
    deployment.close(shop, MON, key="mended")
    assert deployment.read_as(analyst, query) == {query: DENIED}
