"""Hooks plant each kind of PostgreSQL object in a workspace. Each is carried as under plain dbt, or refused by name."""

import re
import uuid
from dataclasses import dataclass

import psycopg
import pytest

from tests.support.project import FRI, MON, THU, TODAY, TUE, WED, Folder, plain_dbt, values

READER = "inventory_reader"


@dataclass
class Carried:
    """`plant` runs on the first night only. Every night runs `use`, and records the value of `probe`."""

    plant: str
    probe: str
    expected: str
    """What the fourth night records. An error is recorded as its SQLSTATE."""
    use: str = ""
    damage: str = ""
    """What a quarantined night does to it."""
    catalog: str = "pg_class"


def listed(expression, table):
    return f"select string_agg(({expression})::text, ' ' order by ({expression})::text) from {table}"


def count(table):
    return f"select count(*) from {table}"


NOT_NULL, FOREIGN_KEY, UNIQUE, CHECK, EXCLUSION = "23502", "23503", "23505", "23514", "23P01"
STAMP = "returns trigger language plpgsql as 'begin new.n := new.n + 100; return new; end'"

# NIGHT stands for the number of the night, from 1.
CARRIED = {
    "table": Carried(
        "create table shop.log (n int)",
        use="insert into shop.log values (NIGHT), (NIGHT)",
        probe=listed("n", "shop.log"),
        expected="1 1 2 2 3 3 4 4",
        damage="delete from shop.log where n = 1; update shop.log set n = 9",
    ),
    "table with no columns": Carried(
        "create table shop.bare ()",
        use="insert into shop.bare default values",
        probe=count("shop.bare"),
        expected="4",
    ),
    "table in another schema": Carried(
        'create schema "Audit Trail"; create table "Audit Trail"."Log" ("N" int)',
        use='insert into "Audit Trail"."Log" values (NIGHT)',
        probe=listed('"N"', '"Audit Trail"."Log"'),
        expected="1 2 3 4",
        damage='drop table "Audit Trail"."Log"',
    ),
    "unlogged table": Carried(
        "create unlogged table shop.unlogged (n int)",
        use="insert into shop.unlogged values (NIGHT)",
        probe=listed("n", "shop.unlogged"),
        expected="1 2 3 4",
        damage="truncate shop.unlogged",
    ),
    "range and default partitions": Carried(
        """create table shop.ranged (n int primary key) partition by range (n);
        create table shop.ranged_low partition of shop.ranged for values from (0) to (3);
        create table shop.ranged_rest partition of shop.ranged default""",
        use="insert into shop.ranged values (NIGHT); insert into shop.ranged_rest values (NIGHT * 10)",
        probe=listed("n", "shop.ranged_rest"),
        expected="10 20 3 30 4 40",
        damage="delete from shop.ranged_low; alter table shop.ranged detach partition shop.ranged_rest",
    ),
    "hash partitions": Carried(
        """create table shop.hashed (n int) partition by hash (n);
        create table shop.hashed_0 partition of shop.hashed for values with (modulus 2, remainder 0);
        create table shop.hashed_1 partition of shop.hashed for values with (modulus 2, remainder 1)""",
        use="insert into shop.hashed values (NIGHT)",
        probe=listed("n", "shop.hashed_1"),
        expected="3 4",
        damage="truncate shop.hashed_0",
    ),
    "partitions of partitions": Carried(
        """create table shop.nested (side text, n int) partition by list (side);
        create table shop.nested_a partition of shop.nested for values in ('a') partition by list (n)""",
        use="""create table shop.nested_a_NIGHT partition of shop.nested_a for values in (NIGHT);
        insert into shop.nested values ('a', NIGHT)""",
        probe="select (select count(*) from shop.nested) || ' ' || n from shop.nested_a_1",
        expected="4 1",
        damage="update shop.nested_a_1 set side = 'a'; drop table shop.nested_a_2",
    ),
    "view": Carried(
        """create table shop.viewed (n int);
        create view shop.small as select n from shop.viewed where n < 3 with check option""",
        use="insert into shop.small values (NIGHT)",
        probe=count("shop.small"),
        expected="44000",
        damage="create or replace view shop.small as select n from shop.viewed",
    ),
    "view with a default and a trigger": Carried(
        """create table shop.behind (n int); create view shop.front as select n from shop.behind;
        alter view shop.front alter n set default 7;
        create function shop.pass_on() returns trigger language plpgsql
            as 'begin insert into shop.behind values (new.n * 2); return new; end';
        create trigger pass_on instead of insert on shop.front for each row execute function shop.pass_on()""",
        use="insert into shop.front default values",
        probe=listed("n", "shop.front"),
        expected="14 14 14 14",
        damage="drop trigger pass_on on shop.front",
    ),
    "view over an outside table": Carried(
        "create view shop.rates as select rate from outside.rates",
        probe="select rate from shop.rates",
        expected="4",
    ),
    "materialized view": Carried(
        """create table shop.counted (n int);
        create materialized view shop.fresh as select count(*) as n from shop.counted;
        create unique index on shop.fresh (n)""",
        use="insert into shop.counted values (NIGHT); refresh materialized view concurrently shop.fresh",
        probe="select n from shop.fresh",
        expected="4",
    ),
    "materialized view that is not refreshed": Carried(
        """create table shop.growing as select 0 as n;
        create materialized view shop.stale as select count(*) as n from shop.growing""",
        use="insert into shop.growing values (NIGHT)",
        probe="select n from shop.stale",
        expected="1",
        damage="refresh materialized view shop.stale",
    ),
    "sequence": Carried(
        "create sequence shop.tickets as smallint start 10 increment 5 minvalue 3 maxvalue 20 cycle",
        probe="select nextval('shop.tickets')",
        expected="3",
        damage="alter sequence shop.tickets increment 1 no cycle",
    ),
    "serial column": Carried(
        "create table shop.serials (id serial, n int)",
        use="insert into shop.serials (n) values (NIGHT)",
        probe=f"select ({listed('id', 'shop.serials')}) || ' ' || currval(pg_get_serial_sequence('shop.serials', 'id'))",
        expected="1 2 3 4 4",
        damage="truncate shop.serials restart identity",
    ),
    "identity column": Carried(
        "create table shop.identities (id int generated always as identity (start 10 increment 10), n int)",
        use="insert into shop.identities (n) values (NIGHT)",
        probe=listed("id", "shop.identities"),
        expected="10 20 30 40",
    ),
    "generated column": Carried(
        "create table shop.computed (n int, twice int generated always as (n * 2) stored)",
        use="insert into shop.computed values (NIGHT)",
        probe=listed("twice", "shop.computed"),
        expected="2 4 6 8",
        damage="update shop.computed set n = 0",
    ),
    "collated column": Carried(
        """create table shop.collated (word text collate "pg_c_utf8"); insert into shop.collated values ('é')""",
        probe="select upper(word) from shop.collated",
        expected="É",
    ),
    "default": Carried(
        "create table shop.defaulted (n int default 7)",
        use="insert into shop.defaulted default values",
        probe=listed("n", "shop.defaulted"),
        expected="7 7 7 7",
        damage="alter table shop.defaulted alter n set default 8",
    ),
    "not null": Carried(
        "create table shop.required (n int not null)",
        use="insert into shop.required values (null)",
        probe=count("shop.required"),
        expected=NOT_NULL,
        damage="alter table shop.required alter n drop not null",
    ),
    "check": Carried(
        "create table shop.checked (n int constraint positive check (n > 0))",
        use="insert into shop.checked values (-1)",
        probe=count("shop.checked"),
        expected=CHECK,
        damage="alter table shop.checked drop constraint positive",
        catalog="pg_constraint",
    ),
    "check that old rows fail": Carried(
        "create table shop.lenient as select -1 as n; alter table shop.lenient add check (n > 0) not valid",
        use="insert into shop.lenient values (-2)",
        probe=count("shop.lenient"),
        expected=CHECK,
        damage="delete from shop.lenient",
    ),
    "primary key": Carried(
        "create table shop.keyed (id int constraint the_key primary key, n int)",
        use="insert into shop.keyed values (1, 1) on conflict on constraint the_key do update set n = keyed.n + 1",
        probe="select n from shop.keyed",
        expected="4",
        damage="alter table shop.keyed drop constraint the_key; insert into shop.keyed values (1, 1)",
    ),
    "deferred unique key": Carried(
        "create table shop.deferred (n int unique deferrable); insert into shop.deferred values (1), (2)",
        use="update shop.deferred set n = n + 1",
        probe=listed("n", "shop.deferred"),
        expected="5 6",
    ),
    "unique key with equal nulls": Carried(
        "create table shop.one_null (n int unique nulls not distinct)",
        use="insert into shop.one_null values (null)",
        probe=count("shop.one_null"),
        expected=UNIQUE,
    ),
    "foreign key": Carried(
        """create table shop.parents (id int primary key); insert into shop.parents select generate_series(1, 6);
        create table shop.children (id int references shop.parents on delete cascade);
        insert into shop.children select id from shop.parents""",
        use="delete from shop.parents where id = NIGHT",
        probe=listed("id", "shop.children"),
        expected="5 6",
        damage="delete from shop.parents",
    ),
    "foreign key to an outside table": Carried(
        "create table shop.priced (currency text references outside.rates)",
        use="insert into shop.priced values ('none')",
        probe=count("shop.priced"),
        expected=FOREIGN_KEY,
    ),
    "exclusion constraint": Carried(
        "create table shop.booked (during int4range, exclude using gist (during with &&))",
        use="insert into shop.booked values (int4range(NIGHT, 10))",
        probe=count("shop.booked"),
        expected=EXCLUSION,
        damage="delete from shop.booked",
    ),
    "partial index on a function": Carried(
        """create function shop.parity(int) returns int language sql immutable as 'select $1 % 2';
        create table shop.indexed (n int); create unique index one_each on shop.indexed (shop.parity(n)) where n > 1""",
        use="insert into shop.indexed values (NIGHT)",
        probe=count("shop.indexed"),
        expected=UNIQUE,
        damage="drop function shop.parity cascade",
    ),
    "trigger": Carried(
        f"""create table shop.stamped (n int); create function shop.stamp() {STAMP};
        create trigger stamp before insert on shop.stamped for each row when (new.n > 1) execute function shop.stamp();
        create trigger off before insert on shop.stamped for each row execute function shop.stamp();
        alter table shop.stamped disable trigger off""",
        use="insert into shop.stamped values (NIGHT)",
        probe=listed("n", "shop.stamped"),
        expected="1 102 103 104",
        damage="delete from shop.stamped; alter table shop.stamped enable trigger off",
    ),
    "trigger that writes another table": Carried(
        """create table shop.audited (n int); create table shop.audit (n int);
        create function shop.audit() returns trigger language plpgsql
            as 'begin insert into shop.audit select n from added; return null; end';
        create trigger audit after insert on shop.audited referencing new table as added execute function shop.audit()""",
        use="insert into shop.audited values (NIGHT)",
        probe=listed("n", "shop.audit"),
        expected="1 2 3 4",
        damage="delete from shop.audited",
    ),
    "row policy and grants": Carried(
        f"""create table shop.guarded (n int, secret int); alter table shop.guarded enable row level security;
        create policy even on shop.guarded to {READER} using (n % 2 = 0); grant select (n) on shop.guarded to {READER}""",
        use="insert into shop.guarded values (NIGHT, 0)",
        probe="select count(*) from pg_policy where polrelid = 'shop.guarded'::regclass",
        expected="1",
        damage=f"drop policy even on shop.guarded; grant select on shop.guarded to {READER}",
    ),
    "default privileges": Carried(
        f"""create schema open; grant usage on schema open, shop to {READER};
        alter default privileges in schema open grant select on tables to {READER}""",
        use="create table open.night_NIGHT as select NIGHT as n",
        probe=f"select has_table_privilege('{READER}', 'open.night_NIGHT'::regclass, 'select')",
        expected="true",
        damage=f"alter default privileges in schema open revoke select on tables from {READER}",
        catalog="pg_default_acl",
    ),
    "extended statistics": Carried(
        "create table shop.measured (a int, b int); create statistics shop.a_and_b on a, b from shop.measured",
        probe="select stxname from pg_statistic_ext where stxrelid = 'shop.measured'::regclass",
        expected="a_and_b",
        damage="drop statistics shop.a_and_b",
        catalog="pg_statistic_ext",
    ),
    "comments": Carried(
        "create table shop.described (n int); comment on table shop.described is 'it''s'; comment on column shop.described.n is 'n'",
        probe="select obj_description('shop.described'::regclass) || col_description('shop.described'::regclass, 1)",
        expected="it'sn",
        damage="comment on table shop.described is 'other'; comment on column shop.described.n is null",
    ),
    "storage parameters": Carried(
        "create table shop.tuned (n int) with (fillfactor = 70)",
        probe="select reloptions from pg_class where oid = 'shop.tuned'::regclass",
        expected="{fillfactor=70}",
        damage="alter table shop.tuned set (fillfactor = 50)",
    ),
    "clustering index": Carried(
        "create table shop.ordered (n int); create index by_n on shop.ordered (n); cluster shop.ordered using by_n",
        use="insert into shop.ordered values (-NIGHT); cluster shop.ordered",
        probe=count("shop.ordered"),
        expected="4",
    ),
    "replica identity": Carried(
        """create table shop.replicated (n int not null); create unique index replica_key on shop.replicated (n);
        alter table shop.replicated replica identity using index replica_key""",
        probe="select relreplident from pg_class where oid = 'shop.replicated'::regclass",
        expected="i",
        damage="alter table shop.replicated replica identity full",
    ),
    "function": Carried(
        """create table shop.summed (n int);
        create function shop.total() returns bigint language sql as 'select sum(n) from shop.summed';
        create function shop.total(times int) returns bigint return times * (select sum(n) from shop.summed);
        create function shop.all_summed() returns setof shop.summed language sql set search_path = shop as 'select * from summed'""",
        use="insert into shop.summed values (NIGHT)",
        probe="select concat_ws(' ', shop.total(), shop.total(2), count(*)) from shop.all_summed()",
        expected="10 20 4",
        damage="create or replace function shop.total() returns bigint language sql as 'select 0'",
        catalog="pg_proc",
    ),
    "procedure": Carried(
        """create table shop.called (n int);
        create procedure shop.note(n int) language plpgsql as 'begin insert into shop.called values (n); end'""",
        use="call shop.note(NIGHT)",
        probe=listed("n", "shop.called"),
        expected="1 2 3 4",
        damage="drop procedure shop.note",
    ),
    "aggregate": Carried(
        """create function shop.times(int, int) returns int language sql as 'select $1 * $2';
        create aggregate shop.product(int) (sfunc = shop.times, stype = int, initcond = 10)""",
        probe="select shop.product(n) from generate_series(1, NIGHT) n",
        expected="240",
        damage="create or replace function shop.times(int, int) returns int language sql as 'select 0'",
    ),
    "columns whose values have no equality": Carried(
        "create table shop.odd (j json, p point, f float8, a int[], i interval)",
        use="""insert into shop.odd values ('{"b": 1,  "a": NIGHT}', '(NIGHT,0)', '-0', '[0:0]={NIGHT}', '1 mon -NIGHT days')""",
        probe="select min(odd::text) from shop.odd",
        expected='("{""b"": 1,  ""a"": 1}","(1,0)",-0,[0:0]={1},"1 mon -1 days")',
        damage="update shop.odd set f = 0, j = j::jsonb",
    ),
    "foreign keys in a circle, with an orphan": Carried(
        """create table shop.hens (id int primary key, egg int); create table shop.eggs (id int primary key, hen int references shop.hens deferrable initially deferred);
        insert into shop.hens values (0, 99); alter table shop.hens add foreign key (egg) references shop.eggs not valid""",
        use="insert into shop.eggs values (NIGHT, NIGHT); insert into shop.hens values (NIGHT, NIGHT); set constraints all immediate",
        probe=count("shop.hens"),
        expected="5",
        damage="delete from shop.hens where id = 0",
    ),
    "foreign key to a partitioned table": Carried(
        """create table shop.whole (id int primary key) partition by list (id); create table shop.whole_part partition of shop.whole default;
        create table shop.piece (id int references shop.whole)""",
        use="insert into shop.piece values (NIGHT)",
        probe=count("shop.piece"),
        expected=FOREIGN_KEY,
    ),
    "unique index of one partition": Carried(
        """create table shop.parted (id int generated always as identity, n int) partition by list (id);
        create table shop.parted_part partition of shop.parted default; create unique index on shop.parted_part (n)""",
        use="insert into shop.parted (n) values (1)",
        probe=count("shop.parted"),
        expected=UNIQUE,
    ),
    "default and check on a function": Carried(
        """create function shop.plus(int) returns int immutable return $1 + 1; create sequence shop.numbers;
        create table shop.derived (n int default shop.plus(nextval('shop.numbers')::int) check (shop.plus(n) > 0))""",
        use="insert into shop.derived default values",
        probe=listed("n", "shop.derived"),
        expected="2 3 4 5",
        damage="create or replace function shop.plus(int) returns int immutable return $1 + 100",
    ),
    "constraint trigger": Carried(
        """create table shop.late (n int); create function shop.object() returns trigger language plpgsql as 'begin raise division_by_zero; end';
        create constraint trigger object after insert on shop.late for each row execute function shop.object()""",
        use="insert into shop.late values (NIGHT)",
        probe=count("shop.late"),
        expected="22012",
    ),
    "revoke on a function": Carried(
        "create function shop.secret() returns int return 1; revoke execute on function shop.secret from public",
        probe=f"select has_function_privilege('{READER}', 'shop.secret()'::regprocedure, 'execute')",
        expected="false",
        damage="grant execute on function shop.secret to public",
    ),
    "view over a materialized view": Carried(
        """create table shop.ticks as select 0 as n; create materialized view shop.first_ticks as select * from shop.ticks;
        create view shop.all_ticks as select n from shop.first_ticks union all select n from shop.ticks""",
        use="insert into shop.ticks values (NIGHT)",
        probe=listed("n", "shop.all_ticks"),
        expected="0 0 1 2 3 4",
    ),
    "extension outside the project's schemas": Carried(
        "create extension if not exists fuzzystrmatch",
        probe="select levenshtein('night', 'light')",
        expected="1",
    ),
}


