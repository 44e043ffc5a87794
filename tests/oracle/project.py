"""The dbt project and the pipeline.yaml that a set of features stands for."""

from dataclasses import dataclass, field

import yaml

from tests.oracle.databases import AUDITOR, MANAGER, READERS
from tests.support.project import FRI, THU, TODAY

FIRST_BATCH = "2026-01-14"
OUTSIDE_SNAPSHOT = "tier_history"
ORDERS = "{{ source('raw', 'orders') }}"
STAGED = "{{ ref('stg_orders') }}"
BALANCES = "{{ ref('balances') }}"
ON_DATE = "{%% if var('business_date') == '%s' %%} %s {%% endif %%}"
EVERYONE = ", ".join(READERS)


@dataclass(frozen=True)
class Code:
    """What a team edits over time."""

    fee: int = 0
    columns: int = 0
    models: tuple = ()
    rights: int = 0
    report: str = "view"
    has_stray_hooks: bool = False
    """Hooks that no later build takes back. Only what never becomes the latest publication has them."""


@dataclass
class Node:
    sql: str
    config: dict = field(default_factory=dict)
    folder: str = "models"
    view_is: str | None = None
    """What dayclose should make of a view: live, frozen, or private unless it is granted."""
    is_restricted: bool = False
    """Whether the project says who may read it."""

    @property
    def accumulates_dates(self):
        is_dated = "date_column" in self.config.get("meta", {}).get("dayclose", {})
        return is_dated and self.config["materialized"] != "incremental"

    def text(self, name):
        config = ", ".join(f"{key}={value!r}" for key, value in self.config.items())
        text = f"{{{{ config({config}) }}}}\n{self.sql}"
        return f"{{% snapshot {name} %}}{text}{{% endsnapshot %}}" if self.folder == "snapshots" else text