@dataclass
class Refused:
    plant: str
    name: str
    """What the error must say."""
    catalog: str = "pg_class"


REFUSED_OBJECTS = {
    "inheritance": Refused("create table shop.base (n int); create table shop.heir () inherits (shop.base)", "shop.heir"),
    "rule": Refused("create table shop.ruled (n int); create rule ignore_it as on insert to shop.ruled do instead nothing", "ignore_it"),
    "enum": Refused("create type shop.mood as enum ('good')", "shop.mood", "pg_type"),
    "composite type": Refused("create type shop.pair as (a int, b int)", "shop.pair"),
    "range type": Refused("create type shop.span as range (subtype = float8)", "shop.span"),
    "domain": Refused("create domain shop.positive as int check (value > 0)", "shop.positive"),
    "cast": Refused("create function shop.to_int(point) returns int return 1; create cast (point as int) with function shop.to_int(point)", "cast from point"),
    "collation": Refused('create collation shop.bytewise from "C"', "shop.bytewise", "pg_collation"),
    "operator": Refused("create operator shop.=== (function = int4eq, leftarg = int, rightarg = int)", "===", "pg_operator"),
    "operator family": Refused("create operator family shop.kin using btree", "shop.kin", "pg_opfamily"),
    "operator class": Refused("create operator class shop.by_hash for type int using hash as operator 1 =, function 1 hashint4(int)", "class shop.by_hash", "pg_opclass"),
    "ordered-set aggregate": Refused("""create aggregate shop.middle(float8 order by float8) (sfunc = ordered_set_transition, stype = internal,
        finalfunc = percentile_cont_float8_final)""", "shop.middle"),
    "conversion": Refused("create conversion shop.to_latin for 'UTF8' to 'LATIN1' from utf8_to_iso8859_1", "shop.to_latin", "pg_conversion"),
    "text search configuration": Refused("create text search configuration shop.words (copy = english)", "shop.words", "pg_ts_config"),
    "text search dictionary": Refused("create text search dictionary shop.lexicon (template = simple)", "shop.lexicon", "pg_ts_dict"),
    "text search template": Refused("create text search template shop.pattern (lexize = dsimple_lexize)", "shop.pattern", "pg_ts_template"),
    "text search parser": Refused("""create text search parser shop.splitter (start = prsd_start, gettoken = prsd_nexttoken, end = prsd_end,
        lextypes = prsd_lextype)""", "shop.splitter", "pg_ts_parser"),
    "foreign table": Refused("create foreign table shop.remote (n int) server nowhere", "shop.remote"),
    "extension": Refused("create extension tsm_system_rows schema shop", "tsm_system_rows", "pg_extension"),
    "publication of a table": Refused("create table shop.sent (n int); alter publication of_a_table add table shop.sent", "of_a_table"),
    "publication of a schema": Refused("create schema mirrored; alter publication of_a_schema add tables in schema mirrored", "of_a_schema", "pg_publication_namespace"),
    "foreign key by which an outside table deletes": Refused("create table shop.led (currency text references outside.rates on delete cascade)", "shop.led"),
    # PostgreSQL comes with no label provider, so this writes what SECURITY LABEL would.
    "security label": Refused("""create table shop.labelled (n int);
        insert into pg_seclabel values ('shop.labelled'::regclass, 1259, 1, 'anon', 'masked')""", "shop.labelled"),
}  # fmt: skip
REFUSED_PROPERTIES = {
    "forced row security": Refused("create table shop.forced (n int); alter table shop.forced enable row level security, force row level security", "shop.forced"),
    "empty materialized view": Refused("create materialized view shop.unfilled as select 1 as n with no data", "shop.unfilled"),
    "partition with its own column order": Refused("""create table shop.attached (n int, note text) partition by list (n);
        create table shop.attached_part (note text, n int); alter table shop.attached attach partition shop.attached_part default""", "shop.attached_part"),
    "partition with its own not null": Refused("""create table shop.strict (n int, note text) partition by list (n);
        create table shop.strict_part partition of shop.strict (note not null) default""", "shop.strict_part"),
    "partition with its own default": Refused("""create table shop.noted (n int, note text) partition by list (n);
        create table shop.noted_part partition of shop.noted (note default 'x') default""", "shop.noted_part"),
    "partition with a disabled trigger": Refused(f"""create table shop.split (n int) partition by list (n); create function shop.stamp() {STAMP};
        create table shop.split_part partition of shop.split default;
        create trigger stamp before insert on shop.split for each row execute function shop.stamp();
        alter table shop.split_part disable trigger stamp""", "shop.split_part"),
    "generated column on a function": Refused("""create function shop.fee(int) returns int immutable return 0;
        create table shop.charged (n int, fee int generated always as (shop.fee(n)) stored)""", "shop.charged"),
    "moving aggregate": Refused("""create aggregate shop.moving(int) (sfunc = int4pl, stype = int,
        msfunc = int4pl, minvfunc = int4mi, mstype = int)""", "shop.moving"),
    "column of a table's row type": Refused("create table shop.inner_row (n int); create table shop.outer_row (r shop.inner_row)", "shop.outer_row"),
    "table with another owner": Refused(f"alter table shop.log owner to {READER}", "shop.log"),
    "function with another owner": Refused(f"""create function shop.whoami() returns name language sql security definer as 'select current_user';
        alter function shop.whoami owner to {READER}""", "shop.whoami"),
    "sequence with another owner": Refused(f"create sequence shop.lent; alter sequence shop.lent owner to {READER}", "shop.lent"),
}  # fmt: skip
REFUSED_VALUES = {
    "column that names a table": Refused("create table shop.registry as select 'shop.log'::regclass as name", "shop.registry"),
}  # fmt: skip
REFUSED_STATEMENTS = {"publication": Refused("create publication of_all for all tables", "publication")}
# Each group has a night of its own, so that the way out of one refusal does not clear up after another.
REFUSED_BY_NIGHT = {TUE: REFUSED_OBJECTS, WED: REFUSED_PROPERTIES, THU: REFUSED_VALUES, FRI: REFUSED_STATEMENTS}
REFUSED = REFUSED_OBJECTS | REFUSED_PROPERTIES | REFUSED_VALUES | REFUSED_STATEMENTS