class Project:
    def __init__(self, case, code):
        self.case, self.code, self.features = case, code, case.features
        self.nodes, self.properties, self.seeds = {}, [], {}
        self.on_run_start, self.on_run_end = [], []
        self.trusted, self.limited, self.shut_out = (READERS[(code.rights + step) % 3] for step in range(3))
        # One version of the rights in three drops some restrictions altogether.
        self.is_relaxed = code.rights % 3 == 2
        self._add_core()
        self._add_models()
        self._add_outside_readers()
        self._add_views()
        self._add_hooks()
        self._add_grants()
        self._add_policies()
        if code.has_stray_hooks:
            self._add_stray_hooks()

    def files(self, *, run_hooks=True):
        settings = {"name": "shop", "profile": "shop"}
        if run_hooks:
            settings |= {"on-run-start": self.on_run_start, "on-run-end": self.on_run_end}
        sources = [
            {
                "name": "raw",
                "schema": "raw_shop",
                "tables": [{"name": "orders", "config": {"event_time": "ordered_at"}}],
            },
            {"name": "crm", "tables": [{"name": "customers"}, {"name": "rates"}]},
        ]
        return {
            "dbt_project.yml": yaml.safe_dump(settings),
            "models/schema.yml": yaml.safe_dump({"sources": sources, "models": self.properties}),
            **{f"seeds/{name}.csv": text for name, text in self.seeds.items()},
            **{f"{node.folder}/{name}.sql": node.text(name) for name, node in self.nodes.items()},
        }

    def pipeline(self):
        schedule = {"cron": "0 1 * * *", "timezone": self.case.time_zone}
        if "weekdays" in self.features:
            schedule["calendar"] = {"days": ["mon", "tue", "wed", "thu", "fri"]}
        publish = {"schema": "shop"}
        if self.selected:
            publish["select"] = " ".join(self.selected)
        columns = {"id": "bigint", "buyer": "text", "amount": "bigint", "ordered_at": "timestamptz"}
        return {
            "schedule": schedule,
            "sources": {"orders": {"file": {"path": "inbox/{date:%Y-%m-%d}.csv"}, "columns": columns}},
            "gate": [{"name": "not_too_large", "no_rows": "select id from {{ ref('sales') }} where amount > 1000"}],
            "default_checks": False,
            "publish": publish,
        }

    @property
    def selected(self):
        """The names in publish.select, if it is set."""
        if "publish.select" not in self.features:
            return []
        left_out = ("stg_orders", "stg_customers", "large_orders", "unlisted")
        return [name for name in (*self.nodes, *self.seeds) if name not in left_out]

    def _add(self, name, materialized, sql, *, view_is=None, date_column=None, reads_one_date=False, **config):
        settings = {"date_column": date_column} if date_column else {}
        if reads_one_date and "lookback" in self.features:
            settings["lookback_days"] = 0
        if settings:
            config["meta"] = {"dayclose": settings}
        if materialized == "snapshot":
            self.nodes[name] = Node(sql, config, folder="snapshots")
        else:
            self.nodes[name] = Node(sql, {"materialized": materialized, **config}, view_is=view_is)

    def _new_columns(self, of):
        return "".join(f", {of} + {number} as extra_{number}" for number in range(self.code.columns))

    def _add_core(self):
        """Every project has these."""
        self._add(
            "stg_orders",
            "view",
            f"select business_date, id, buyer, amount + {self.code.fee} as amount from {ORDERS} where business_date = {TODAY}",
            view_is="private",
            reads_one_date=True,
        )
        self._add(
            "sales",
            "incremental",
            f"select *{self._new_columns('amount')} from {STAGED}",
            incremental_strategy="append",
            on_schema_change="append_new_columns",
            date_column="business_date",
            reads_one_date=True,
        )
        self.properties.append({"name": "sales", "columns": [{"name": "buyer", "data_tests": ["not_null"]}]})
        todays_sales = f"{{{{ ref('sales') }}}} sales where business_date = {TODAY} group by buyer"
        if self.case.has_independent_dates:
            self._add(
                "balances", "table", f"select buyer, sum(amount) as balance from {todays_sales}", reads_one_date=True
            )
        else:
            carried = "coalesce((select balance from {{ this }} old where old.buyer = sales.buyer), 0)"
            self._add(
                "balances",
                "incremental",
                f"select buyer, sum(amount) {{% if is_incremental() %}} + {carried} {{% endif %}} as balance from {todays_sales}",
                incremental_strategy="delete+insert",
                unique_key="buyer",
                reads_one_date=True,
            )
        self._add(
            "report",
            self.code.report,
            f"select buyer, balance{self._new_columns('balance')} from {BALANCES}",
            view_is="live" if self.code.report == "view" else None,
        )
        for number in self.code.models:
            self._add_appending(f"added_{number}", f"sum(balance) as total from {BALANCES}")

    def _add_appending(self, name, columns):
        date_column = "day" if self.case.has_independent_dates else None
        sql = f"select {TODAY} as day, {columns}"
        self._add(name, "incremental", sql, date_column=date_column, reads_one_date=True)

    def _add_models(self):
        if "merge" in self.features:
            self._add(
                "last_orders",
                "incremental",
                f"select buyer, max(id) as id{self._new_columns('max(amount)')} from {STAGED} group by buyer",
                incremental_strategy="merge",
                unique_key="buyer",
                on_schema_change="sync_all_columns",
                indexes=[{"columns": ["buyer"], "unique": True}],
            )
        if "ephemeral" in self.features:
            self._add("large_orders", "ephemeral", f"select * from {STAGED} where amount > 30")
            self._add("large_today", "table", "select id, amount from {{ ref('large_orders') }}")
        if "publish.select" in self.features:
            self._add_appending("unlisted", f"count(*) as orders from {STAGED}")
            of_date = f" where day = {TODAY}" if self.case.has_independent_dates else ""
            self._add("listed", "table", "select * from {{ ref('unlisted') }}" + of_date, reads_one_date=True)
        if "dated table" in self.features:
            totals = f"select business_date, buyer, sum(amount) as total from {STAGED} group by 1, 2"
            self._add("daily", "table", totals, date_column="business_date")
        if "microbatch" in self.features:
            self._add(
                "events",
                "incremental",
                f"select id, ordered_at, amount + {self.code.fee} as amount from {ORDERS}",
                incremental_strategy="microbatch",
                unique_key="id",
                event_time="ordered_at",
                batch_size="day",
                begin=FIRST_BATCH,
            )
        if "snapshot" in self.features:
            self._add(
                "visits",
                "snapshot",
                f"select buyer, count(*) as orders from {STAGED} group by buyer",
                unique_key="buyer",
                strategy="check",
                check_cols="all",
                hard_deletes="invalidate",
            )
        if "reads this" in self.features:
            self._add(
                "running_totals",
                "table",
                f"""select {TODAY} as day, sum(amount) as total from {STAGED}
                {{% if load_relation(this) %}} union all select * from {{{{ this }}}} {{% endif %}}""",
            )
        if "duplicate rows" in self.features:
            self._add(
                "marks",
                "incremental",
                f"select buyer, null::int as nothing, '{{}}'::json as details, 1.0 as weight from {STAGED}, generate_series(1, 2)",
                post_hook=[
                    "delete from {{ this }} where ctid = (select ctid from {{ this }} order by buyer, weight::text limit 1)",
                    "update {{ this }} set weight = weight * 1.0 where buyer = 'bo'",
                ],
            )
        if "foreign key" in self.features:
            self._add_contracts()
        if "own names" in self.features:
            self._add(
                "origins",
                "incremental",
                f"""select id, '{{{{ this }}}}' as built_as, '{{{{ target.schema }}}}' as target from {STAGED}
                {{% if target.schema != 'shop' %}} limit 0 {{% endif %}}""",
                schema="marts",
            )

    def _add_contracts(self):
        contract = {"contract": {"enforced": True}, "on_schema_change": "fail"}
        self._add(
            "buyers",
            "incremental",
            f"""select distinct buyer from {STAGED} where buyer <> 'stranger'
            {{% if is_incremental() %}} and buyer not in (select buyer from {{{{ this }}}}) {{% endif %}}""",
            **contract,
        )
        self._add(
            "purchases",
            "incremental",
            f"-- depends_on: {{{{ ref('buyers') }}}}\nselect id, buyer from {STAGED}",
            **contract,
        )
        buyer = {"name": "buyer", "data_type": "text"}
        foreign_key = {"type": "foreign_key", "to": "ref('buyers')", "to_columns": ["buyer"]}
        self.properties += [
            {"name": "buyers", "columns": [buyer | {"constraints": [{"type": "primary_key"}]}]},
            {
                "name": "purchases",
                "columns": [{"name": "id", "data_type": "bigint"}, buyer | {"constraints": [foreign_key]}],
            },
        ]

    def _add_outside_readers(self):
        customers = "select * from {{ source('crm', 'customers') }}"
        if "outside tables" in self.features:
            self._add("stg_customers", "view", customers, view_is="private")
            self._add("tiers_by_day", "incremental", f"select {TODAY} as day, * from {{{{ ref('stg_customers') }}}}")
            self._add("customer_list", "view", customers, view_is="frozen")
        if "outside snapshot" in self.features:
            self._add(
                OUTSIDE_SNAPSHOT, "snapshot", customers, unique_key="buyer", strategy="check", check_cols=["tier"]
            )
        if "outside joined to loaded" in self.features:
            self._add(
                "converted",
                "incremental",
                f"select id, amount * rate as amount from {STAGED}, {{{{ source('crm', 'rates') }}}}",
            )

    def _add_views(self):
        if "live view" in self.features:
            self._add("top_buyers", "view", "select buyer from {{ ref('report') }} where balance > 60", view_is="live")
        if "frozen view" in self.features:
            self._add(
                "headline", "view", f"select {TODAY} as as_of, sum(balance) as total from {BALANCES}", view_is="frozen"
            )
        if "dated view" in self.features:
            counts = f"select business_date, count(*) as orders from {STAGED} group by 1"
            self._add("order_counts", "view", counts, view_is="frozen", date_column="business_date")
        if "materialized view" in self.features:
            self._add(
                "ranking",
                "materialized_view",
                f"select buyer, rank() over (order by balance) from {BALANCES}",
                view_is="frozen",
            )
        if "invoker view" in self.features:
            self._add("own_balances", "view", f"select * from {BALANCES}", view_is="live")
            self._after("own_balances", "alter view {{ this }} set (security_invoker = true)")
            self._grant("own_balances", *READERS)
        if "masking view" in self.features:
            self._add(
                "masked",
                "view",
                f"select case when current_user = '{self.trusted}' then buyer else '***' end as buyer, balance from {BALANCES}",
                view_is="live",
            )
            self._grant("masked", *READERS)

    def _add_hooks(self):
        if "sequence" in self.features:
            self.on_run_start.append("create sequence if not exists {{ target.schema }}.ticket_numbers")
            self._add(
                "tickets",
                "incremental",
                f"select nextval('{{{{ target.schema }}}}.ticket_numbers') as ticket, id from (select id from {STAGED} order by id) orders",
            )
        if "audit table" in self.features:
            self.on_run_start.append(
                "create table if not exists shop.audit (entry serial, day date, step text, total numeric)"
            )
            entry = "insert into {{ target.schema }}.audit (day, step, total) select %s, '%s', sum(balance) from %s"
            self._after("balances", entry % (TODAY, "balances", "{{ this }}"))
            self.on_run_end.append(entry % (TODAY, "end", "shop.balances"))

        if "trigger" in self.features:
            self.on_run_start.append(
                """create table if not exists shop.balance_changes (change text, balance numeric);
                create or replace function shop.note_change() returns trigger language plpgsql as $$ begin
                    insert into shop.balance_changes values (tg_op, coalesce(new.balance, old.balance)); return null;
                end $$"""
            )
            self._after(
                "balances",
                "create or replace trigger noted after insert or delete on {{ this }} for each row execute function shop.note_change()",
            )
        if "hook view" in self.features:
            self.on_run_end.append("create or replace view shop.grand_total as select sum(balance) from shop.balances")
        if "hooks that edit rows" in self.features:
            self._add_appending("recent", f"id, amount, 0 as nights from {STAGED}")
            self._after("recent", "delete from {{ this }} where nights > 1")
            self.on_run_end.append("update shop.recent set nights = nights + 1")

    def _add_grants(self):
        """On what outlasts a night, each version of the rights takes away what the others give."""
        if "grants config" in self.features:
            self._grant("sales", self.trusted)
            if not self.is_relaxed:
                self._grant("report", self.trusted, self.limited)
        if "hook grants" in self.features:
            self._add_appending("contacts", f"id, buyer from {STAGED}")
            self._add("totals", "table", f"select buyer, balance from {BALANCES}")
            for name in ("contacts",) if self.is_relaxed else ("contacts", "totals"):
                self._after(
                    name,
                    f"revoke all on {{{{ this }}}} from {EVERYONE}",
                    f"grant select on {{{{ this }}}} to {self.trusted}",
                    f"grant select (buyer) on {{{{ this }}}} to {self.limited}",
                )
                self.nodes[name].is_restricted = True
        if "default privileges by hook" in self.features:
            self.on_run_start.append(
                f"alter default privileges in schema {{{{ target.schema }}}} grant select on tables to {AUDITOR}"
            )
        if "rights set once" in self.features:
            self._add_appending("refunds", f"id, buyer from {STAGED}")
            self._after(
                "refunds",
                ON_DATE
                % (
                    THU,
                    f"grant select on {{{{ this }}}} to {EVERYONE}; alter table {{{{ this }}}} enable row level security",
                ),
                ON_DATE % (THU, "create policy not_bo on {{ this }} using (buyer <> 'bo')"),
                ON_DATE % (FRI, f"revoke select on {{{{ this }}}} from {AUDITOR}"),
                ON_DATE % (FRI, "alter policy not_bo on {{ this }} using (buyer = 'an')"),
            )
            self.nodes["refunds"].is_restricted = True
        if "grant on all tables" in self.features:
            self.on_run_end.append(f"grant select on all tables in schema {{{{ target.schema }}}} to {MANAGER}")
        if "schema grants" in self.features:
            self.on_run_end.append(
                f"""{{% for schema in schemas %}}
                grant usage on schema {{{{ schema }}}} to {self.trusted}, {self.limited};
                revoke usage on schema {{{{ schema }}}} from {self.shut_out};
                {{% endfor %}}"""
            )

    def _add_policies(self):
        if "row policy" in self.features:
            self.seeds["entitlements"] = "reader,buyer\n" + "".join(
                f"{reader},{buyer}\n" for reader, buyer in zip(READERS, ("an", "bo", "chi"), strict=True)
            )
            self._add(
                "accounts",
                "table",
                f"-- depends_on: {{{{ ref('entitlements') }}}}\nselect buyer, balance from {BALANCES}",
            )
            self._after(
                "accounts",
                f"grant select on {{{{ this }}}} to {EVERYONE}",
                "grant select on {{ ref('entitlements') }} to " + EVERYONE,
            )
        if "row policy" in self.features and not self.is_relaxed:
            self._after(
                "accounts",
                "alter table {{ this }} enable row level security",
                f"create policy sees_all on {{{{ this }}}} to {self.trusted} using (true)",
                "create policy sees_own on {{ this }} using (buyer in (select buyer from {{ ref('entitlements') }} where reader = current_user))",
            )
            self.nodes["accounts"].is_restricted = True
        if "policy function" in self.features:
            # An edit to on-run-start counts as one to every model, and so stops an earlier date that reads outside.
            reads_outside = any(feature.startswith("outside") for feature in self.features)
            hooks = self.nodes["balances"].config.setdefault("pre_hook", []) if reads_outside else self.on_run_start
            hooks.append(
                f"""create or replace function {{{{ target.schema }}}}.may_see(buyer text) returns boolean language sql stable
                as $$ select buyer = 'an' or current_user = '{self.trusted}' $$"""
            )
            self._grant("balances", *READERS)
            self._after(
                "balances",
                "alter table {{ this }} enable row level security",
                "drop policy if exists by_buyer on {{ this }}",
                f"create policy by_buyer on {{{{ this }}}} to {self.trusted}, {self.limited} using ({{{{ target.schema }}}}.may_see(buyer))",
            )

    def _add_stray_hooks(self):
        self._after(
            "balances",
            "grant select on {{ this }} to public",
            "create policy stray on {{ this }} using (true)",
            "alter table {{ this }} enable row level security",
            "alter default privileges in schema shop grant select on tables to public",
            "grant usage on schema shop to public",
            "create table shop.stray as select 1 as one",
            "create function shop.stray() returns int language sql as 'select 1'",
        )
        self._after("sales", "grant select (amount) on {{ this }} to public")

    def _grant(self, name, *readers):
        self.nodes[name].config["grants"] = {"select": list(readers)}
        self.nodes[name].is_restricted = True

    def _after(self, name, *statements):
        self.nodes[name].config.setdefault("post_hook", []).extend(statements)