OUTSIDE = """
    create schema outside; create table outside.rates (currency text primary key, rate int);
    insert into outside.rates values ('eur', 0);
    create foreign data wrapper nothing; create server nowhere foreign data wrapper nothing;
    create publication of_a_table; create publication of_a_schema;
"""
NIGHTS = {MON: "the first night", TUE: "the standing workspace", WED: "after a quarantine", THU: "a rebuilt workspace"}


def project(path):
    """Runs the hook that `write_hook` gives it, and quarantines a date on request."""
    files = {"models/night.sql": f"{{{{ config(materialized='table') }}}} select {TODAY} as day"}
    files["tests/is_good.sql"] = "select day from {{ ref('night') }} where {{ var('bad', false) }}"
    return Folder(path, files, {"on-run-start": "{{ hook() }}"}, default_checks=False)


def write_hook(shop, statements):
    script = ";\n".join(["create schema if not exists shop", *filter(None, statements)])
    shop.write({"macros/hook.sql": f"{{% macro hook() %}}\n{script}\n{{% endmacro %}}"})


def nightly_statements(night):
    statements = []
    if night == 1:
        statements += ["create table shop.seen (kind text, night int, value text)"]
        statements += [kind.plant for kind in CARRIED.values()]
    for name, kind in CARRIED.items():
        record = f"insert into shop.seen values ($name${name}$name$, NIGHT"
        use = f"{kind.use};" if kind.use else ""
        block = (
            f"do $$ begin {use} {record}, ({kind.probe})::text); exception when others then {record}, sqlstate); end $$"
        )
        statements.append(block.replace("NIGHT", str(night)))
    return statements


def drop_workspaces(db):
    schemas = values(db, "select nspname from pg_namespace where nspname ~ '^dayclose_[wxg][0-9]'")
    assert schemas
    db.execute(f"drop schema {', '.join(schemas)} cascade")


def contents(uri):
    """The rows of each table, partition and view outside dayclose's own schemas."""
    query = """select c.oid::regclass::text from pg_class c join pg_namespace n on n.oid = relnamespace
        where relkind in ('r', 'p', 'v', 'm') and nspname !~ '^(pg_|information_schema|dayclose)'"""
    with psycopg.connect(uri) as db:
        return {name: values(db, f"select to_jsonb(t.*) from {name} t order by 1") for name in values(db, query)}


def readable(uri):
    """What the reader gets of each column that it may read."""
    query = """select format('select %I::text from %s order by 1', attname, attrelid::regclass)
        from pg_attribute join pg_class c on c.oid = attrelid join pg_namespace n on n.oid = relnamespace
        where attnum > 0 and not attisdropped and nspname !~ '^(pg_|information_schema)'
            and has_schema_privilege(n.oid, 'usage') and has_column_privilege(attrelid, attnum, 'select')"""
    with psycopg.connect(uri) as db:
        db.execute(f"set role {READER}")
        return {each: values(db, each) for each in values(db, query)}


@pytest.fixture(scope="module")
def new_warehouse(server):
    with psycopg.connect(server.uri(), autocommit=True) as db:
        db.execute(f"create role {READER}")

    def create():
        uri = server.create_database(f"test_{uuid.uuid4().hex}")
        with psycopg.connect(uri) as db:
            db.execute(OUTSIDE)
        return uri

    return create


@pytest.fixture(scope="module")
def nights(new_warehouse, tmp_path_factory):
    """After each night, what dayclose and plain dbt have: their relations, and what the reader gets."""
    shop, uri, plain, found = project(tmp_path_factory.mktemp("shop")), new_warehouse(), new_warehouse(), {}
    with pytest.MonkeyPatch.context() as patch, psycopg.connect(uri, autocommit=True) as db:
        patch.delenv("DAYCLOSE_VAULT_PATH", raising=False)
        patch.setenv("AIRFLOW_CONN_WAREHOUSE", uri)
        for night, day in enumerate(NIGHTS, start=1):
            for each in (uri, plain):
                with psycopg.connect(each) as outside:
                    outside.execute("update outside.rates set rate = %s", [night])
            if day == WED:
                write_hook(shop, [*nightly_statements(night), *(kind.damage for kind in CARRIED.values())])
                assert "is_good" in shop.run(day, "--vars", '{"bad": true}', expect=3)
                assert contents(uri) | {"outside.rates": None} == found[TUE]["relations"][0] | {"outside.rates": None}
            if day == THU:
                drop_workspaces(db)
            write_hook(shop, nightly_statements(night))
            shop.run(day)
            plain_dbt(shop.path / "dbt", plain, "shop", {"business_date": day})
            found[day] = {"relations": (contents(uri), contents(plain)), "read": (readable(uri), readable(plain))}
    return found


@pytest.mark.parametrize("name", CARRIED)
def test_what_is_carried_behaves_as_under_dbt(nights, name):
    ours, plain = (
        {row["night"]: row["value"] for row in each["shop.seen"] if row["kind"] == name}
        for each in nights[THU]["relations"]
    )
    assert plain[4] == CARRIED[name].expected
    assert ours == plain


@pytest.mark.parametrize("day", NIGHTS, ids=NIGHTS.values())
def test_what_is_carried_is_published_as_under_dbt(nights, day):
    ours, plain = nights[day]["relations"]
    # No view can select a hash partition's rows, so readers have them in the partitioned table only.
    assert ours == {name: rows for name, rows in plain.items() if name not in ("shop.hashed_0", "shop.hashed_1")}
    ours, plain = nights[day]["read"]
    assert plain["select n::text from shop.guarded order by 1"] == [n for n in "24" if int(n) <= day.isoweekday()]
    assert ours == plain


@pytest.fixture(scope="module")
def refusals(new_warehouse, tmp_path_factory):
    """For each night: its error, and what was published before it, at it, and once the hook was removed."""
    shop, uri, found = project(tmp_path_factory.mktemp("shop")), new_warehouse(), {}
    keep_a_log = ["create table if not exists shop.log (day date)", f"insert into shop.log values ({TODAY})"]
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DAYCLOSE_VAULT_PATH", raising=False)
        patch.setenv("AIRFLOW_CONN_WAREHOUSE", uri)
        write_hook(shop, keep_a_log)
        shop.run(MON)
        for day, kinds in REFUSED_BY_NIGHT.items():
            write_hook(shop, [*keep_a_log, *(kind.plant for kind in kinds.values())])
            found[day] = {"before": contents(uri), "error": shop.run(day, expect=3), "refused": contents(uri)}
            write_hook(shop, keep_a_log)
            shop.run(day)
            found[day]["after"] = contents(uri)
    return found


@pytest.mark.parametrize(
    ("day", "name"), [(day, name) for day, kinds in REFUSED_BY_NIGHT.items() for name in kinds], ids=str
)
def test_what_is_not_carried_is_refused_by_name(refusals, day, name):
    assert REFUSED[name].name in refusals[day]["error"].lower()


@pytest.mark.parametrize("day", REFUSED_BY_NIGHT, ids=str)
def test_a_refusal_publishes_nothing_and_ends_with_the_hook(refusals, day):
    found, today = refusals[day], [{"day": str(day)}]
    assert found["refused"] == found["before"]
    assert not re.search(r"dayclose_[wxg]\d", found["error"])
    assert found["after"] == found["before"] | {"shop.night": today, "shop.log": found["before"]["shop.log"] + today}


def test_every_catalog_of_objects_in_a_schema_is_covered(warehouse):
    catalogs = values(
        warehouse,
        "select fktable::text from pg_get_catalog_foreign_keys() where pktable = 'pg_namespace'::regclass",
    )
    assert set(catalogs) == {kind.catalog for kind in (*CARRIED.values(), *REFUSED.values())}
