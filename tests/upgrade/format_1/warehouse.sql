SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA bi;
CREATE SCHEMA crm;
CREATE SCHEMA dayclose;
CREATE SCHEMA dayclose_archive;
CREATE SCHEMA dayclose_l00000005;
CREATE SCHEMA dayclose_l00000014;
CREATE SCHEMA dayclose_w00000007;
CREATE SCHEMA dayclose_w00000007__raw_shop;
CREATE SCHEMA dayclose_w00000023;
CREATE SCHEMA dayclose_w00000023__raw_shop;
CREATE SCHEMA raw_shop;
CREATE SCHEMA shop;
CREATE FUNCTION dayclose.clear_workspace(attempt bigint) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    name text;
begin
    for name in select nspname from pg_namespace where left(nspname, 18) = dayclose.workspace_name(attempt) loop
        execute format('drop schema %I cascade', name);
    end loop;
end $$;
CREATE FUNCTION dayclose.hand_over_workspace(attempt bigint) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    old text;
    previous bigint := (
        select max(id) from dayclose.attempts
        where id < attempt and run = (select run from dayclose.attempts where id = attempt)
    );
begin
    for old in select nspname from pg_namespace where left(nspname, 18) = dayclose.workspace_name(previous) loop
        execute format('alter schema %I rename to %I', old, dayclose.workspace_name(attempt) || substr(old, 19));
    end loop;
end $$;
CREATE FUNCTION dayclose.secure_workspace_schema(schema_name text) RETURNS SETOF text
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    entry record;
    writer text := case when schema_name like 'dayclose\_l%' then 'ingest' else 'build' end;
begin
    if schema_name !~ '^dayclose_[lw][0-9]{8}' then
        raise exception '% is not the name of a workspace', schema_name;
    end if;
    if not exists (select from pg_namespace where nspname = schema_name) then
        execute format('create schema %I', schema_name);
        for entry in select * from dayclose.roles where duty in (writer, 'build') loop
            execute format('grant %s on schema %I to %I',
                case when entry.duty = writer then 'usage, create' else 'usage' end, schema_name, entry.name);
        end loop;
    end if;
    for entry in
        select distinct coalesce(rolname, 'public') as name
        from pg_namespace cross join aclexplode(nspacl) left join pg_roles on pg_roles.oid = grantee
        where nspname = schema_name and grantee <> nspowner
            and not exists (select from dayclose.roles where duty in (writer, 'build') and name = rolname)
    loop
        execute format('revoke all on schema %I from %I cascade', schema_name, entry.name);
        return next entry.name;
    end loop;
end $$;
CREATE FUNCTION dayclose.workspace_name(attempt bigint) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$ select 'dayclose_w' || to_char(attempt, 'FM00000000') $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE shop.masked_under_a_view (
    buyer text,
    balance numeric
);
CREATE VIEW bi.on_top AS
 SELECT buyer,
    balance
   FROM shop.masked_under_a_view;
CREATE TABLE crm.people (
    name text,
    tier text,
    email text
);
CREATE TABLE dayclose.attempts (
    id bigint NOT NULL,
    run bigint NOT NULL,
    phase text NOT NULL,
    commit text,
    image text,
    release text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT attempts_phase_check CHECK ((phase = ANY (ARRAY['build'::text, 'gate'::text])))
);
ALTER TABLE dayclose.attempts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.builds (
    attempt bigint NOT NULL,
    schema_readers jsonb NOT NULL,
    tableless jsonb DEFAULT '[]'::jsonb NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE dayclose.checks (
    id bigint NOT NULL,
    attempt bigint NOT NULL,
    name text NOT NULL,
    status text NOT NULL,
    message text NOT NULL,
    measured jsonb NOT NULL,
    CONSTRAINT checks_status_check CHECK ((status = ANY (ARRAY['pass'::text, 'warn'::text, 'waived'::text, 'fail'::text, 'error'::text])))
);
ALTER TABLE dayclose.checks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.checks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.events (
    id bigint NOT NULL,
    run bigint NOT NULL,
    phase text NOT NULL,
    status text NOT NULL,
    message text,
    image text,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT events_status_check CHECK ((status = ANY (ARRAY['started'::text, 'late'::text, 'done'::text, 'waiting'::text, 'failed'::text, 'refused'::text])))
);
CREATE TABLE dayclose.publications (
    id bigint NOT NULL,
    pipeline text NOT NULL,
    business_date date NOT NULL,
    run bigint NOT NULL,
    gate bigint,
    restores bigint,
    ordered boolean NOT NULL,
    parent bigint,
    waived boolean NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE VIEW dayclose.published AS
 WITH newest AS (
         SELECT DISTINCT ON (publications.pipeline, publications.business_date) publications.id,
            publications.pipeline,
            publications.business_date,
            publications.run,
            publications.gate,
            publications.restores,
            publications.ordered,
            publications.parent,
            publications.waived,
            publications.at,
            COALESCE(publications.restores, publications.id) AS origin
           FROM dayclose.publications
          ORDER BY publications.pipeline, publications.business_date, publications.id DESC
        ), linked AS (
         SELECT newest.id,
            newest.pipeline,
            newest.business_date,
            newest.run,
            newest.gate,
            newest.restores,
            newest.ordered,
            newest.parent,
            newest.waived,
            newest.at,
            newest.origin,
            (newest.ordered AND (newest.parent IS DISTINCT FROM lag(newest.origin) OVER dates)) AS orphaned,
            count(*) FILTER (WHERE (NOT newest.ordered)) OVER dates AS chain
           FROM newest
          WINDOW dates AS (PARTITION BY newest.pipeline ORDER BY newest.business_date)
        )
 SELECT id,
    pipeline,
    business_date,
    run,
    gate,
    origin,
    ordered,
    parent,
    waived,
    at,
    bool_or(orphaned) OVER (PARTITION BY pipeline, chain ORDER BY business_date) AS stale
   FROM linked;
CREATE TABLE dayclose.runs (
    id bigint NOT NULL,
    pipeline text NOT NULL,
    business_date date NOT NULL,
    key text NOT NULL,
    kind text NOT NULL,
    actor text NOT NULL,
    approver text,
    reason text,
    commit text,
    image text,
    release text NOT NULL,
    started_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE VIEW dayclose.run_states AS
 SELECT runs.id,
    runs.pipeline,
    runs.business_date,
    runs.key,
    runs.kind,
    runs.actor,
    runs.approver,
    runs.reason,
    runs.commit,
    runs.image,
    runs.release,
    runs.started_at,
        CASE
            WHEN facts.published THEN 'published'::text
            WHEN (runs.kind = 'skip'::text) THEN 'skipped'::text
            WHEN (runs.kind = 'test'::text) THEN 'test'::text
            WHEN (trouble.status = ANY (ARRAY['failed'::text, 'refused'::text])) THEN 'quarantined'::text
            WHEN (NOT facts.newest) THEN 'superseded'::text
            WHEN (trouble.status IS NOT NULL) THEN 'waiting'::text
            ELSE 'running'::text
        END AS state,
    facts.newest,
    trouble.phase,
    trouble.message
   FROM ((dayclose.runs
     CROSS JOIN LATERAL ( SELECT (( SELECT publications.id
                   FROM dayclose.publications
                  WHERE (publications.run = runs.id)) IS NOT NULL) AS published,
            (NOT (EXISTS ( SELECT
                   FROM dayclose.runs later
                  WHERE (((later.pipeline = runs.pipeline) AND (later.business_date = runs.business_date)) AND (later.id > runs.id) AND (('test'::text <> later.kind) AND ('test'::text <> runs.kind)))))) AS newest) facts)
     LEFT JOIN LATERAL ( SELECT last.id,
            last.run,
            last.phase,
            last.status,
            last.message,
            last.image,
            last.at
           FROM ( SELECT DISTINCT ON (events.phase) events.id,
                    events.run,
                    events.phase,
                    events.status,
                    events.message,
                    events.image,
                    events.at
                   FROM dayclose.events
                  WHERE ((events.run = runs.id) AND (NOT (EXISTS ( SELECT
                           FROM dayclose.publications
                          WHERE (publications.run = runs.id)))))
                  ORDER BY events.phase, events.id DESC) last
          WHERE (((last.status = ANY (ARRAY['failed'::text, 'refused'::text, 'waiting'::text, 'late'::text])) OR ((last.phase = 'wait'::text) AND (last.status = 'started'::text))) AND ((last.phase <> 'teardown'::text) OR (last.id = ( SELECT max(events.id) AS max
                   FROM dayclose.events
                  WHERE (events.run = runs.id)))))
          ORDER BY (last.status = ANY (ARRAY['failed'::text, 'refused'::text])) DESC, last.id
         LIMIT 1) trouble ON (true));
CREATE VIEW dayclose.dates AS
 SELECT runs.pipeline,
    runs.business_date,
        CASE
            WHEN published.stale THEN 'stale'::text
            WHEN published.waived THEN 'waived'::text
            WHEN (published.id IS NOT NULL) THEN 'published'::text
            ELSE runs.state
        END AS state,
    COALESCE(published.stale, false) AS stale,
    COALESCE(published.waived, false) AS waived,
    published.id AS publication,
    published.at AS published_at,
    runs.id AS run,
    runs.state AS run_state,
    runs.started_at,
    runs.phase,
    runs.message
   FROM (dayclose.run_states runs
     LEFT JOIN dayclose.published USING (pipeline, business_date))
  WHERE (runs.newest AND (runs.kind <> 'test'::text));
ALTER TABLE dayclose.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.finished_restatements (
    pipeline text NOT NULL,
    request text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE dayclose.format (
    version integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE VIEW dayclose.latest AS
 SELECT DISTINCT ON (pipeline) pipeline,
    business_date,
    at AS published_at,
    stale,
    waived
   FROM dayclose.published
  ORDER BY pipeline, business_date DESC;
CREATE TABLE dayclose.loads (
    id bigint NOT NULL,
    run bigint NOT NULL,
    source text NOT NULL,
    table_name text,
    row_count bigint NOT NULL,
    inputs jsonb NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE dayclose.loads ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.loads_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.node_results (
    id bigint NOT NULL,
    attempt bigint NOT NULL,
    node text NOT NULL,
    status text NOT NULL,
    message text,
    failures bigint,
    sql text,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    reused boolean DEFAULT false NOT NULL,
    CONSTRAINT node_results_status_check CHECK ((status = ANY (ARRAY['success'::text, 'pass'::text, 'warn'::text, 'waived'::text, 'fail'::text, 'error'::text, 'skipped'::text])))
);
ALTER TABLE dayclose.node_results ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.node_results_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.plans (
    attempt bigint NOT NULL,
    plan json NOT NULL
);
CREATE TABLE dayclose.prunings (
    publication bigint NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE dayclose.publications ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.publications_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.relations (
    id bigint NOT NULL,
    pipeline text NOT NULL,
    schema_name text NOT NULL,
    table_name text NOT NULL
);
ALTER TABLE dayclose.relations ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.relations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.roles (
    duty text NOT NULL,
    name text NOT NULL
);
ALTER TABLE dayclose.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose.verdicts (
    attempt bigint NOT NULL,
    build bigint NOT NULL,
    passed boolean NOT NULL,
    waived boolean NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE dayclose.versions (
    publication bigint NOT NULL,
    relation bigint NOT NULL,
    business_date date NOT NULL,
    official boolean NOT NULL,
    date_column text,
    first_date date,
    materialized text,
    archive text,
    shape jsonb,
    row_count bigint NOT NULL
);
CREATE TABLE dayclose.waivers (
    id bigint NOT NULL,
    run bigint NOT NULL,
    basis text NOT NULL,
    name text NOT NULL,
    actor text NOT NULL,
    approver text,
    reason text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE dayclose.waivers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME dayclose.waivers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE dayclose_archive.dated_1_098735dd1d (
    dayclose_from bigint,
    dayclose_until bigint,
    id bigint,
    buyer text,
    amount bigint,
    business_date date
);
CREATE TABLE dayclose_archive.dated_5_cc0f17ba8f (
    dayclose_from bigint,
    dayclose_until bigint,
    business_date date,
    buyer text
);
CREATE TABLE dayclose_archive.dated_7_599b795ff6 (
    dayclose_from bigint,
    dayclose_until bigint,
    business_date date,
    id bigint,
    buyer text,
    amount bigint,
    doubled bigint
);
CREATE TABLE dayclose_archive.dated_7_b1f8b0d524 (
    dayclose_from bigint,
    dayclose_until bigint,
    business_date date,
    id bigint,
    buyer text,
    amount bigint
);
CREATE TABLE dayclose_archive.dated_8_cc0f17ba8f (
    dayclose_from bigint,
    dayclose_until bigint,
    business_date date,
    buyer text
);
CREATE TABLE dayclose_archive.undated_10_dde3eb9965 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    tier text,
    people bigint
);
CREATE TABLE dayclose_archive.undated_11_a4de2c252c (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    name text,
    tier text,
    email text,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE dayclose_archive.undated_12_51323d9a0c (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    nights bigint,
    latest date
);
CREATE TABLE dayclose_archive.undated_13_78bd5a695b (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    pseudonym text
);
CREATE TABLE dayclose_archive.undated_14_ab59bda8a0 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_archive.undated_15_8970963a38 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    id bigint,
    amount bigint
);
CREATE TABLE dayclose_archive.undated_16_ab59bda8a0 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_archive.undated_17_ab59bda8a0 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_archive.undated_18_ab59bda8a0 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_archive.undated_19_ab59bda8a0 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_archive.undated_20_f2d4c3c240 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    as_of date,
    total numeric
);
CREATE TABLE dayclose_archive.undated_21_ab59bda8a0 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_archive.undated_22_44faad56c0 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    balance numeric,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE dayclose_archive.undated_2_6dde1b4cf5 (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    buyer text,
    is_large boolean
);
CREATE TABLE dayclose_archive.undated_3_3c4681faaf (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    id bigint,
    buyer text,
    amount bigint
);
CREATE TABLE dayclose_archive.undated_4_a8aa9065ff (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    night date,
    note text
);
CREATE TABLE dayclose_archive.undated_6_cc0f17ba8f (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    business_date date,
    buyer text
);
CREATE TABLE dayclose_archive.undated_8_cc0f17ba8f (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    business_date date,
    buyer text
);
CREATE TABLE dayclose_archive.undated_9_3ee44340eb (
    dayclose_from bigint,
    dayclose_until bigint,
    dayclose_hash_high bigint,
    dayclose_hash_low bigint,
    name text,
    email text
);
CREATE TABLE dayclose_l00000005.orders_1eb59651 (
    id bigint,
    buyer text,
    amount bigint,
    business_date date DEFAULT '2026-01-12'::date NOT NULL
);
CREATE TABLE dayclose_l00000014.orders_aacd0d2b (
    id bigint,
    buyer text,
    amount bigint,
    business_date date DEFAULT '2026-01-16'::date NOT NULL
);
CREATE TABLE dayclose_w00000007.balance_history (
    buyer text,
    balance numeric,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE dayclose_w00000007.balances (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000007.buyers (
    buyer text NOT NULL,
    is_large boolean
);
CREATE TABLE dayclose_w00000007.dated_with_policy (
    business_date date,
    buyer text
);
CREATE TABLE dayclose_w00000007.incremental_revoked (
    business_date date,
    buyer text
);
CREATE TABLE dayclose_w00000007.large_sales (
    id bigint,
    amount bigint
);
CREATE TABLE dayclose_w00000007.masked (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000007.masked_outside (
    name text,
    email text
);
CREATE TABLE dayclose_w00000007.masked_under_a_view (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000007.nights (
    nights bigint,
    latest date
);
CREATE TABLE dayclose_w00000007.one_column (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000007.payments (
    id bigint NOT NULL,
    buyer text,
    amount bigint,
    CONSTRAINT payments_amount_check CHECK ((amount > 0))
);
CREATE TABLE dayclose_w00000007.people_history (
    name text,
    tier text,
    email text,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE dayclose_w00000007.private_nights (
    night date,
    note text
);
CREATE TABLE dayclose_w00000007.pseudonyms (
    pseudonym text
);
CREATE TABLE dayclose_w00000007.revoked (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000007.sales (
    business_date date,
    id bigint,
    buyer text,
    amount bigint
);
CREATE TABLE dayclose_w00000007.summary (
    as_of date,
    total numeric
);
CREATE TABLE dayclose_w00000007.tiers (
    tier text,
    people bigint
);
CREATE TABLE dayclose_w00000007.visits (
    business_date date,
    buyer text
);
CREATE TABLE dayclose_w00000007.with_policy (
    buyer text,
    balance numeric
);
CREATE TABLE raw_shop.orders (
    id bigint,
    buyer text,
    amount bigint,
    business_date date
);
CREATE VIEW dayclose_w00000007__raw_shop.orders AS
 SELECT orders.id,
    orders.buyer,
    orders.amount,
    orders.business_date
   FROM raw_shop.orders
  WHERE ((orders.business_date >= '0001-01-01'::date) AND (orders.business_date <= '2026-01-11'::date))
UNION ALL
 SELECT orders_1eb59651.id,
    orders_1eb59651.buyer,
    orders_1eb59651.amount,
    orders_1eb59651.business_date
   FROM dayclose_l00000005.orders_1eb59651;
CREATE TABLE dayclose_w00000023.balance_history (
    buyer text,
    balance numeric,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE dayclose_w00000023.balances (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000023.buyers (
    buyer text NOT NULL,
    is_large boolean
);
CREATE TABLE dayclose_w00000023.dated_with_policy (
    business_date date,
    buyer text
);
CREATE TABLE dayclose_w00000023.incremental_revoked (
    business_date date,
    buyer text
);
CREATE TABLE dayclose_w00000023.large_sales (
    id bigint,
    amount bigint
);
CREATE TABLE dayclose_w00000023.masked (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000023.masked_outside (
    name text,
    email text
);
CREATE TABLE dayclose_w00000023.masked_under_a_view (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000023.nights (
    nights bigint,
    latest date
);
CREATE TABLE dayclose_w00000023.one_column (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000023.payments (
    id bigint NOT NULL,
    buyer text,
    amount bigint,
    CONSTRAINT payments_amount_check CHECK ((amount > 0))
);
CREATE TABLE dayclose_w00000023.people_history (
    name text,
    tier text,
    email text,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE dayclose_w00000023.private_nights (
    night date,
    note text
);
CREATE TABLE dayclose_w00000023.pseudonyms (
    pseudonym text
);
CREATE TABLE dayclose_w00000023.revoked (
    buyer text,
    balance numeric
);
CREATE TABLE dayclose_w00000023.sales (
    business_date date,
    id bigint,
    buyer text,
    amount bigint,
    doubled bigint
);
CREATE TABLE dayclose_w00000023.summary (
    as_of date,
    total numeric
);
CREATE TABLE dayclose_w00000023.tiers (
    tier text,
    people bigint
);
CREATE TABLE dayclose_w00000023.visits (
    business_date date,
    buyer text
);
CREATE TABLE dayclose_w00000023.with_policy (
    buyer text,
    balance numeric
);
CREATE VIEW dayclose_w00000023__raw_shop.orders AS
 SELECT orders.id,
    orders.buyer,
    orders.amount,
    orders.business_date
   FROM raw_shop.orders
  WHERE ((orders.business_date >= '0001-01-01'::date) AND (orders.business_date <= '2026-01-15'::date))
UNION ALL
 SELECT orders_aacd0d2b.id,
    orders_aacd0d2b.buyer,
    orders_aacd0d2b.amount,
    orders_aacd0d2b.business_date
   FROM dayclose_l00000014.orders_aacd0d2b;
CREATE TABLE shop.balance_history (
    buyer text,
    balance numeric,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE shop.balances (
    buyer text,
    balance numeric
);
CREATE TABLE shop.buyers (
    buyer text NOT NULL,
    is_large boolean
);
CREATE TABLE shop.dated_with_policy (
    business_date date,
    buyer text
);
CREATE TABLE shop.incremental_revoked (
    business_date date,
    buyer text
);
CREATE TABLE shop.large_sales (
    id bigint,
    amount bigint
);
CREATE TABLE shop.masked (
    buyer text,
    balance numeric
);
CREATE TABLE shop.masked_outside (
    name text,
    email text
);
CREATE TABLE shop.nights (
    nights bigint,
    latest date
);
CREATE TABLE shop.one_column (
    buyer text,
    balance numeric
);
CREATE TABLE shop.payments (
    id bigint NOT NULL,
    buyer text,
    amount bigint,
    CONSTRAINT payments_amount_check CHECK ((amount > 0))
);
CREATE TABLE shop.people_history (
    name text,
    tier text,
    email text,
    dbt_scd_id text,
    dbt_updated_at timestamp without time zone,
    dbt_valid_from timestamp without time zone,
    dbt_valid_to timestamp without time zone
);
CREATE TABLE shop.pseudonyms (
    pseudonym text
);
CREATE TABLE shop.revoked (
    buyer text,
    balance numeric
);
CREATE TABLE shop.sales (
    business_date date,
    id bigint,
    buyer text,
    amount bigint,
    doubled bigint
);
CREATE TABLE shop.summary (
    as_of date,
    total numeric
);
CREATE TABLE shop.tiers (
    tier text,
    people bigint
);
CREATE TABLE shop.visits (
    business_date date,
    buyer text
);
CREATE TABLE shop.with_policy (
    buyer text,
    balance numeric
);
COPY crm.people (name, tier, email) FROM stdin;
ann	gold	ann@example.com
bob	gold	bob@example.com
\.
COPY dayclose.attempts (id, run, phase, commit, image, release, at) FROM stdin;
1	2	build	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:50.485073+00
2	2	gate	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:51.838538+00
3	3	build	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:54.169885+00
4	3	gate	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:55.978817+00
5	4	build	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:59.316302+00
6	4	gate	\N	\N	dd01531d6e0b25a8	2027-01-04 13:54:00.794359+00
7	5	build	\N	\N	dd01531d6e0b25a8	2027-01-04 13:54:03.907156+00
8	6	build	\N	\N	dd01531d6e0b25a8	2027-01-04 13:54:06.960327+00
9	6	gate	\N	\N	dd01531d6e0b25a8	2027-01-04 13:54:08.628983+00
10	7	build	\N	\N	da70252b6301b280	2027-01-04 13:54:11.876787+00
11	7	gate	\N	\N	da70252b6301b280	2027-01-04 13:54:13.440488+00
12	8	build	\N	\N	da70252b6301b280	2027-01-04 13:54:14.900255+00
13	8	gate	\N	\N	da70252b6301b280	2027-01-04 13:54:16.603811+00
14	9	build	\N	\N	e9792026509ce3ec	2027-01-04 13:54:18.105137+00
15	9	gate	\N	\N	e9792026509ce3ec	2027-01-04 13:54:19.728739+00
16	10	build	\N	\N	e9792026509ce3ec	2027-01-04 13:54:19.809259+00
17	10	gate	\N	\N	e9792026509ce3ec	2027-01-04 13:54:20.440112+00
18	11	build	\N	\N	e9792026509ce3ec	2027-01-04 13:54:23.527654+00
19	11	gate	\N	\N	e9792026509ce3ec	2027-01-04 13:54:25.104301+00
20	12	build	\N	\N	e9792026509ce3ec	2027-01-04 13:54:26.75423+00
21	12	gate	\N	\N	e9792026509ce3ec	2027-01-04 13:54:28.259453+00
22	14	build	\N	\N	e9792026509ce3ec	2027-01-04 13:54:30.356536+00
23	14	gate	\N	\N	e9792026509ce3ec	2027-01-04 13:54:31.897761+00
\.
COPY dayclose.builds (attempt, schema_readers, tableless, at) FROM stdin;
1	{}	[]	2027-01-04 13:53:51.831863+00
3	{}	[]	2027-01-04 13:53:55.974157+00
5	{}	[]	2027-01-04 13:54:00.789057+00
8	{}	[]	2027-01-04 13:54:08.620589+00
10	{}	[]	2027-01-04 13:54:13.435595+00
12	{}	[]	2027-01-04 13:54:16.598831+00
14	{}	[]	2027-01-04 13:54:19.722797+00
16	{}	[]	2027-01-04 13:54:20.428773+00
18	{}	[]	2027-01-04 13:54:25.099364+00
20	{}	[]	2027-01-04 13:54:28.254016+00
22	{}	[]	2027-01-04 13:54:31.890551+00
\.
COPY dayclose.checks (id, attempt, name, status, message, measured) FROM stdin;
1	2	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000002\\".\\"sales\\" where amount > 1000", "rows": 0}
2	4	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000004\\".\\"sales\\" where amount > 1000", "rows": 0}
3	6	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000006\\".\\"sales\\" where amount > 1000", "rows": 0}
4	9	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000009\\".\\"sales\\" where amount > 1000", "rows": 0}
5	11	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000011\\".\\"sales\\" where amount > 1000", "rows": 0}
6	13	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000013\\".\\"sales\\" where amount > 1000", "rows": 0}
7	15	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000015\\".\\"sales\\" where amount > 1000", "rows": 0}
8	17	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000017\\".\\"sales\\" where amount > 1000", "rows": 0}
9	19	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000019\\".\\"sales\\" where amount > 1000", "rows": 0}
10	21	not_too_large	pass	no rows	{"sql": "select id from \\"dayclose_w00000021\\".\\"sales\\" where amount > 1000", "rows": 0}
11	23	not_too_large	fail	1 row where there should be none	{"sql": "select id from \\"dayclose_w00000023\\".\\"sales\\" where amount > 1000", "rows": 1}
\.
COPY dayclose.events (id, run, phase, status, message, image, at) FROM stdin;
1	2	wait	started	\N	\N	2027-01-04 13:53:50.344299+00
2	2	wait	done	\N	\N	2027-01-04 13:53:50.344941+00
3	2	ingest:orders	started	\N	\N	2027-01-04 13:53:50.347384+00
4	2	ingest:orders	done	\N	\N	2027-01-04 13:53:50.47837+00
5	2	build	started	\N	\N	2027-01-04 13:53:50.490506+00
6	2	build	done	\N	\N	2027-01-04 13:53:51.83351+00
7	2	gate	started	\N	\N	2027-01-04 13:53:51.835599+00
8	2	gate	done	\N	\N	2027-01-04 13:53:51.84893+00
9	2	publish	started	\N	\N	2027-01-04 13:53:51.850872+00
10	2	publish	done	\N	\N	2027-01-04 13:53:51.917816+00
11	3	wait	started	\N	\N	2027-01-04 13:53:53.981995+00
12	3	wait	done	\N	\N	2027-01-04 13:53:53.982462+00
13	3	ingest:orders	started	\N	\N	2027-01-04 13:53:53.984383+00
14	3	ingest:orders	done	\N	\N	2027-01-04 13:53:54.166793+00
15	3	build	started	\N	\N	2027-01-04 13:53:54.173222+00
16	3	build	done	\N	\N	2027-01-04 13:53:55.975839+00
17	3	gate	started	\N	\N	2027-01-04 13:53:55.977+00
18	3	gate	done	\N	\N	2027-01-04 13:53:55.98518+00
19	3	publish	started	\N	\N	2027-01-04 13:53:55.986312+00
20	3	publish	done	\N	\N	2027-01-04 13:53:56.029743+00
21	4	wait	started	\N	\N	2027-01-04 13:53:59.197661+00
22	4	wait	done	\N	\N	2027-01-04 13:53:59.198044+00
23	4	ingest:orders	started	\N	\N	2027-01-04 13:53:59.19972+00
24	4	ingest:orders	done	\N	\N	2027-01-04 13:53:59.313201+00
25	4	build	started	\N	\N	2027-01-04 13:53:59.324044+00
26	4	build	done	\N	\N	2027-01-04 13:54:00.791432+00
27	4	gate	started	\N	\N	2027-01-04 13:54:00.792561+00
28	4	gate	done	\N	\N	2027-01-04 13:54:00.806605+00
29	4	publish	started	\N	\N	2027-01-04 13:54:00.807768+00
30	4	publish	done	\N	\N	2027-01-04 13:54:00.844796+00
31	5	wait	started	\N	\N	2027-01-04 13:54:03.804579+00
32	5	wait	done	\N	\N	2027-01-04 13:54:03.804933+00
33	5	ingest:orders	started	\N	\N	2027-01-04 13:54:03.806561+00
34	5	ingest:orders	done	\N	\N	2027-01-04 13:54:03.904476+00
35	5	build	started	\N	\N	2027-01-04 13:54:03.910267+00
36	5	build	refused	shop 2026-01-12 is quarantined; readers keep what they had. model payments: Database Error in model payments (models/payments.sql)\n  new row for relation "payments" violates check constraint "payments_amount_check"\n  DETAIL:  Failing row contains (5, a private name, -50).\n  compiled code at target/run/shop/models/payments.sql	\N	2027-01-04 13:54:05.423713+00
37	6	wait	started	\N	\N	2027-01-04 13:54:06.833371+00
38	6	wait	done	\N	\N	2027-01-04 13:54:06.833722+00
39	6	ingest:orders	started	\N	\N	2027-01-04 13:54:06.835239+00
40	6	ingest:orders	done	\N	\N	2027-01-04 13:54:06.957806+00
41	6	build	started	\N	\N	2027-01-04 13:54:06.963485+00
42	6	build	done	\N	\N	2027-01-04 13:54:08.62496+00
43	6	gate	started	\N	\N	2027-01-04 13:54:08.626886+00
44	6	gate	done	\N	\N	2027-01-04 13:54:08.639349+00
45	6	publish	started	\N	\N	2027-01-04 13:54:08.640871+00
46	6	publish	done	\N	\N	2027-01-04 13:54:08.693241+00
47	7	wait	started	\N	\N	2027-01-04 13:54:11.7784+00
48	7	wait	done	\N	\N	2027-01-04 13:54:11.778791+00
49	7	ingest:orders	started	\N	\N	2027-01-04 13:54:11.78035+00
50	7	ingest:orders	done	\N	\N	2027-01-04 13:54:11.874237+00
51	7	build	started	\N	\N	2027-01-04 13:54:11.879828+00
52	7	build	done	\N	\N	2027-01-04 13:54:13.437628+00
53	7	gate	started	\N	\N	2027-01-04 13:54:13.438819+00
54	7	gate	done	\N	\N	2027-01-04 13:54:13.447017+00
55	7	publish	started	\N	\N	2027-01-04 13:54:13.44816+00
56	7	publish	done	\N	\N	2027-01-04 13:54:13.486865+00
57	8	wait	started	\N	\N	2027-01-04 13:54:14.786896+00
58	8	wait	done	\N	\N	2027-01-04 13:54:14.787295+00
59	8	ingest:orders	started	\N	\N	2027-01-04 13:54:14.789003+00
60	8	ingest:orders	done	\N	\N	2027-01-04 13:54:14.897594+00
61	8	build	started	\N	\N	2027-01-04 13:54:14.903558+00
62	8	build	done	\N	\N	2027-01-04 13:54:16.600743+00
63	8	gate	started	\N	\N	2027-01-04 13:54:16.602041+00
64	8	gate	done	\N	\N	2027-01-04 13:54:16.610647+00
65	8	publish	started	\N	\N	2027-01-04 13:54:16.611733+00
66	8	publish	done	\N	\N	2027-01-04 13:54:16.64978+00
67	9	wait	started	\N	\N	2027-01-04 13:54:18.098917+00
68	9	wait	done	\N	\N	2027-01-04 13:54:18.100286+00
69	9	ingest:orders	started	\N	\N	2027-01-04 13:54:18.10195+00
70	9	ingest:orders	done	\N	\N	2027-01-04 13:54:18.103167+00
71	9	build	started	\N	\N	2027-01-04 13:54:18.110853+00
72	9	build	done	\N	\N	2027-01-04 13:54:19.725249+00
73	9	gate	started	\N	\N	2027-01-04 13:54:19.726693+00
74	9	gate	done	\N	\N	2027-01-04 13:54:19.737618+00
75	9	publish	started	\N	\N	2027-01-04 13:54:19.739109+00
76	9	publish	done	\N	\N	2027-01-04 13:54:19.779726+00
77	10	wait	started	\N	\N	2027-01-04 13:54:19.802822+00
78	10	wait	done	\N	\N	2027-01-04 13:54:19.803966+00
79	10	ingest:orders	started	\N	\N	2027-01-04 13:54:19.805862+00
80	10	ingest:orders	done	\N	\N	2027-01-04 13:54:19.807192+00
81	10	build	started	\N	\N	2027-01-04 13:54:19.813211+00
82	10	build	done	\N	\N	2027-01-04 13:54:20.430629+00
83	10	gate	started	\N	\N	2027-01-04 13:54:20.437847+00
84	10	gate	done	\N	\N	2027-01-04 13:54:20.44704+00
85	10	publish	started	\N	\N	2027-01-04 13:54:20.448159+00
86	10	publish	done	\N	\N	2027-01-04 13:54:20.487538+00
87	11	wait	started	\N	\N	2027-01-04 13:54:23.406899+00
88	11	wait	done	\N	\N	2027-01-04 13:54:23.407246+00
89	11	ingest:orders	started	\N	\N	2027-01-04 13:54:23.408748+00
90	11	ingest:orders	done	\N	\N	2027-01-04 13:54:23.524768+00
91	11	build	started	\N	\N	2027-01-04 13:54:23.530784+00
92	11	build	done	\N	\N	2027-01-04 13:54:25.101233+00
93	11	gate	started	\N	\N	2027-01-04 13:54:25.102604+00
94	11	gate	done	\N	\N	2027-01-04 13:54:25.113897+00
95	11	publish	started	\N	\N	2027-01-04 13:54:25.115155+00
96	11	publish	done	\N	\N	2027-01-04 13:54:25.184182+00
97	12	wait	started	\N	\N	2027-01-04 13:54:26.659291+00
98	12	wait	done	\N	\N	2027-01-04 13:54:26.659643+00
99	12	ingest:orders	started	\N	\N	2027-01-04 13:54:26.661229+00
100	12	ingest:orders	done	\N	\N	2027-01-04 13:54:26.751639+00
101	12	build	started	\N	\N	2027-01-04 13:54:26.75711+00
102	12	build	done	\N	\N	2027-01-04 13:54:28.25626+00
103	12	gate	started	\N	\N	2027-01-04 13:54:28.25763+00
104	12	gate	done	\N	\N	2027-01-04 13:54:28.266592+00
105	12	publish	started	\N	\N	2027-01-04 13:54:28.267821+00
106	12	publish	done	\N	\N	2027-01-04 13:54:28.311907+00
107	14	wait	started	\N	\N	2027-01-04 13:54:30.239296+00
108	14	wait	done	\N	\N	2027-01-04 13:54:30.239652+00
109	14	ingest:orders	started	\N	\N	2027-01-04 13:54:30.241262+00
110	14	ingest:orders	done	\N	\N	2027-01-04 13:54:30.353667+00
111	14	build	started	\N	\N	2027-01-04 13:54:30.359969+00
112	14	build	done	\N	\N	2027-01-04 13:54:31.892276+00
113	14	gate	started	\N	\N	2027-01-04 13:54:31.89472+00
114	14	gate	refused	shop 2026-01-16 is quarantined; readers keep what they had. check not_too_large: 1 row where there should be none	\N	2027-01-04 13:54:31.908798+00
\.
COPY dayclose.finished_restatements (pipeline, request, at) FROM stdin;
shop	d33118fa97	2027-01-04 13:54:20.498831+00
\.
COPY dayclose.format (version, at) FROM stdin;
1	2027-01-04 13:53:48.528665+00
\.
COPY dayclose.loads (id, run, source, table_name, row_count, inputs, at) FROM stdin;
1	2	orders	orders_2b5150b4	1	[{"name": "inbox/2026-01-06.csv", "rows": 1, "bytes": 24, "sha256": "9a3642f719607137de2ea7d3e2645810cb4deb524d0d269e34a7c141de343573"}]	2027-01-04 13:53:50.476247+00
2	3	orders	orders_e6a7d3c6	1	[{"name": "inbox/2026-01-06.csv", "rows": 1, "bytes": 25, "sha256": "16e12b0ca3c7fa640383c62101d6107666168a0ea78306811ff09b1f211dec7d"}]	2027-01-04 13:53:54.165917+00
3	4	orders	orders_07b2b049	1	[{"name": "inbox/2026-01-07.csv", "rows": 1, "bytes": 24, "sha256": "4698022521804c75f86951b9828a9200ffb57c6f22574a21f9bb19db1a694498"}]	2027-01-04 13:53:59.31208+00
4	5	orders	orders_1eb59651	1	[{"name": "inbox/2026-01-12.csv", "rows": 1, "bytes": 37, "sha256": "a891cb674aa22a65e1853842bb98b38ff45eb9e38313477a511d3f8c2ca9edbe"}]	2027-01-04 13:54:03.903815+00
5	6	orders	orders_42d948c6	2	[{"name": "inbox/2026-01-12.csv", "rows": 2, "bytes": 34, "sha256": "90f7e4b0cc2d805969828ea07f2a420ac183a58ee6952523c1d622c1c662f45a"}]	2027-01-04 13:54:06.957053+00
6	7	orders	orders_ac67c54b	1	[{"name": "inbox/2026-01-13.csv", "rows": 1, "bytes": 25, "sha256": "ee4bee5981e323448782d4972e90e8effe7208d2a151a0daac5890e7bc397644"}]	2027-01-04 13:54:11.873644+00
7	8	orders	orders_bbc30280	2	[{"name": "inbox/2026-01-14.csv", "rows": 2, "bytes": 33, "sha256": "9a8b67a24f81ddcec75beb9853e5c6dd4c30d105501c7928a5019aa8928e3aa1"}]	2027-01-04 13:54:14.896789+00
8	9	orders	\N	1	[{"name": "inbox/2026-01-13.csv", "rows": 1, "bytes": 25, "sha256": "ee4bee5981e323448782d4972e90e8effe7208d2a151a0daac5890e7bc397644"}]	2027-01-04 13:54:18.102758+00
9	10	orders	\N	2	[{"name": "inbox/2026-01-14.csv", "rows": 2, "bytes": 33, "sha256": "9a8b67a24f81ddcec75beb9853e5c6dd4c30d105501c7928a5019aa8928e3aa1"}]	2027-01-04 13:54:19.80675+00
10	11	orders	orders_75c2f4d8	1	[{"name": "inbox/2026-01-15.csv", "rows": 1, "bytes": 27, "sha256": "bcd68c807cd3de8591c4ee17882f6290369dfb01f3cf72c4538272e222712e29"}]	2027-01-04 13:54:23.524088+00
11	12	orders	orders_c80410d4	2	[{"name": "inbox/2026-01-15.csv", "rows": 2, "bytes": 34, "sha256": "a9659387a2eea15892dde4e4c76f503eb7a5c7993669d3a73ff510a2a6c59fed"}]	2027-01-04 13:54:26.751017+00
12	14	orders	orders_aacd0d2b	1	[{"name": "inbox/2026-01-16.csv", "rows": 1, "bytes": 28, "sha256": "65d64ece2a89db000e7fc79bc1d15555a0d36feb2296cb67ef51f6e865984333"}]	2027-01-04 13:54:30.352812+00
\.
COPY dayclose.node_results (id, attempt, node, status, message, failures, sql, started_at, finished_at, reused) FROM stdin;
1	1	model.shop.incremental_revoked	success	SELECT 3	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000001__raw_shop"."orders"\n	2027-01-04 13:53:51.316566+00	2027-01-04 13:53:51.487194+00	f
2	1	model.shop.dated_with_policy	success	SELECT 3	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000001__raw_shop"."orders"\n	2027-01-04 13:53:51.321317+00	2027-01-04 13:53:51.503128+00	f
3	1	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:53:51.3502+00	2027-01-04 13:53:51.509108+00	f
4	1	model.shop.sales	success	SELECT 3	0	\nselect business_date, id, buyer, amount from "warehouse"."dayclose_w00000001__raw_shop"."orders"\n	2027-01-04 13:53:51.517888+00	2027-01-04 13:53:51.532569+00	f
5	1	model.shop.private_nights	success	SELECT 2	0	\nselect '2026-01-06'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:53:51.503709+00	2027-01-04 13:53:51.538296+00	f
6	1	model.shop.tiers	success	SELECT 2	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:53:51.512878+00	2027-01-04 13:53:51.540779+00	f
7	1	model.shop.visits	success	SELECT 3	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000001__raw_shop"."orders"\n	2027-01-04 13:53:51.535316+00	2027-01-04 13:53:51.58696+00	f
8	1	model.shop.balances	success	SELECT 2	0	\nselect buyer, sum(amount)\n     as balance\nfrom "warehouse"."dayclose_w00000001"."sales" sales\n\ngroup by buyer	2027-01-04 13:53:51.543203+00	2027-01-04 13:53:51.593032+00	f
9	1	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000001"."private_nights"	2027-01-04 13:53:51.608364+00	2027-01-04 13:53:51.635924+00	f
10	1	model.shop.large_sales	success	SELECT 0	0	\nselect id, amount from "warehouse"."dayclose_w00000001"."sales" where amount >= 50	2027-01-04 13:53:51.589084+00	2027-01-04 13:53:51.684331+00	f
11	1	model.shop.masked	success	SELECT 2	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000001"."balances"	2027-01-04 13:53:51.667908+00	2027-01-04 13:53:51.702384+00	f
12	1	snapshot.shop.people_history	success	SELECT 2	0	select * from "warehouse"."crm"."people"	2027-01-04 13:53:51.555359+00	2027-01-04 13:53:51.715433+00	f
13	1	model.shop.masked_under_a_view	success	SELECT 2	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000001"."balances"	2027-01-04 13:53:51.697434+00	2027-01-04 13:53:51.729106+00	f
14	1	model.shop.buyers	success	MERGE 2	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000001__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:53:51.307829+00	2027-01-04 13:53:51.736971+00	f
15	1	model.shop.one_column	success	SELECT 2	0	\nselect * from "warehouse"."dayclose_w00000001"."balances"	2027-01-04 13:53:51.715779+00	2027-01-04 13:53:51.748819+00	f
16	1	model.shop.revoked	success	SELECT 2	0	\nselect * from "warehouse"."dayclose_w00000001"."balances"	2027-01-04 13:53:51.723222+00	2027-01-04 13:53:51.75407+00	f
17	1	model.shop.summary	success	SELECT 1	0	select '2026-01-06'::date as as_of, max(balance) as total from "warehouse"."dayclose_w00000001"."balances"	2027-01-04 13:53:51.733237+00	2027-01-04 13:53:51.75995+00	f
18	1	snapshot.shop.balance_history	success	SELECT 2	0	select * from "warehouse"."dayclose_w00000001"."balances"	2027-01-04 13:53:51.751306+00	2027-01-04 13:53:51.769022+00	f
19	1	model.shop.with_policy	success	SELECT 2	0	\nselect * from "warehouse"."dayclose_w00000001"."balances"	2027-01-04 13:53:51.739668+00	2027-01-04 13:53:51.771138+00	f
20	1	model.shop.pseudonyms	success	SELECT 2	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000001"."buyers"	2027-01-04 13:53:51.76139+00	2027-01-04 13:53:51.781761+00	f
21	1	model.shop.payments	success	INSERT 0 1	0	\n-- depends_on: "warehouse"."dayclose_w00000001"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000001__raw_shop"."orders"\n where business_date = '2026-01-06'::date 	2027-01-04 13:53:51.755787+00	2027-01-04 13:53:51.797071+00	f
22	3	model.shop.incremental_revoked	success	SELECT 3	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000003__raw_shop"."orders"\n	2027-01-04 13:53:55.520194+00	2027-01-04 13:53:55.661377+00	f
23	3	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:53:55.548343+00	2027-01-04 13:53:55.67548+00	f
24	3	model.shop.dated_with_policy	success	SELECT 3	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000003__raw_shop"."orders"\n	2027-01-04 13:53:55.511732+00	2027-01-04 13:53:55.684551+00	f
25	3	model.shop.private_nights	success	SELECT 2	0	\nselect '2026-01-06'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:53:55.672163+00	2027-01-04 13:53:55.696603+00	f
26	3	model.shop.sales	success	SELECT 3	0	\nselect business_date, id, buyer, amount from "warehouse"."dayclose_w00000003__raw_shop"."orders"\n	2027-01-04 13:53:55.684138+00	2027-01-04 13:53:55.702482+00	f
27	3	model.shop.visits	success	SELECT 3	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000003__raw_shop"."orders"\n	2027-01-04 13:53:55.698646+00	2027-01-04 13:53:55.743683+00	f
28	3	model.shop.tiers	success	SELECT 2	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:53:55.715653+00	2027-01-04 13:53:55.774219+00	f
29	3	model.shop.balances	success	SELECT 2	0	\nselect buyer, sum(amount)\n     as balance\nfrom "warehouse"."dayclose_w00000003"."sales" sales\n\ngroup by buyer	2027-01-04 13:53:55.781387+00	2027-01-04 13:53:55.801989+00	f
30	3	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000003"."private_nights"	2027-01-04 13:53:55.76171+00	2027-01-04 13:53:55.827782+00	f
31	3	model.shop.large_sales	success	SELECT 0	0	\nselect id, amount from "warehouse"."dayclose_w00000003"."sales" where amount >= 50	2027-01-04 13:53:55.811678+00	2027-01-04 13:53:55.852188+00	f
32	3	snapshot.shop.people_history	success	SELECT 2	0	select * from "warehouse"."crm"."people"	2027-01-04 13:53:55.711887+00	2027-01-04 13:53:55.865035+00	f
33	3	model.shop.masked_under_a_view	success	SELECT 2	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000003"."balances"	2027-01-04 13:53:55.857075+00	2027-01-04 13:53:55.870711+00	f
34	3	model.shop.masked	success	SELECT 2	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000003"."balances"	2027-01-04 13:53:55.844715+00	2027-01-04 13:53:55.880954+00	f
35	3	model.shop.buyers	success	MERGE 2	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000003__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:53:55.50678+00	2027-01-04 13:53:55.890124+00	f
36	3	model.shop.revoked	success	SELECT 2	0	\nselect * from "warehouse"."dayclose_w00000003"."balances"	2027-01-04 13:53:55.871966+00	2027-01-04 13:53:55.899347+00	f
37	3	model.shop.one_column	success	SELECT 2	0	\nselect * from "warehouse"."dayclose_w00000003"."balances"	2027-01-04 13:53:55.868469+00	2027-01-04 13:53:55.904384+00	f
38	3	model.shop.with_policy	success	SELECT 2	0	\nselect * from "warehouse"."dayclose_w00000003"."balances"	2027-01-04 13:53:55.892857+00	2027-01-04 13:53:55.914008+00	f
39	3	snapshot.shop.balance_history	success	SELECT 2	0	select * from "warehouse"."dayclose_w00000003"."balances"	2027-01-04 13:53:55.90188+00	2027-01-04 13:53:55.916553+00	f
40	3	model.shop.summary	success	SELECT 1	0	select '2026-01-06'::date as as_of, max(balance) as total from "warehouse"."dayclose_w00000003"."balances"	2027-01-04 13:53:55.883918+00	2027-01-04 13:53:55.922013+00	f
41	3	model.shop.pseudonyms	success	SELECT 2	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000003"."buyers"	2027-01-04 13:53:55.917698+00	2027-01-04 13:53:55.931515+00	f
42	3	model.shop.payments	success	INSERT 0 1	0	\n-- depends_on: "warehouse"."dayclose_w00000003"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000003__raw_shop"."orders"\n where business_date = '2026-01-06'::date 	2027-01-04 13:53:55.905712+00	2027-01-04 13:53:55.943278+00	f
43	5	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:00.300401+00	2027-01-04 13:54:00.419746+00	f
44	5	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-07'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:00.422087+00	2027-01-04 13:54:00.484923+00	f
45	5	model.shop.incremental_revoked	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000005__raw_shop"."orders"\n where business_date = '2026-01-07'::date 	2027-01-04 13:54:00.283722+00	2027-01-04 13:54:00.48677+00	f
46	5	model.shop.dated_with_policy	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000005__raw_shop"."orders"\n where business_date = '2026-01-07'::date 	2027-01-04 13:54:00.275212+00	2027-01-04 13:54:00.507082+00	f
47	5	model.shop.tiers	success	SELECT 2	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:00.488097+00	2027-01-04 13:54:00.529375+00	f
48	5	model.shop.buyers	success	MERGE 3	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000005__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:00.270196+00	2027-01-04 13:54:00.542331+00	f
49	5	model.shop.sales	success	INSERT 0 1	0	\nselect business_date, id, buyer, amount from "warehouse"."dayclose_w00000005__raw_shop"."orders"\n where business_date = '2026-01-07'::date 	2027-01-04 13:54:00.491691+00	2027-01-04 13:54:00.54481+00	f
50	5	model.shop.visits	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000005__raw_shop"."orders"\n where business_date = '2026-01-07'::date 	2027-01-04 13:54:00.50851+00	2027-01-04 13:54:00.563422+00	f
51	5	model.shop.payments	success	INSERT 0 1	0	\n-- depends_on: "warehouse"."dayclose_w00000005"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000005__raw_shop"."orders"\n where business_date = '2026-01-07'::date 	2027-01-04 13:54:00.546484+00	2027-01-04 13:54:00.588184+00	f
52	5	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000005"."private_nights"	2027-01-04 13:54:00.563041+00	2027-01-04 13:54:00.593231+00	f
53	5	model.shop.pseudonyms	success	SELECT 3	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000005"."buyers"	2027-01-04 13:54:00.564957+00	2027-01-04 13:54:00.6101+00	f
54	5	model.shop.large_sales	success	SELECT 0	0	\nselect id, amount from "warehouse"."dayclose_w00000005"."sales" where amount >= 50	2027-01-04 13:54:00.602532+00	2027-01-04 13:54:00.628521+00	f
55	5	model.shop.balances	success	INSERT 0 1	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000005"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000005"."sales" sales\n where business_date = '2026-01-07'::date \ngroup by buyer	2027-01-04 13:54:00.589962+00	2027-01-04 13:54:00.630142+00	f
56	5	model.shop.masked_under_a_view	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000005"."balances"	2027-01-04 13:54:00.635804+00	2027-01-04 13:54:00.65425+00	f
57	5	model.shop.one_column	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000005"."balances"	2027-01-04 13:54:00.641624+00	2027-01-04 13:54:00.692255+00	f
58	5	model.shop.masked	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000005"."balances"	2027-01-04 13:54:00.671812+00	2027-01-04 13:54:00.695775+00	f
59	5	model.shop.revoked	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000005"."balances"	2027-01-04 13:54:00.689614+00	2027-01-04 13:54:00.71456+00	f
60	5	model.shop.summary	success	SELECT 1	0	select '2026-01-07'::date as as_of, max(balance) as total from "warehouse"."dayclose_w00000005"."balances"	2027-01-04 13:54:00.693709+00	2027-01-04 13:54:00.719833+00	f
61	5	model.shop.with_policy	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000005"."balances"	2027-01-04 13:54:00.700576+00	2027-01-04 13:54:00.724403+00	f
62	5	snapshot.shop.people_history	success	INSERT 0 1	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:00.532141+00	2027-01-04 13:54:00.755409+00	f
63	5	snapshot.shop.balance_history	success	INSERT 0 1	0	select * from "warehouse"."dayclose_w00000005"."balances"	2027-01-04 13:54:00.715892+00	2027-01-04 13:54:00.766658+00	f
64	7	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:04.911867+00	2027-01-04 13:54:05.057339+00	f
65	7	model.shop.incremental_revoked	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000007__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:04.895511+00	2027-01-04 13:54:05.091006+00	f
66	7	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-12'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:05.066768+00	2027-01-04 13:54:05.092837+00	f
67	7	model.shop.dated_with_policy	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000007__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:04.923219+00	2027-01-04 13:54:05.097585+00	f
68	7	model.shop.tiers	success	SELECT 2	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:05.094589+00	2027-01-04 13:54:05.1353+00	f
69	7	model.shop.sales	success	INSERT 0 1	0	\nselect business_date, id, buyer, amount from "warehouse"."dayclose_w00000007__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:05.100515+00	2027-01-04 13:54:05.158249+00	f
70	7	model.shop.visits	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000007__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:05.104205+00	2027-01-04 13:54:05.182192+00	f
71	7	model.shop.buyers	success	MERGE 4	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000007__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:04.890127+00	2027-01-04 13:54:05.184063+00	f
72	7	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000007"."private_nights"	2027-01-04 13:54:05.175762+00	2027-01-04 13:54:05.189985+00	f
73	7	model.shop.large_sales	success	SELECT 0	0	\nselect id, amount from "warehouse"."dayclose_w00000007"."sales" where amount >= 50	2027-01-04 13:54:05.201006+00	2027-01-04 13:54:05.222641+00	f
74	7	model.shop.balances	success	INSERT 0 1	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000007"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000007"."sales" sales\n where business_date = '2026-01-12'::date \ngroup by buyer	2027-01-04 13:54:05.196919+00	2027-01-04 13:54:05.252023+00	f
75	7	model.shop.pseudonyms	success	SELECT 4	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000007"."buyers"	2027-01-04 13:54:05.24876+00	2027-01-04 13:54:05.273079+00	f
76	7	model.shop.payments	error	Database Error in model payments (models/payments.sql)\n  new row for relation "payments" violates check constraint "payments_amount_check"\n  DETAIL:  Failing row contains (5, a private name, -50).\n  compiled code at target/run/shop/models/payments.sql	0	\n-- depends_on: "warehouse"."dayclose_w00000007"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000007__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:05.219359+00	2027-01-04 13:54:05.276965+00	f
77	7	model.shop.masked	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000007"."balances"	2027-01-04 13:54:05.262745+00	2027-01-04 13:54:05.285558+00	f
78	7	model.shop.masked_under_a_view	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000007"."balances"	2027-01-04 13:54:05.278488+00	2027-01-04 13:54:05.325247+00	f
79	7	model.shop.one_column	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000007"."balances"	2027-01-04 13:54:05.278317+00	2027-01-04 13:54:05.330938+00	f
80	7	model.shop.summary	success	SELECT 1	0	select '2026-01-12'::date as as_of, max(balance) as total from "warehouse"."dayclose_w00000007"."balances"	2027-01-04 13:54:05.328052+00	2027-01-04 13:54:05.349248+00	f
81	7	model.shop.with_policy	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000007"."balances"	2027-01-04 13:54:05.339592+00	2027-01-04 13:54:05.36431+00	f
82	7	model.shop.revoked	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000007"."balances"	2027-01-04 13:54:05.339385+00	2027-01-04 13:54:05.369226+00	f
83	7	snapshot.shop.people_history	success	INSERT 0 0	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:05.143981+00	2027-01-04 13:54:05.386686+00	f
84	7	snapshot.shop.balance_history	success	INSERT 0 1	0	select * from "warehouse"."dayclose_w00000007"."balances"	2027-01-04 13:54:05.362242+00	2027-01-04 13:54:05.40054+00	f
85	8	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:07.920112+00	2027-01-04 13:54:08.064602+00	f
86	8	model.shop.dated_with_policy	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000008__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:07.882808+00	2027-01-04 13:54:08.070101+00	f
87	8	model.shop.incremental_revoked	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000008__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:07.908855+00	2027-01-04 13:54:08.082164+00	f
88	8	model.shop.tiers	success	SELECT 2	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:08.085213+00	2027-01-04 13:54:08.122629+00	f
89	8	model.shop.buyers	success	MERGE 3	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000008__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:07.881194+00	2027-01-04 13:54:08.156921+00	f
90	8	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-12'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:08.088396+00	2027-01-04 13:54:08.164033+00	f
91	8	model.shop.sales	success	INSERT 0 2	0	\nselect business_date, id, buyer, amount from "warehouse"."dayclose_w00000008__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:08.086679+00	2027-01-04 13:54:08.196908+00	f
92	8	model.shop.pseudonyms	success	SELECT 3	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000008"."buyers"	2027-01-04 13:54:08.204137+00	2027-01-04 13:54:08.246271+00	f
93	8	model.shop.visits	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000008__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:08.195969+00	2027-01-04 13:54:08.252384+00	f
94	8	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000008"."private_nights"	2027-01-04 13:54:08.278188+00	2027-01-04 13:54:08.331663+00	f
95	8	model.shop.payments	success	INSERT 0 2	0	\n-- depends_on: "warehouse"."dayclose_w00000008"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000008__raw_shop"."orders"\n where business_date = '2026-01-12'::date 	2027-01-04 13:54:08.218564+00	2027-01-04 13:54:08.363678+00	f
96	8	model.shop.balances	success	INSERT 0 1	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000008"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000008"."sales" sales\n where business_date = '2026-01-12'::date \ngroup by buyer	2027-01-04 13:54:08.290368+00	2027-01-04 13:54:08.378552+00	f
97	8	model.shop.large_sales	success	SELECT 2	0	\nselect id, amount from "warehouse"."dayclose_w00000008"."sales" where amount >= 50	2027-01-04 13:54:08.338462+00	2027-01-04 13:54:08.390051+00	f
98	8	model.shop.masked_under_a_view	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000008"."balances"	2027-01-04 13:54:08.387751+00	2027-01-04 13:54:08.475658+00	f
99	8	model.shop.masked	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000008"."balances"	2027-01-04 13:54:08.385207+00	2027-01-04 13:54:08.482657+00	f
100	8	model.shop.one_column	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000008"."balances"	2027-01-04 13:54:08.392856+00	2027-01-04 13:54:08.501819+00	f
101	8	model.shop.revoked	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000008"."balances"	2027-01-04 13:54:08.479342+00	2027-01-04 13:54:08.512223+00	f
102	8	model.shop.summary	success	SELECT 1	0	select '2026-01-12'::date as as_of, max(balance) as total from "warehouse"."dayclose_w00000008"."balances"	2027-01-04 13:54:08.495172+00	2027-01-04 13:54:08.531149+00	f
103	8	snapshot.shop.people_history	success	INSERT 0 0	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:08.159527+00	2027-01-04 13:54:08.544861+00	f
104	8	model.shop.with_policy	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000008"."balances"	2027-01-04 13:54:08.505443+00	2027-01-04 13:54:08.554113+00	f
105	8	snapshot.shop.balance_history	success	INSERT 0 1	0	select * from "warehouse"."dayclose_w00000008"."balances"	2027-01-04 13:54:08.520008+00	2027-01-04 13:54:08.583621+00	f
106	10	model.shop.incremental_revoked	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000010__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:12.799718+00	2027-01-04 13:54:12.990058+00	f
107	10	model.shop.dated_with_policy	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000010__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:12.802805+00	2027-01-04 13:54:13.018154+00	f
108	10	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-13'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:13.003507+00	2027-01-04 13:54:13.04114+00	f
109	10	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:12.831421+00	2027-01-04 13:54:13.046583+00	f
110	10	model.shop.buyers	success	MERGE 3	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000010__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:12.773103+00	2027-01-04 13:54:13.069392+00	f
111	10	model.shop.tiers	success	SELECT 1	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:13.057025+00	2027-01-04 13:54:13.085145+00	f
112	10	model.shop.sales	success	INSERT 0 1	0	\nselect business_date, id, buyer, amount, amount * 2 as doubled from "warehouse"."dayclose_w00000010__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:13.019704+00	2027-01-04 13:54:13.092021+00	f
113	10	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000010"."private_nights"	2027-01-04 13:54:13.086986+00	2027-01-04 13:54:13.101519+00	f
114	10	model.shop.visits	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000010__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:13.047872+00	2027-01-04 13:54:13.119887+00	f
115	10	model.shop.pseudonyms	success	SELECT 3	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000010"."buyers"	2027-01-04 13:54:13.112796+00	2027-01-04 13:54:13.141417+00	f
116	10	model.shop.payments	success	INSERT 0 1	0	\n-- depends_on: "warehouse"."dayclose_w00000010"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000010__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:13.097112+00	2027-01-04 13:54:13.158317+00	f
117	10	model.shop.large_sales	success	SELECT 3	0	\nselect id, amount from "warehouse"."dayclose_w00000010"."sales" where amount >= 50	2027-01-04 13:54:13.143429+00	2027-01-04 13:54:13.165836+00	f
118	10	model.shop.balances	success	INSERT 0 1	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000010"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000010"."sales" sales\n where business_date = '2026-01-13'::date \ngroup by buyer	2027-01-04 13:54:13.135275+00	2027-01-04 13:54:13.207541+00	f
119	10	model.shop.masked	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000010"."balances"	2027-01-04 13:54:13.209985+00	2027-01-04 13:54:13.319246+00	f
120	10	model.shop.masked_under_a_view	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000010"."balances"	2027-01-04 13:54:13.219994+00	2027-01-04 13:54:13.326596+00	f
121	10	model.shop.one_column	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000010"."balances"	2027-01-04 13:54:13.229593+00	2027-01-04 13:54:13.33653+00	f
122	10	model.shop.summary	success	SELECT 1	0	select '2026-01-13'::date as as_of, max(balance) as total from "warehouse"."dayclose_w00000010"."balances"	2027-01-04 13:54:13.329473+00	2027-01-04 13:54:13.344453+00	f
123	10	model.shop.revoked	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000010"."balances"	2027-01-04 13:54:13.322902+00	2027-01-04 13:54:13.367634+00	f
124	10	model.shop.with_policy	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000010"."balances"	2027-01-04 13:54:13.341527+00	2027-01-04 13:54:13.385057+00	f
125	10	snapshot.shop.people_history	success	INSERT 0 1	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:13.072992+00	2027-01-04 13:54:13.390764+00	f
126	10	snapshot.shop.balance_history	success	INSERT 0 1	0	select * from "warehouse"."dayclose_w00000010"."balances"	2027-01-04 13:54:13.346272+00	2027-01-04 13:54:13.403753+00	f
127	12	model.shop.incremental_revoked	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000012__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:15.93667+00	2027-01-04 13:54:16.112873+00	f
128	12	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:15.934178+00	2027-01-04 13:54:16.128992+00	f
129	12	model.shop.dated_with_policy	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000012__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:15.917914+00	2027-01-04 13:54:16.137679+00	f
130	12	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-14'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:16.124153+00	2027-01-04 13:54:16.223595+00	f
131	12	model.shop.sales	success	INSERT 0 2	0	\nselect business_date, id, buyer, amount, amount * 2 as doubled from "warehouse"."dayclose_w00000012__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:16.131297+00	2027-01-04 13:54:16.230903+00	f
132	12	model.shop.buyers	success	MERGE 4	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000012__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:15.929725+00	2027-01-04 13:54:16.26533+00	f
133	12	model.shop.tiers	success	SELECT 1	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:16.200736+00	2027-01-04 13:54:16.288871+00	f
134	12	model.shop.visits	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000012__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:16.226414+00	2027-01-04 13:54:16.30918+00	f
135	12	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000012"."private_nights"	2027-01-04 13:54:16.279616+00	2027-01-04 13:54:16.324086+00	f
136	12	model.shop.balances	success	INSERT 0 2	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000012"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000012"."sales" sales\n where business_date = '2026-01-14'::date \ngroup by buyer	2027-01-04 13:54:16.298776+00	2027-01-04 13:54:16.353895+00	f
137	12	model.shop.large_sales	success	SELECT 5	0	\nselect id, amount from "warehouse"."dayclose_w00000012"."sales" where amount >= 50	2027-01-04 13:54:16.318187+00	2027-01-04 13:54:16.359431+00	f
138	12	model.shop.pseudonyms	success	SELECT 4	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000012"."buyers"	2027-01-04 13:54:16.356177+00	2027-01-04 13:54:16.372224+00	f
174	16	model.shop.tiers	success	SELECT 1	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:20.210206+00	2027-01-04 13:54:20.23178+00	f
139	12	model.shop.masked_under_a_view	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000012"."balances"	2027-01-04 13:54:16.378557+00	2027-01-04 13:54:16.396018+00	f
140	12	model.shop.payments	success	INSERT 0 2	0	\n-- depends_on: "warehouse"."dayclose_w00000012"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000012__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:16.333487+00	2027-01-04 13:54:16.478416+00	f
141	12	model.shop.masked	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000012"."balances"	2027-01-04 13:54:16.382989+00	2027-01-04 13:54:16.488888+00	f
142	12	model.shop.one_column	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000012"."balances"	2027-01-04 13:54:16.398143+00	2027-01-04 13:54:16.515706+00	f
143	12	model.shop.summary	success	SELECT 1	0	select '2026-01-14'::date as as_of, max(balance) as total from "warehouse"."dayclose_w00000012"."balances"	2027-01-04 13:54:16.495811+00	2027-01-04 13:54:16.531538+00	f
144	12	model.shop.revoked	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000012"."balances"	2027-01-04 13:54:16.482632+00	2027-01-04 13:54:16.533737+00	f
145	12	model.shop.with_policy	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000012"."balances"	2027-01-04 13:54:16.517605+00	2027-01-04 13:54:16.542566+00	f
146	12	snapshot.shop.people_history	success	INSERT 0 0	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:16.239882+00	2027-01-04 13:54:16.548329+00	f
147	12	snapshot.shop.balance_history	success	INSERT 0 2	0	select * from "warehouse"."dayclose_w00000012"."balances"	2027-01-04 13:54:16.534959+00	2027-01-04 13:54:16.565401+00	f
148	14	model.shop.incremental_revoked	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000014__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:19.104392+00	2027-01-04 13:54:19.327705+00	f
149	14	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:19.120682+00	2027-01-04 13:54:19.332706+00	f
150	14	model.shop.dated_with_policy	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000014__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:19.101032+00	2027-01-04 13:54:19.338096+00	f
151	14	model.shop.tiers	success	SELECT 1	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:19.339725+00	2027-01-04 13:54:19.360875+00	f
152	14	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-13'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:19.350058+00	2027-01-04 13:54:19.388779+00	f
153	14	model.shop.sales	success	INSERT 0 1	0	\nselect business_date, id, buyer, amount, amount * 2 as doubled from "warehouse"."dayclose_w00000014__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:19.334389+00	2027-01-04 13:54:19.417677+00	f
154	14	model.shop.visits	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000014__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:19.367614+00	2027-01-04 13:54:19.448416+00	f
155	14	model.shop.buyers	success	MERGE 3	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000014__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:19.090575+00	2027-01-04 13:54:19.461606+00	f
156	14	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000014"."private_nights"	2027-01-04 13:54:19.435743+00	2027-01-04 13:54:19.469102+00	f
157	14	model.shop.large_sales	success	SELECT 3	0	\nselect id, amount from "warehouse"."dayclose_w00000014"."sales" where amount >= 50	2027-01-04 13:54:19.465505+00	2027-01-04 13:54:19.510479+00	f
158	14	model.shop.payments	success	INSERT 0 1	0	\n-- depends_on: "warehouse"."dayclose_w00000014"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000014__raw_shop"."orders"\n where business_date = '2026-01-13'::date 	2027-01-04 13:54:19.471027+00	2027-01-04 13:54:19.534181+00	f
159	14	model.shop.balances	success	INSERT 0 1	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000014"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000014"."sales" sales\n where business_date = '2026-01-13'::date \ngroup by buyer	2027-01-04 13:54:19.457758+00	2027-01-04 13:54:19.538594+00	f
160	14	model.shop.pseudonyms	success	SELECT 3	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000014"."buyers"	2027-01-04 13:54:19.512101+00	2027-01-04 13:54:19.546926+00	f
161	14	model.shop.masked_under_a_view	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000014"."balances"	2027-01-04 13:54:19.544236+00	2027-01-04 13:54:19.561615+00	f
162	14	model.shop.masked	success	SELECT 3	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000014"."balances"	2027-01-04 13:54:19.54024+00	2027-01-04 13:54:19.568184+00	f
163	14	model.shop.one_column	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000014"."balances"	2027-01-04 13:54:19.548398+00	2027-01-04 13:54:19.574008+00	f
164	14	model.shop.revoked	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000014"."balances"	2027-01-04 13:54:19.565434+00	2027-01-04 13:54:19.642147+00	f
165	14	model.shop.with_policy	success	SELECT 3	0	\nselect * from "warehouse"."dayclose_w00000014"."balances"	2027-01-04 13:54:19.577304+00	2027-01-04 13:54:19.645448+00	f
166	14	model.shop.summary	success	SELECT 1	0	select '2026-01-13'::date as as_of, sum(balance) as total from "warehouse"."dayclose_w00000014"."balances"	2027-01-04 13:54:19.575218+00	2027-01-04 13:54:19.648506+00	f
167	14	snapshot.shop.people_history	success	INSERT 0 1	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:19.401157+00	2027-01-04 13:54:19.663758+00	f
168	14	snapshot.shop.balance_history	success	INSERT 0 1	0	select * from "warehouse"."dayclose_w00000014"."balances"	2027-01-04 13:54:19.646904+00	2027-01-04 13:54:19.680996+00	f
169	16	model.shop.buyers	success	MERGE 4	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000016__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:20.037345+00	2027-01-04 13:54:20.069373+00	f
170	16	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:20.049388+00	2027-01-04 13:54:20.122246+00	f
171	16	model.shop.incremental_revoked	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000016__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:20.044288+00	2027-01-04 13:54:20.195857+00	f
172	16	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-14'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:20.071282+00	2027-01-04 13:54:20.203007+00	f
173	16	model.shop.dated_with_policy	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000016__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:20.041007+00	2027-01-04 13:54:20.220852+00	f
175	16	model.shop.sales	success	INSERT 0 2	0	\nselect business_date, id, buyer, amount, amount * 2 as doubled from "warehouse"."dayclose_w00000016__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:20.186398+00	2027-01-04 13:54:20.23846+00	f
176	16	model.shop.visits	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000016__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:20.210487+00	2027-01-04 13:54:20.259992+00	f
177	16	model.shop.pseudonyms	success	SELECT 4	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000016"."buyers"	2027-01-04 13:54:20.245767+00	2027-01-04 13:54:20.27548+00	f
178	16	model.shop.payments	success	INSERT 0 2	0	\n-- depends_on: "warehouse"."dayclose_w00000016"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000016__raw_shop"."orders"\n where business_date = '2026-01-14'::date 	2027-01-04 13:54:20.233982+00	2027-01-04 13:54:20.292989+00	f
179	16	snapshot.shop.people_history	success	INSERT 0 0	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:20.228989+00	2027-01-04 13:54:20.298381+00	f
180	16	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000016"."private_nights"	2027-01-04 13:54:20.271171+00	2027-01-04 13:54:20.301397+00	f
181	16	model.shop.balances	success	INSERT 0 2	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000016"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000016"."sales" sales\n where business_date = '2026-01-14'::date \ngroup by buyer	2027-01-04 13:54:20.280041+00	2027-01-04 13:54:20.304501+00	f
182	16	model.shop.masked	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000016"."balances"	2027-01-04 13:54:20.30608+00	2027-01-04 13:54:20.317706+00	f
183	16	model.shop.large_sales	success	SELECT 5	0	\nselect id, amount from "warehouse"."dayclose_w00000016"."sales" where amount >= 50	2027-01-04 13:54:20.296599+00	2027-01-04 13:54:20.32645+00	f
184	16	model.shop.masked_under_a_view	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000016"."balances"	2027-01-04 13:54:20.31383+00	2027-01-04 13:54:20.336566+00	f
185	16	model.shop.revoked	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000016"."balances"	2027-01-04 13:54:20.328893+00	2027-01-04 13:54:20.346115+00	f
186	16	model.shop.one_column	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000016"."balances"	2027-01-04 13:54:20.316149+00	2027-01-04 13:54:20.352256+00	f
187	16	model.shop.summary	success	SELECT 1	0	select '2026-01-14'::date as as_of, sum(balance) as total from "warehouse"."dayclose_w00000016"."balances"	2027-01-04 13:54:20.332735+00	2027-01-04 13:54:20.354803+00	f
188	16	model.shop.with_policy	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000016"."balances"	2027-01-04 13:54:20.339496+00	2027-01-04 13:54:20.358944+00	f
189	16	snapshot.shop.balance_history	success	INSERT 0 2	0	select * from "warehouse"."dayclose_w00000016"."balances"	2027-01-04 13:54:20.348458+00	2027-01-04 13:54:20.383869+00	f
190	18	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:24.509426+00	2027-01-04 13:54:24.703852+00	f
191	18	model.shop.incremental_revoked	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000018__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:24.496984+00	2027-01-04 13:54:24.716217+00	f
192	18	model.shop.dated_with_policy	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000018__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:24.492093+00	2027-01-04 13:54:24.732979+00	f
193	18	model.shop.buyers	success	MERGE 4	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000018__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:24.470563+00	2027-01-04 13:54:24.736545+00	f
194	18	model.shop.tiers	success	SELECT 1	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:24.744025+00	2027-01-04 13:54:24.763441+00	f
195	18	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-15'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:24.719231+00	2027-01-04 13:54:24.771809+00	f
196	18	model.shop.sales	success	INSERT 0 1	0	\nselect business_date, id, buyer, amount, amount * 2 as doubled from "warehouse"."dayclose_w00000018__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:24.727376+00	2027-01-04 13:54:24.790127+00	f
197	18	model.shop.visits	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000018__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:24.738172+00	2027-01-04 13:54:24.812763+00	f
198	18	model.shop.pseudonyms	success	SELECT 4	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000018"."buyers"	2027-01-04 13:54:24.809703+00	2027-01-04 13:54:24.835226+00	f
199	18	model.shop.payments	success	INSERT 0 1	0	\n-- depends_on: "warehouse"."dayclose_w00000018"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000018__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:24.800564+00	2027-01-04 13:54:24.840799+00	f
200	18	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000018"."private_nights"	2027-01-04 13:54:24.82617+00	2027-01-04 13:54:24.84512+00	f
201	18	model.shop.large_sales	success	SELECT 6	0	\nselect id, amount from "warehouse"."dayclose_w00000018"."sales" where amount >= 50	2027-01-04 13:54:24.842683+00	2027-01-04 13:54:24.889313+00	f
202	18	model.shop.balances	success	INSERT 0 1	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000018"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000018"."sales" sales\n where business_date = '2026-01-15'::date \ngroup by buyer	2027-01-04 13:54:24.837471+00	2027-01-04 13:54:24.891797+00	f
203	18	model.shop.masked	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000018"."balances"	2027-01-04 13:54:24.899946+00	2027-01-04 13:54:24.916332+00	f
204	18	model.shop.masked_under_a_view	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000018"."balances"	2027-01-04 13:54:24.907452+00	2027-01-04 13:54:24.967337+00	f
205	18	model.shop.revoked	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000018"."balances"	2027-01-04 13:54:24.920929+00	2027-01-04 13:54:24.983613+00	f
206	18	model.shop.one_column	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000018"."balances"	2027-01-04 13:54:24.911568+00	2027-01-04 13:54:24.985464+00	f
207	18	model.shop.summary	success	SELECT 1	0	select '2026-01-15'::date as as_of, sum(balance) as total from "warehouse"."dayclose_w00000018"."balances"	2027-01-04 13:54:24.971876+00	2027-01-04 13:54:24.990175+00	f
208	18	model.shop.with_policy	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000018"."balances"	2027-01-04 13:54:24.99165+00	2027-01-04 13:54:25.03481+00	f
209	18	snapshot.shop.people_history	success	INSERT 0 0	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:24.767228+00	2027-01-04 13:54:25.046998+00	f
210	18	snapshot.shop.balance_history	success	INSERT 0 1	0	select * from "warehouse"."dayclose_w00000018"."balances"	2027-01-04 13:54:24.988216+00	2027-01-04 13:54:25.060646+00	f
211	20	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:27.610657+00	2027-01-04 13:54:27.713612+00	f
212	20	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-15'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:27.725158+00	2027-01-04 13:54:27.784801+00	f
213	20	model.shop.incremental_revoked	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000020__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:27.582228+00	2027-01-04 13:54:27.803038+00	f
214	20	model.shop.dated_with_policy	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000020__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:27.56347+00	2027-01-04 13:54:27.826209+00	f
215	20	model.shop.sales	success	INSERT 0 2	0	\nselect business_date, id, buyer, amount, amount * 2 as doubled from "warehouse"."dayclose_w00000020__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:27.787033+00	2027-01-04 13:54:27.841088+00	f
216	20	model.shop.buyers	success	MERGE 5	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000020__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:27.558481+00	2027-01-04 13:54:27.845621+00	f
217	20	model.shop.tiers	success	SELECT 1	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:27.809755+00	2027-01-04 13:54:27.859325+00	f
218	20	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000020"."private_nights"	2027-01-04 13:54:27.847254+00	2027-01-04 13:54:27.877725+00	f
219	20	model.shop.visits	success	INSERT 0 2	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000020__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:27.828576+00	2027-01-04 13:54:27.928481+00	f
220	20	model.shop.large_sales	success	SELECT 5	0	\nselect id, amount from "warehouse"."dayclose_w00000020"."sales" where amount >= 50	2027-01-04 13:54:27.904259+00	2027-01-04 13:54:27.954124+00	f
221	20	model.shop.balances	success	INSERT 0 2	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000020"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000020"."sales" sales\n where business_date = '2026-01-15'::date \ngroup by buyer	2027-01-04 13:54:27.868137+00	2027-01-04 13:54:27.965929+00	f
222	20	model.shop.payments	success	INSERT 0 2	0	\n-- depends_on: "warehouse"."dayclose_w00000020"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000020__raw_shop"."orders"\n where business_date = '2026-01-15'::date 	2027-01-04 13:54:27.940214+00	2027-01-04 13:54:28.019332+00	f
223	20	model.shop.pseudonyms	success	SELECT 5	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000020"."buyers"	2027-01-04 13:54:27.962579+00	2027-01-04 13:54:28.036065+00	f
224	20	model.shop.masked	success	SELECT 5	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000020"."balances"	2027-01-04 13:54:27.982909+00	2027-01-04 13:54:28.099335+00	f
225	20	model.shop.one_column	success	SELECT 5	0	\nselect * from "warehouse"."dayclose_w00000020"."balances"	2027-01-04 13:54:28.041368+00	2027-01-04 13:54:28.109558+00	f
226	20	model.shop.masked_under_a_view	success	SELECT 5	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000020"."balances"	2027-01-04 13:54:28.036015+00	2027-01-04 13:54:28.117495+00	f
227	20	model.shop.revoked	success	SELECT 5	0	\nselect * from "warehouse"."dayclose_w00000020"."balances"	2027-01-04 13:54:28.103589+00	2027-01-04 13:54:28.140106+00	f
228	20	model.shop.summary	success	SELECT 1	0	select '2026-01-15'::date as as_of, sum(balance) as total from "warehouse"."dayclose_w00000020"."balances"	2027-01-04 13:54:28.113158+00	2027-01-04 13:54:28.164525+00	f
229	20	model.shop.with_policy	success	SELECT 5	0	\nselect * from "warehouse"."dayclose_w00000020"."balances"	2027-01-04 13:54:28.12291+00	2027-01-04 13:54:28.183048+00	f
230	20	snapshot.shop.people_history	success	INSERT 0 0	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:27.851869+00	2027-01-04 13:54:28.198428+00	f
231	20	snapshot.shop.balance_history	success	INSERT 0 2	0	select * from "warehouse"."dayclose_w00000020"."balances"	2027-01-04 13:54:28.15268+00	2027-01-04 13:54:28.214121+00	f
232	22	model.shop.masked_outside	success	SELECT 2	0	\nselect name, case when current_user <> 'shop_intern' then email end as email from "warehouse"."crm"."people"	2027-01-04 13:54:31.242774+00	2027-01-04 13:54:31.446547+00	f
233	22	model.shop.incremental_revoked	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000022__raw_shop"."orders"\n where business_date = '2026-01-16'::date 	2027-01-04 13:54:31.2361+00	2027-01-04 13:54:31.462006+00	f
234	22	model.shop.dated_with_policy	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000022__raw_shop"."orders"\n where business_date = '2026-01-16'::date 	2027-01-04 13:54:31.207432+00	2027-01-04 13:54:31.493697+00	f
235	22	model.shop.private_nights	success	INSERT 0 2	0	\nselect '2026-01-16'::date as night, 'twice' as note from generate_series(1, 2)	2027-01-04 13:54:31.458652+00	2027-01-04 13:54:31.515291+00	f
236	22	model.shop.sales	success	INSERT 0 1	0	\nselect business_date, id, buyer, amount, amount * 2 as doubled from "warehouse"."dayclose_w00000022__raw_shop"."orders"\n where business_date = '2026-01-16'::date 	2027-01-04 13:54:31.475107+00	2027-01-04 13:54:31.536385+00	f
237	22	model.shop.tiers	success	SELECT 1	0	select tier, count(*) as people from "warehouse"."crm"."people" group by tier	2027-01-04 13:54:31.499452+00	2027-01-04 13:54:31.578691+00	f
238	22	model.shop.visits	success	INSERT 0 1	0	\nselect business_date, buyer from "warehouse"."dayclose_w00000022__raw_shop"."orders"\n where business_date = '2026-01-16'::date 	2027-01-04 13:54:31.518322+00	2027-01-04 13:54:31.584023+00	f
239	22	model.shop.buyers	success	MERGE 4	0	\nselect buyer, max(amount) >= 500 as is_large from "warehouse"."dayclose_w00000022__raw_shop"."orders" where buyer <> 'nobody' group by buyer	2027-01-04 13:54:31.201932+00	2027-01-04 13:54:31.611133+00	f
240	22	model.shop.balances	success	INSERT 0 1	0	\nselect buyer, sum(amount)\n     + coalesce((select balance from "warehouse"."dayclose_w00000022"."balances" old where old.buyer = sales.buyer), 0)  as balance\nfrom "warehouse"."dayclose_w00000022"."sales" sales\n where business_date = '2026-01-16'::date \ngroup by buyer	2027-01-04 13:54:31.585497+00	2027-01-04 13:54:31.634835+00	f
241	22	model.shop.nights	success	SELECT 1	0	select count(*) as nights, max(night) as latest from "warehouse"."dayclose_w00000022"."private_nights"	2027-01-04 13:54:31.580301+00	2027-01-04 13:54:31.644626+00	f
242	22	model.shop.large_sales	success	SELECT 7	0	\nselect id, amount from "warehouse"."dayclose_w00000022"."sales" where amount >= 50	2027-01-04 13:54:31.612906+00	2027-01-04 13:54:31.665561+00	f
243	22	model.shop.pseudonyms	success	SELECT 4	0	select md5(buyer || 'made-up-salt') as pseudonym from "warehouse"."dayclose_w00000022"."buyers"	2027-01-04 13:54:31.651438+00	2027-01-04 13:54:31.697481+00	f
244	22	model.shop.payments	success	INSERT 0 1	0	\n-- depends_on: "warehouse"."dayclose_w00000022"."buyers"\nselect id, buyer, amount from "warehouse"."dayclose_w00000022__raw_shop"."orders"\n where business_date = '2026-01-16'::date 	2027-01-04 13:54:31.636845+00	2027-01-04 13:54:31.70225+00	f
245	22	model.shop.masked	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000022"."balances"	2027-01-04 13:54:31.668415+00	2027-01-04 13:54:31.720529+00	f
246	22	model.shop.one_column	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000022"."balances"	2027-01-04 13:54:31.703658+00	2027-01-04 13:54:31.770179+00	f
247	22	model.shop.masked_under_a_view	success	SELECT 4	0	\nselect buyer, case when current_user <> 'shop_intern' then balance end as balance from "warehouse"."dayclose_w00000022"."balances"	2027-01-04 13:54:31.705589+00	2027-01-04 13:54:31.779489+00	f
248	22	model.shop.summary	success	SELECT 1	0	select '2026-01-16'::date as as_of, sum(balance) as total from "warehouse"."dayclose_w00000022"."balances"	2027-01-04 13:54:31.777241+00	2027-01-04 13:54:31.796411+00	f
249	22	model.shop.revoked	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000022"."balances"	2027-01-04 13:54:31.722095+00	2027-01-04 13:54:31.804144+00	f
250	22	model.shop.with_policy	success	SELECT 4	0	\nselect * from "warehouse"."dayclose_w00000022"."balances"	2027-01-04 13:54:31.781696+00	2027-01-04 13:54:31.838241+00	f
251	22	snapshot.shop.people_history	success	INSERT 0 0	0	select * from "warehouse"."crm"."people"	2027-01-04 13:54:31.538256+00	2027-01-04 13:54:31.851411+00	f
252	22	snapshot.shop.balance_history	success	INSERT 0 1	0	select * from "warehouse"."dayclose_w00000022"."balances"	2027-01-04 13:54:31.800072+00	2027-01-04 13:54:31.861859+00	f
\.
COPY dayclose.plans (attempt, plan) FROM stdin;
1	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-06", "previous_business_date": "2026-01-05", "is_month_end": false}, "loads": {"orders": 1}, "ordered": true, "parent": 1, "past": 1, "basis": "9422a13559d58fa0", "from_scratch": ["model.shop.private_nights", "model.shop.dated_with_policy", "model.shop.incremental_revoked", "model.shop.sales", "model.shop.visits", "snapshot.shop.people_history", "model.shop.balances", "snapshot.shop.balance_history"], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
3	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-06", "previous_business_date": "2026-01-05", "is_month_end": false}, "loads": {"orders": 2}, "ordered": true, "parent": 1, "past": 1, "basis": "5bfc9199823e568a", "from_scratch": ["model.shop.private_nights", "model.shop.dated_with_policy", "model.shop.incremental_revoked", "model.shop.sales", "model.shop.visits", "snapshot.shop.people_history", "model.shop.balances", "snapshot.shop.balance_history"], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
5	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-07", "previous_business_date": "2026-01-06", "is_month_end": false}, "loads": {"orders": 3}, "ordered": true, "parent": 3, "past": 3, "basis": "35790b55c30962ff", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
7	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-12", "previous_business_date": "2026-01-11", "is_month_end": false}, "loads": {"orders": 4}, "ordered": true, "parent": 4, "past": 4, "basis": "6d5ac20f81494e84", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
8	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-12", "previous_business_date": "2026-01-11", "is_month_end": false}, "loads": {"orders": 5}, "ordered": true, "parent": 4, "past": 4, "basis": "e95be7e28d14cf9c", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
10	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "date_column": "business_date", "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-13", "previous_business_date": "2026-01-12", "is_month_end": false}, "loads": {"orders": 6}, "ordered": true, "parent": 5, "past": 5, "basis": "aabf211ba2e0f7db", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
12	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "date_column": "business_date", "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-14", "previous_business_date": "2026-01-13", "is_month_end": false}, "loads": {"orders": 7}, "ordered": true, "parent": 6, "past": 6, "basis": "629d107ee10b26ab", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
14	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "date_column": "business_date", "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-13", "previous_business_date": "2026-01-12", "is_month_end": false}, "loads": {"orders": 8}, "ordered": true, "parent": 5, "past": 5, "basis": "a44ce374c96387c3", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
16	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "date_column": "business_date", "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-14", "previous_business_date": "2026-01-13", "is_month_end": false}, "loads": {"orders": 9}, "ordered": true, "parent": 8, "past": 8, "basis": "e0888ba34c21bd4c", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
18	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "date_column": "business_date", "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-15", "previous_business_date": "2026-01-14", "is_month_end": false}, "loads": {"orders": 10}, "ordered": true, "parent": 9, "past": 9, "basis": "e36c06e7154bfd44", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
20	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "date_column": "business_date", "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-15", "previous_business_date": "2026-01-14", "is_month_end": false}, "loads": {"orders": 11}, "ordered": true, "parent": 9, "past": 9, "basis": "2929cbd73f0d242a", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
22	{"graph": [{"id": "source.shop.raw.orders", "name": "raw.orders", "kind": "source", "folder": "models", "schema": "raw_shop", "table": "orders", "published": false, "load": "orders", "ref_names": ["raw.orders"]}, {"id": "source.shop.crm.people", "name": "crm.people", "kind": "source", "folder": "models", "schema": "crm", "table": "people", "published": false, "ref_names": ["crm.people"]}, {"id": "model.shop.private_nights", "name": "private_nights", "kind": "model", "folder": "models", "materialized": "incremental", "schema": "shop", "table": "private_nights", "published": false, "ref_names": ["private_nights", "shop.private_nights"]}, {"id": "model.shop.buyers", "name": "buyers", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "buyers", "published": true, "ref_names": ["buyers", "shop.buyers"]}, {"id": "model.shop.dated_with_policy", "name": "dated_with_policy", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "dated_with_policy", "published": true, "date_column": "business_date", "ref_names": ["dated_with_policy", "shop.dated_with_policy"]}, {"id": "model.shop.incremental_revoked", "name": "incremental_revoked", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "incremental_revoked", "published": true, "ref_names": ["incremental_revoked", "shop.incremental_revoked"]}, {"id": "model.shop.sales", "name": "sales", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "sales", "published": true, "date_column": "business_date", "ref_names": ["sales", "shop.sales"]}, {"id": "model.shop.visits", "name": "visits", "kind": "model", "parents": ["source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "visits", "published": true, "date_column": "business_date", "ref_names": ["visits", "shop.visits"]}, {"id": "model.shop.masked_outside", "name": "masked_outside", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_outside", "published": true, "ref_names": ["masked_outside", "shop.masked_outside"]}, {"id": "model.shop.tiers", "name": "tiers", "kind": "model", "parents": ["source.shop.crm.people"], "folder": "models", "materialized": "table", "schema": "shop", "table": "tiers", "published": true, "ref_names": ["tiers", "shop.tiers"]}, {"id": "snapshot.shop.people_history", "name": "people_history", "kind": "snapshot", "parents": ["source.shop.crm.people"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "people_history", "published": true, "ref_names": ["people_history", "shop.people_history"]}, {"id": "model.shop.nights", "name": "nights", "kind": "model", "parents": ["model.shop.private_nights"], "folder": "models", "materialized": "table", "schema": "shop", "table": "nights", "published": true, "ref_names": ["nights", "shop.nights"]}, {"id": "model.shop.payments", "name": "payments", "kind": "model", "parents": ["model.shop.buyers", "source.shop.raw.orders"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "payments", "published": true, "ref_names": ["payments", "shop.payments"]}, {"id": "model.shop.pseudonyms", "name": "pseudonyms", "kind": "model", "parents": ["model.shop.buyers"], "folder": "models", "materialized": "table", "schema": "shop", "table": "pseudonyms", "published": true, "ref_names": ["pseudonyms", "shop.pseudonyms"]}, {"id": "model.shop.balances", "name": "balances", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "incremental", "schema": "shop", "table": "balances", "published": true, "ref_names": ["balances", "shop.balances"]}, {"id": "model.shop.large_sales", "name": "large_sales", "kind": "model", "parents": ["model.shop.sales"], "folder": "models", "materialized": "view", "schema": "shop", "table": "large_sales", "published": true, "ref_names": ["large_sales", "shop.large_sales"]}, {"id": "model.shop.masked", "name": "masked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked", "published": true, "ref_names": ["masked", "shop.masked"]}, {"id": "model.shop.masked_under_a_view", "name": "masked_under_a_view", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "view", "schema": "shop", "table": "masked_under_a_view", "published": true, "ref_names": ["masked_under_a_view", "shop.masked_under_a_view"]}, {"id": "model.shop.one_column", "name": "one_column", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "one_column", "published": true, "ref_names": ["one_column", "shop.one_column"]}, {"id": "model.shop.revoked", "name": "revoked", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "revoked", "published": true, "ref_names": ["revoked", "shop.revoked"]}, {"id": "model.shop.summary", "name": "summary", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "summary", "published": true, "ref_names": ["summary", "shop.summary"]}, {"id": "model.shop.with_policy", "name": "with_policy", "kind": "model", "parents": ["model.shop.balances"], "folder": "models", "materialized": "table", "schema": "shop", "table": "with_policy", "published": true, "ref_names": ["with_policy", "shop.with_policy"]}, {"id": "snapshot.shop.balance_history", "name": "balance_history", "kind": "snapshot", "parents": ["model.shop.balances"], "folder": "snapshots", "materialized": "snapshot", "schema": "shop", "table": "balance_history", "published": true, "ref_names": ["balance_history", "shop.balance_history"]}], "publish_schema": "shop", "vars": {"business_date": "2026-01-16", "previous_business_date": "2026-01-15", "is_month_end": false}, "loads": {"orders": 12}, "ordered": true, "parent": 10, "past": 12, "basis": "ca2afaa19f890354", "from_scratch": [], "refreshed": [], "options": {"rebuild": [], "select": null, "exclude": null, "vars": {}, "full_refresh": false, "warn_error": false, "fail_fast": false, "ignore_lookback": false}}
\.
COPY dayclose.prunings (publication, at) FROM stdin;
1	2027-01-04 13:54:08.706296+00
2	2027-01-04 13:54:08.706378+00
3	2027-01-04 13:54:08.70638+00
\.
COPY dayclose.publications (id, pipeline, business_date, run, gate, restores, ordered, parent, waived, at) FROM stdin;
1	shop	2026-01-05	1	\N	\N	f	\N	f	2027-01-04 13:53:48.605877+00
2	shop	2026-01-06	2	2	\N	t	1	f	2027-01-04 13:53:51.865225+00
3	shop	2026-01-06	3	4	\N	t	1	f	2027-01-04 13:53:55.996931+00
4	shop	2026-01-07	4	6	\N	t	3	f	2027-01-04 13:54:00.81762+00
5	shop	2026-01-12	6	9	\N	t	4	f	2027-01-04 13:54:08.653965+00
6	shop	2026-01-13	7	11	\N	t	5	f	2027-01-04 13:54:13.459018+00
7	shop	2026-01-14	8	13	\N	t	6	f	2027-01-04 13:54:16.621951+00
8	shop	2026-01-13	9	15	\N	t	5	f	2027-01-04 13:54:19.75198+00
9	shop	2026-01-14	10	17	\N	t	8	f	2027-01-04 13:54:20.458822+00
10	shop	2026-01-15	11	19	\N	t	9	f	2027-01-04 13:54:25.130459+00
11	shop	2026-01-15	12	21	\N	t	9	f	2027-01-04 13:54:28.279653+00
12	shop	2026-01-15	13	19	10	t	9	f	2027-01-04 13:54:28.847623+00
\.
COPY dayclose.relations (id, pipeline, schema_name, table_name) FROM stdin;
1	shop	raw_shop	orders
2	shop	shop	buyers
3	shop	shop	payments
4	shop	shop	private_nights
5	shop	shop	dated_with_policy
6	shop	shop	incremental_revoked
7	shop	shop	sales
8	shop	shop	visits
9	shop	shop	masked_outside
10	shop	shop	tiers
11	shop	shop	people_history
12	shop	shop	nights
13	shop	shop	pseudonyms
14	shop	shop	balances
15	shop	shop	large_sales
16	shop	shop	masked
17	shop	shop	masked_under_a_view
18	shop	shop	one_column
19	shop	shop	revoked
20	shop	shop	summary
21	shop	shop	with_policy
22	shop	shop	balance_history
\.
COPY dayclose.roles (duty, name) FROM stdin;
\.
COPY dayclose.runs (id, pipeline, business_date, key, kind, actor, approver, reason, commit, image, release, started_at) FROM stdin;
1	shop	2026-01-05	e3c2dd6908e14ce184bdb11fdeea6b7c	adopt	operator	\N	a correction	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:48.601857+00
2	shop	2026-01-06	5901e7da27054c0dbd4035bf902a6076-2026-01-06	close	scheduler	\N	\N	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:50.343492+00
3	shop	2026-01-06	01739910958d43ed84483a5c93d0be81-2026-01-06	close	scheduler	\N	\N	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:53.975284+00
4	shop	2026-01-07	49c8f2656a6a4b8fbd6ef227ed1c6d0c-2026-01-07	close	scheduler	\N	\N	\N	\N	dd01531d6e0b25a8	2027-01-04 13:53:59.196992+00
5	shop	2026-01-12	3bab63db0e42442faa771f4cac2b86ea-2026-01-12	close	scheduler	\N	\N	\N	\N	dd01531d6e0b25a8	2027-01-04 13:54:03.804042+00
6	shop	2026-01-12	ed850b076ade4878bfae343f2d9ec1d9-2026-01-12	close	scheduler	\N	\N	\N	\N	dd01531d6e0b25a8	2027-01-04 13:54:06.832713+00
7	shop	2026-01-13	01082529001347bd9794c82fe9dcba34-2026-01-13	close	scheduler	\N	\N	\N	\N	da70252b6301b280	2027-01-04 13:54:11.777911+00
8	shop	2026-01-14	88fe33227bbd46429611184b545a2f4b-2026-01-14	close	scheduler	\N	\N	\N	\N	da70252b6301b280	2027-01-04 13:54:14.786263+00
9	shop	2026-01-13	restate-d33118fa97-0	restate	operator	\N	a correction	\N	\N	e9792026509ce3ec	2027-01-04 13:54:18.098324+00
10	shop	2026-01-14	restate-d33118fa97-0	restate	operator	\N	a correction	\N	\N	e9792026509ce3ec	2027-01-04 13:54:19.802334+00
11	shop	2026-01-15	d995d10a929a4e63929b76ec1175d5f6-2026-01-15	close	scheduler	\N	\N	\N	\N	e9792026509ce3ec	2027-01-04 13:54:23.40635+00
12	shop	2026-01-15	d83ecbf5fc664f94a9ec760d979170cc-2026-01-15	close	scheduler	\N	\N	\N	\N	e9792026509ce3ec	2027-01-04 13:54:26.65871+00
13	shop	2026-01-15	cc5a575f8cb94168b228d0033091f445	rollback	operator	\N	a correction	\N	\N	e9792026509ce3ec	2027-01-04 13:54:28.775025+00
14	shop	2026-01-16	8a34c4b6304f4f8381fa0b12be164a87-2026-01-16	close	scheduler	\N	\N	\N	\N	e9792026509ce3ec	2027-01-04 13:54:30.238709+00
\.
COPY dayclose.verdicts (attempt, build, passed, waived, at) FROM stdin;
2	1	t	f	2027-01-04 13:53:51.847711+00
4	3	t	f	2027-01-04 13:53:55.984457+00
6	5	t	f	2027-01-04 13:54:00.799702+00
9	8	t	f	2027-01-04 13:54:08.63862+00
11	10	t	f	2027-01-04 13:54:13.446363+00
13	12	t	f	2027-01-04 13:54:16.609892+00
15	14	t	f	2027-01-04 13:54:19.73655+00
17	16	t	f	2027-01-04 13:54:20.446528+00
19	18	t	f	2027-01-04 13:54:25.112808+00
21	20	t	f	2027-01-04 13:54:28.26579+00
23	22	f	f	2027-01-04 13:54:31.90788+00
\.
COPY dayclose.versions (publication, relation, business_date, official, date_column, first_date, materialized, archive, shape, row_count) FROM stdin;
1	1	2026-01-05	t	business_date	\N	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]]}	2
1	2	2026-01-05	t	\N	2026-01-05	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"buyers_pkey": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	2
1	3	2026-01-05	t	\N	2026-01-05	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"payments_pkey": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	2
2	1	2026-01-06	t	business_date	2026-01-06	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	1
2	4	2026-01-06	f	\N	2026-01-06	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	2
2	2	2026-01-06	t	\N	2026-01-06	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	2
2	5	2026-01-06	t	business_date	\N	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	3
2	6	2026-01-06	t	\N	2026-01-06	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	3
2	7	2026-01-06	t	business_date	\N	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]]}	3
2	8	2026-01-06	t	\N	2026-01-06	incremental	undated_8_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	3
2	9	2026-01-06	t	\N	2026-01-06	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
2	10	2026-01-06	t	\N	2026-01-06	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	2
2	11	2026-01-06	t	\N	2026-01-06	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	2
2	12	2026-01-06	t	\N	2026-01-06	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
2	3	2026-01-06	t	\N	2026-01-06	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	3
2	13	2026-01-06	t	\N	2026-01-06	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	2
2	14	2026-01-06	t	\N	2026-01-06	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
2	15	2026-01-06	t	\N	2026-01-06	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	0
2	16	2026-01-06	t	\N	2026-01-06	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
2	17	2026-01-06	t	\N	2026-01-06	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
2	18	2026-01-06	t	\N	2026-01-06	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
2	19	2026-01-06	t	\N	2026-01-06	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
2	20	2026-01-06	t	\N	2026-01-06	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
2	21	2026-01-06	t	\N	2026-01-06	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
2	22	2026-01-06	t	\N	2026-01-06	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	2
3	1	2026-01-06	t	business_date	2026-01-06	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	1
3	4	2026-01-06	f	\N	2026-01-06	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	2
3	2	2026-01-06	t	\N	2026-01-06	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	2
3	5	2026-01-06	t	business_date	\N	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	3
3	6	2026-01-06	t	\N	2026-01-06	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	3
3	7	2026-01-06	t	business_date	\N	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]]}	3
3	8	2026-01-06	t	\N	2026-01-06	incremental	undated_8_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	3
3	9	2026-01-06	t	\N	2026-01-06	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
3	10	2026-01-06	t	\N	2026-01-06	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	2
3	11	2026-01-06	t	\N	2026-01-06	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	2
3	12	2026-01-06	t	\N	2026-01-06	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
3	3	2026-01-06	t	\N	2026-01-06	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	3
3	13	2026-01-06	t	\N	2026-01-06	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	2
3	14	2026-01-06	t	\N	2026-01-06	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
3	15	2026-01-06	t	\N	2026-01-06	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	0
3	16	2026-01-06	t	\N	2026-01-06	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
3	17	2026-01-06	t	\N	2026-01-06	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
3	18	2026-01-06	t	\N	2026-01-06	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
3	19	2026-01-06	t	\N	2026-01-06	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
3	20	2026-01-06	t	\N	2026-01-06	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
3	21	2026-01-06	t	\N	2026-01-06	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	2
3	22	2026-01-06	t	\N	2026-01-06	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	2
4	1	2026-01-07	t	business_date	2026-01-07	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	1
4	4	2026-01-07	f	\N	2026-01-07	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	4
4	2	2026-01-07	t	\N	2026-01-07	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	3
4	5	2026-01-07	t	business_date	2026-01-07	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
4	6	2026-01-07	t	\N	2026-01-07	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	4
4	7	2026-01-07	t	business_date	2026-01-07	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]]}	1
4	8	2026-01-07	t	\N	2026-01-07	incremental	undated_8_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	4
4	9	2026-01-07	t	\N	2026-01-07	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
4	10	2026-01-07	t	\N	2026-01-07	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	2
4	11	2026-01-07	t	\N	2026-01-07	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	3
4	12	2026-01-07	t	\N	2026-01-07	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
4	3	2026-01-07	t	\N	2026-01-07	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	4
4	13	2026-01-07	t	\N	2026-01-07	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	3
4	14	2026-01-07	t	\N	2026-01-07	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
4	15	2026-01-07	t	\N	2026-01-07	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	0
4	16	2026-01-07	t	\N	2026-01-07	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
4	17	2026-01-07	t	\N	2026-01-07	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
4	18	2026-01-07	t	\N	2026-01-07	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
4	19	2026-01-07	t	\N	2026-01-07	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
4	20	2026-01-07	t	\N	2026-01-07	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
4	21	2026-01-07	t	\N	2026-01-07	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
4	22	2026-01-07	t	\N	2026-01-07	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	3
5	1	2026-01-12	t	business_date	2026-01-12	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	2
5	4	2026-01-12	f	\N	2026-01-12	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	6
5	2	2026-01-12	t	\N	2026-01-12	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	3
5	5	2026-01-12	t	business_date	2026-01-12	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	2
5	6	2026-01-12	t	\N	2026-01-12	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	6
5	7	2026-01-12	t	business_date	2026-01-12	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]]}	2
5	8	2026-01-12	t	\N	2026-01-12	incremental	undated_8_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	6
5	9	2026-01-12	t	\N	2026-01-12	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
5	10	2026-01-12	t	\N	2026-01-12	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	2
5	11	2026-01-12	t	\N	2026-01-12	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	3
5	12	2026-01-12	t	\N	2026-01-12	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
5	3	2026-01-12	t	\N	2026-01-12	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	6
5	13	2026-01-12	t	\N	2026-01-12	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	3
5	14	2026-01-12	t	\N	2026-01-12	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
5	15	2026-01-12	t	\N	2026-01-12	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	2
5	16	2026-01-12	t	\N	2026-01-12	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
5	17	2026-01-12	t	\N	2026-01-12	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
5	18	2026-01-12	t	\N	2026-01-12	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
5	19	2026-01-12	t	\N	2026-01-12	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
5	20	2026-01-12	t	\N	2026-01-12	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
5	21	2026-01-12	t	\N	2026-01-12	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
5	22	2026-01-12	t	\N	2026-01-12	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
6	1	2026-01-13	t	business_date	2026-01-13	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	1
6	4	2026-01-13	f	\N	2026-01-13	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	8
6	2	2026-01-13	t	\N	2026-01-13	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	3
6	5	2026-01-13	t	business_date	2026-01-13	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
6	6	2026-01-13	t	\N	2026-01-13	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	7
6	7	2026-01-13	t	business_date	2026-01-13	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["doubled", "bigint"]]}	1
6	8	2026-01-13	t	business_date	2026-01-13	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
6	9	2026-01-13	t	\N	2026-01-13	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
6	10	2026-01-13	t	\N	2026-01-13	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	1
6	11	2026-01-13	t	\N	2026-01-13	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
6	12	2026-01-13	t	\N	2026-01-13	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
6	3	2026-01-13	t	\N	2026-01-13	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	7
6	13	2026-01-13	t	\N	2026-01-13	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	3
6	14	2026-01-13	t	\N	2026-01-13	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
6	15	2026-01-13	t	\N	2026-01-13	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	3
6	16	2026-01-13	t	\N	2026-01-13	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
6	17	2026-01-13	t	\N	2026-01-13	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
6	18	2026-01-13	t	\N	2026-01-13	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
6	19	2026-01-13	t	\N	2026-01-13	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
6	20	2026-01-13	t	\N	2026-01-13	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
6	21	2026-01-13	t	\N	2026-01-13	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
6	22	2026-01-13	t	\N	2026-01-13	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	5
7	1	2026-01-14	t	business_date	2026-01-14	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	2
7	4	2026-01-14	f	\N	2026-01-14	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	10
7	2	2026-01-14	t	\N	2026-01-14	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	4
7	5	2026-01-14	t	business_date	2026-01-14	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	2
7	6	2026-01-14	t	\N	2026-01-14	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	9
7	7	2026-01-14	t	business_date	2026-01-14	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["doubled", "bigint"]]}	2
7	8	2026-01-14	t	business_date	2026-01-14	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	2
7	9	2026-01-14	t	\N	2026-01-14	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
7	10	2026-01-14	t	\N	2026-01-14	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	1
7	11	2026-01-14	t	\N	2026-01-14	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
7	12	2026-01-14	t	\N	2026-01-14	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
7	3	2026-01-14	t	\N	2026-01-14	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	9
7	13	2026-01-14	t	\N	2026-01-14	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	4
7	14	2026-01-14	t	\N	2026-01-14	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
7	15	2026-01-14	t	\N	2026-01-14	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	5
7	16	2026-01-14	t	\N	2026-01-14	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
7	17	2026-01-14	t	\N	2026-01-14	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
7	18	2026-01-14	t	\N	2026-01-14	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
7	19	2026-01-14	t	\N	2026-01-14	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
7	20	2026-01-14	t	\N	2026-01-14	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
7	21	2026-01-14	t	\N	2026-01-14	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
7	22	2026-01-14	t	\N	2026-01-14	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	7
8	4	2026-01-13	f	\N	2026-01-13	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	8
8	2	2026-01-13	t	\N	2026-01-13	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	3
8	5	2026-01-13	t	business_date	2026-01-13	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
8	6	2026-01-13	t	\N	2026-01-13	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	7
8	7	2026-01-13	t	business_date	2026-01-13	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["doubled", "bigint"]]}	1
8	8	2026-01-13	t	business_date	2026-01-13	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
8	9	2026-01-13	t	\N	2026-01-13	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
8	10	2026-01-13	t	\N	2026-01-13	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	1
8	11	2026-01-13	t	\N	2026-01-13	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
8	12	2026-01-13	t	\N	2026-01-13	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
8	3	2026-01-13	t	\N	2026-01-13	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	7
8	13	2026-01-13	t	\N	2026-01-13	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	3
8	14	2026-01-13	t	\N	2026-01-13	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
8	15	2026-01-13	t	\N	2026-01-13	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	3
8	16	2026-01-13	t	\N	2026-01-13	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
8	17	2026-01-13	t	\N	2026-01-13	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
8	18	2026-01-13	t	\N	2026-01-13	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
8	19	2026-01-13	t	\N	2026-01-13	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
8	20	2026-01-13	t	\N	2026-01-13	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
8	21	2026-01-13	t	\N	2026-01-13	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	3
8	22	2026-01-13	t	\N	2026-01-13	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	5
9	4	2026-01-14	f	\N	2026-01-14	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	10
9	2	2026-01-14	t	\N	2026-01-14	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	4
9	5	2026-01-14	t	business_date	2026-01-14	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	2
9	6	2026-01-14	t	\N	2026-01-14	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	9
9	7	2026-01-14	t	business_date	2026-01-14	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["doubled", "bigint"]]}	2
9	8	2026-01-14	t	business_date	2026-01-14	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	2
9	9	2026-01-14	t	\N	2026-01-14	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
9	10	2026-01-14	t	\N	2026-01-14	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	1
9	11	2026-01-14	t	\N	2026-01-14	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
9	12	2026-01-14	t	\N	2026-01-14	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
12	18	2026-01-15	t	\N	2026-01-15	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
9	3	2026-01-14	t	\N	2026-01-14	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	9
9	13	2026-01-14	t	\N	2026-01-14	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	4
9	14	2026-01-14	t	\N	2026-01-14	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
9	15	2026-01-14	t	\N	2026-01-14	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	5
9	16	2026-01-14	t	\N	2026-01-14	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
9	17	2026-01-14	t	\N	2026-01-14	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
9	18	2026-01-14	t	\N	2026-01-14	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
9	19	2026-01-14	t	\N	2026-01-14	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
9	20	2026-01-14	t	\N	2026-01-14	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
9	21	2026-01-14	t	\N	2026-01-14	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
9	22	2026-01-14	t	\N	2026-01-14	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	7
10	1	2026-01-15	t	business_date	2026-01-15	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	1
10	4	2026-01-15	f	\N	2026-01-15	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	12
10	2	2026-01-15	t	\N	2026-01-15	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	4
10	5	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
10	6	2026-01-15	t	\N	2026-01-15	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	10
10	7	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["doubled", "bigint"]]}	1
10	8	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
10	9	2026-01-15	t	\N	2026-01-15	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
10	10	2026-01-15	t	\N	2026-01-15	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	1
10	11	2026-01-15	t	\N	2026-01-15	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
10	12	2026-01-15	t	\N	2026-01-15	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
10	3	2026-01-15	t	\N	2026-01-15	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	10
10	13	2026-01-15	t	\N	2026-01-15	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	4
10	14	2026-01-15	t	\N	2026-01-15	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
10	15	2026-01-15	t	\N	2026-01-15	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	6
10	16	2026-01-15	t	\N	2026-01-15	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
10	17	2026-01-15	t	\N	2026-01-15	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
10	18	2026-01-15	t	\N	2026-01-15	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
10	19	2026-01-15	t	\N	2026-01-15	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
10	20	2026-01-15	t	\N	2026-01-15	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
10	21	2026-01-15	t	\N	2026-01-15	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
10	22	2026-01-15	t	\N	2026-01-15	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	8
11	1	2026-01-15	t	business_date	2026-01-15	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	2
11	4	2026-01-15	f	\N	2026-01-15	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	12
11	2	2026-01-15	t	\N	2026-01-15	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	5
11	5	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	2
11	6	2026-01-15	t	\N	2026-01-15	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	11
11	7	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["doubled", "bigint"]]}	2
11	8	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	2
11	9	2026-01-15	t	\N	2026-01-15	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
11	10	2026-01-15	t	\N	2026-01-15	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	1
11	11	2026-01-15	t	\N	2026-01-15	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
11	12	2026-01-15	t	\N	2026-01-15	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
11	3	2026-01-15	t	\N	2026-01-15	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	11
11	13	2026-01-15	t	\N	2026-01-15	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	5
11	14	2026-01-15	t	\N	2026-01-15	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	5
11	15	2026-01-15	t	\N	2026-01-15	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	5
11	16	2026-01-15	t	\N	2026-01-15	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	5
11	17	2026-01-15	t	\N	2026-01-15	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	5
11	18	2026-01-15	t	\N	2026-01-15	table	undated_18_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	5
11	19	2026-01-15	t	\N	2026-01-15	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	5
11	20	2026-01-15	t	\N	2026-01-15	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
11	21	2026-01-15	t	\N	2026-01-15	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	5
11	22	2026-01-15	t	\N	2026-01-15	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	9
12	1	2026-01-15	t	business_date	2026-01-15	\N	\N	{"kind": "table", "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["business_date", "date"]], "not_null": ["business_date"]}	1
12	22	2026-01-15	t	\N	2026-01-15	snapshot	undated_22_44faad56c0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	8
12	14	2026-01-15	t	\N	2026-01-15	incremental	undated_14_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
12	2	2026-01-15	t	\N	2026-01-15	incremental	undated_2_6dde1b4cf5	{"kind": "table", "columns": [["buyer", "text"], ["is_large", "boolean"]], "indexes": {"dayclose_7d9a24f0a3": "UNIQUE USING btree (buyer)"}, "not_null": ["buyer"]}	4
12	5	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
12	6	2026-01-15	t	\N	2026-01-15	incremental	undated_6_cc0f17ba8f	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	10
12	15	2026-01-15	t	\N	2026-01-15	view	undated_15_8970963a38	{"kind": "table", "columns": [["id", "bigint"], ["amount", "bigint"]]}	6
12	16	2026-01-15	t	\N	2026-01-15	view	undated_16_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
12	9	2026-01-15	t	\N	2026-01-15	view	undated_9_3ee44340eb	{"kind": "table", "columns": [["name", "text"], ["email", "text"]]}	2
12	17	2026-01-15	t	\N	2026-01-15	view	undated_17_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
12	12	2026-01-15	t	\N	2026-01-15	table	undated_12_51323d9a0c	{"kind": "table", "columns": [["nights", "bigint"], ["latest", "date"]]}	1
12	3	2026-01-15	t	\N	2026-01-15	incremental	undated_3_3c4681faaf	{"kind": "table", "checks": ["CHECK ((amount > 0))"], "columns": [["id", "bigint"], ["buyer", "text"], ["amount", "bigint"]], "indexes": {"dayclose_64e2157ac2": "UNIQUE USING btree (id)"}, "not_null": ["id"]}	10
12	11	2026-01-15	t	\N	2026-01-15	snapshot	undated_11_a4de2c252c	{"kind": "table", "columns": [["name", "text"], ["tier", "text"], ["email", "text"], ["dbt_scd_id", "text"], ["dbt_updated_at", "timestamp without time zone"], ["dbt_valid_from", "timestamp without time zone"], ["dbt_valid_to", "timestamp without time zone"]]}	4
12	4	2026-01-15	f	\N	2026-01-15	incremental	undated_4_a8aa9065ff	{"kind": "table", "columns": [["night", "date"], ["note", "text"]]}	12
12	13	2026-01-15	t	\N	2026-01-15	table	undated_13_78bd5a695b	{"kind": "table", "columns": [["pseudonym", "text"]]}	4
12	19	2026-01-15	t	\N	2026-01-15	table	undated_19_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
12	7	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["id", "bigint"], ["buyer", "text"], ["amount", "bigint"], ["doubled", "bigint"]]}	1
12	20	2026-01-15	t	\N	2026-01-15	table	undated_20_f2d4c3c240	{"kind": "table", "columns": [["as_of", "date"], ["total", "numeric"]]}	1
12	10	2026-01-15	t	\N	2026-01-15	table	undated_10_dde3eb9965	{"kind": "table", "columns": [["tier", "text"], ["people", "bigint"]]}	1
12	8	2026-01-15	t	business_date	2026-01-15	incremental	\N	{"kind": "table", "columns": [["business_date", "date"], ["buyer", "text"]]}	1
12	21	2026-01-15	t	\N	2026-01-15	table	undated_21_ab59bda8a0	{"kind": "table", "columns": [["buyer", "text"], ["balance", "numeric"]]}	4
\.
COPY dayclose.waivers (id, run, basis, name, actor, approver, reason, at) FROM stdin;
\.
COPY dayclose_archive.dated_1_098735dd1d (dayclose_from, dayclose_until, id, buyer, amount, business_date) FROM stdin;
10	11	10	ann	100	2026-01-15
11	12	10	bob	1	2026-01-15
11	12	11	eve	2	2026-01-15
\.
COPY dayclose_archive.dated_5_cc0f17ba8f (dayclose_from, dayclose_until, business_date, buyer) FROM stdin;
6	8	2026-01-13	ann
7	9	2026-01-14	cy
7	9	2026-01-14	dee
10	11	2026-01-15	ann
11	12	2026-01-15	bob
11	12	2026-01-15	eve
\.
COPY dayclose_archive.dated_7_599b795ff6 (dayclose_from, dayclose_until, business_date, id, buyer, amount, doubled) FROM stdin;
6	8	2026-01-13	7	ann	70	140
7	9	2026-01-14	8	cy	80	160
7	9	2026-01-14	9	dee	90	180
10	11	2026-01-15	10	ann	100	200
11	12	2026-01-15	10	bob	1	2
11	12	2026-01-15	11	eve	2	4
\.
COPY dayclose_archive.dated_7_b1f8b0d524 (dayclose_from, dayclose_until, business_date, id, buyer, amount) FROM stdin;
\.
COPY dayclose_archive.dated_8_cc0f17ba8f (dayclose_from, dayclose_until, business_date, buyer) FROM stdin;
6	8	2026-01-13	ann
7	9	2026-01-14	cy
7	9	2026-01-14	dee
10	11	2026-01-15	ann
11	12	2026-01-15	bob
11	12	2026-01-15	eve
\.
COPY dayclose_archive.undated_10_dde3eb9965 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, tier, people) FROM stdin;
6	\N	-3063848952124982560	-701366568949773442	gold	2
2	6	-2327119440057248580	-5622112427594258948	gold	1
4	6	1933423384098839744	4138087592868840977	silver	1
\.
COPY dayclose_archive.undated_11_a4de2c252c (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, name, tier, email, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
3	\N	-3565205511310656736	-7345937973768687299	ann	gold	ann@example.com	721c1ed6d498cff168a00cd4ffec9817	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	\N
4	\N	-8516221361712168523	6968006345009743639	bob	iron	bob@example.com	f6f8f577f6cdf073064eb0c262ce8976	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	2027-01-04 13:54:00.609409
4	6	7398546173776153027	-206601531511065682	bob	silver	bob@example.com	9eb43e94ed1ba8d23da9b1b8b66701a2	2027-01-04 13:54:00.609409	2027-01-04 13:54:00.609409	\N
8	\N	-7114494274205413433	9153347772424174698	bob	silver	bob@example.com	9eb43e94ed1ba8d23da9b1b8b66701a2	2027-01-04 13:54:00.609409	2027-01-04 13:54:00.609409	2027-01-04 13:54:19.464411
8	\N	-5919284289175472543	3800496018445548236	bob	gold	bob@example.com	eb3f827a8d306ce0dcde57210f89b873	2027-01-04 13:54:19.464411	2027-01-04 13:54:19.464411	\N
6	8	2970777691948517424	-2976647239603986457	bob	gold	bob@example.com	0c720afeda7c29c32809f7ab4efbeb53	2027-01-04 13:54:13.166538	2027-01-04 13:54:13.166538	\N
6	8	4144037150226169179	4906204857928681810	bob	silver	bob@example.com	9eb43e94ed1ba8d23da9b1b8b66701a2	2027-01-04 13:54:00.609409	2027-01-04 13:54:00.609409	2027-01-04 13:54:13.166538
\.
COPY dayclose_archive.undated_12_51323d9a0c (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, nights, latest) FROM stdin;
4	5	2484550598223942427	8035518217961970957	4	2026-01-07
5	6	5353549639607613972	-2511065360659829826	6	2026-01-12
6	7	-7895755747828883202	4738325786205705275	8	2026-01-13
7	8	-5936158770962772857	-408973060254422507	10	2026-01-14
8	9	-7895755747828883202	4738325786205705275	8	2026-01-13
10	\N	-6839598357490151722	-1180777867939444055	12	2026-01-15
9	10	-5936158770962772857	-408973060254422507	10	2026-01-14
\.
COPY dayclose_archive.undated_13_78bd5a695b (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, pseudonym) FROM stdin;
2	\N	-684514898625343956	-8048052966176334314	37f92a7dcb5c8228edb84cb7e90464ad
2	\N	6491670983468750074	-2868039037164710418	a4fdd4a0d7dc22fee0f762fb39800a14
4	\N	-1749879072084353285	2567037855787918595	588aec48a1fe8f64c64813bc75957e86
7	8	-8463391874278668166	6776419025041768679	cd6b3aa959477454bd1da591d586cac6
9	\N	-8463391874278668166	6776419025041768679	cd6b3aa959477454bd1da591d586cac6
11	12	-3694500834892773727	-6893149351600971944	a55f6814dc2c234f0de0de672d4ad31c
\.
COPY dayclose_archive.undated_14_ab59bda8a0 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, balance) FROM stdin;
2	5	3443701095090231854	4791723750230840974	bob	20
3	6	198872242224274850	-663811716083563315	ann	40
4	7	8837802549306346876	-6327715207148149007	cy	40
7	8	-5643408411669672594	4328870488415027060	cy	120
7	8	984293244940949809	-343198740866618503	dee	90
9	\N	-5643408411669672594	4328870488415027060	cy	120
9	\N	984293244940949809	-343198740866618503	dee	90
8	9	8837802549306346876	-6327715207148149007	cy	40
6	10	4255343474040065274	-8942940946647454725	ann	110
10	11	-2381103857072372097	-8625089790150923686	ann	210
5	11	-594991168568712120	-3035753006223735200	bob	130
12	\N	-2381103857072372097	-8625089790150923686	ann	210
12	\N	-594991168568712120	-3035753006223735200	bob	130
11	12	1209749902648945372	-6339678382832898106	eve	2
11	12	4255343474040065274	-8942940946647454725	ann	110
11	12	7991207754276330020	4974987216403404231	bob	131
\.
COPY dayclose_archive.undated_15_8970963a38 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, id, amount) FROM stdin;
5	\N	8138383339688200500	-8649348729453756474	5	50
5	\N	8373528408811007403	-6640752921220294900	6	60
6	\N	-5493710986132294014	-8674681494476351038	7	70
7	8	-7929855115521988692	-5168569301943197662	8	80
7	8	-1507167126353592023	-3512925463221699266	9	90
9	\N	-7929855115521988692	-5168569301943197662	8	80
9	\N	-1507167126353592023	-3512925463221699266	9	90
10	11	6522348067983272262	-6783213925241906983	10	100
12	\N	6522348067983272262	-6783213925241906983	10	100
\.
COPY dayclose_archive.undated_16_ab59bda8a0 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, balance) FROM stdin;
2	5	3443701095090231854	4791723750230840974	bob	20
3	6	198872242224274850	-663811716083563315	ann	40
4	7	8837802549306346876	-6327715207148149007	cy	40
7	8	-5643408411669672594	4328870488415027060	cy	120
7	8	984293244940949809	-343198740866618503	dee	90
9	\N	-5643408411669672594	4328870488415027060	cy	120
9	\N	984293244940949809	-343198740866618503	dee	90
8	9	8837802549306346876	-6327715207148149007	cy	40
6	10	4255343474040065274	-8942940946647454725	ann	110
10	11	-2381103857072372097	-8625089790150923686	ann	210
5	11	-594991168568712120	-3035753006223735200	bob	130
12	\N	-2381103857072372097	-8625089790150923686	ann	210
12	\N	-594991168568712120	-3035753006223735200	bob	130
11	12	1209749902648945372	-6339678382832898106	eve	2
11	12	4255343474040065274	-8942940946647454725	ann	110
11	12	7991207754276330020	4974987216403404231	bob	131
\.
COPY dayclose_archive.undated_17_ab59bda8a0 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, balance) FROM stdin;
2	5	3443701095090231854	4791723750230840974	bob	20
3	6	198872242224274850	-663811716083563315	ann	40
4	7	8837802549306346876	-6327715207148149007	cy	40
7	8	-5643408411669672594	4328870488415027060	cy	120
7	8	984293244940949809	-343198740866618503	dee	90
9	\N	-5643408411669672594	4328870488415027060	cy	120
9	\N	984293244940949809	-343198740866618503	dee	90
8	9	8837802549306346876	-6327715207148149007	cy	40
6	10	4255343474040065274	-8942940946647454725	ann	110
10	11	-2381103857072372097	-8625089790150923686	ann	210
5	11	-594991168568712120	-3035753006223735200	bob	130
12	\N	-2381103857072372097	-8625089790150923686	ann	210
12	\N	-594991168568712120	-3035753006223735200	bob	130
11	12	1209749902648945372	-6339678382832898106	eve	2
11	12	4255343474040065274	-8942940946647454725	ann	110
11	12	7991207754276330020	4974987216403404231	bob	131
\.
COPY dayclose_archive.undated_18_ab59bda8a0 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, balance) FROM stdin;
2	5	3443701095090231854	4791723750230840974	bob	20
3	6	198872242224274850	-663811716083563315	ann	40
4	7	8837802549306346876	-6327715207148149007	cy	40
7	8	-5643408411669672594	4328870488415027060	cy	120
7	8	984293244940949809	-343198740866618503	dee	90
9	\N	-5643408411669672594	4328870488415027060	cy	120
9	\N	984293244940949809	-343198740866618503	dee	90
8	9	8837802549306346876	-6327715207148149007	cy	40
6	10	4255343474040065274	-8942940946647454725	ann	110
10	11	-2381103857072372097	-8625089790150923686	ann	210
5	11	-594991168568712120	-3035753006223735200	bob	130
12	\N	-2381103857072372097	-8625089790150923686	ann	210
12	\N	-594991168568712120	-3035753006223735200	bob	130
11	12	1209749902648945372	-6339678382832898106	eve	2
11	12	4255343474040065274	-8942940946647454725	ann	110
11	12	7991207754276330020	4974987216403404231	bob	131
\.
COPY dayclose_archive.undated_19_ab59bda8a0 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, balance) FROM stdin;
2	5	3443701095090231854	4791723750230840974	bob	20
3	6	198872242224274850	-663811716083563315	ann	40
4	7	8837802549306346876	-6327715207148149007	cy	40
7	8	-5643408411669672594	4328870488415027060	cy	120
7	8	984293244940949809	-343198740866618503	dee	90
9	\N	-5643408411669672594	4328870488415027060	cy	120
9	\N	984293244940949809	-343198740866618503	dee	90
8	9	8837802549306346876	-6327715207148149007	cy	40
6	10	4255343474040065274	-8942940946647454725	ann	110
10	11	-2381103857072372097	-8625089790150923686	ann	210
5	11	-594991168568712120	-3035753006223735200	bob	130
12	\N	-2381103857072372097	-8625089790150923686	ann	210
12	\N	-594991168568712120	-3035753006223735200	bob	130
11	12	1209749902648945372	-6339678382832898106	eve	2
11	12	4255343474040065274	-8942940946647454725	ann	110
11	12	7991207754276330020	4974987216403404231	bob	131
\.
COPY dayclose_archive.undated_20_f2d4c3c240 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, as_of, total) FROM stdin;
4	5	5720196245310618842	835506533194061605	2026-01-07	40
5	6	-1419402222089758525	3879108247651095012	2026-01-12	130
6	7	721976018656942545	2731235743598443301	2026-01-13	130
7	8	-535834936835097673	-2740759386161369284	2026-01-14	130
8	9	-1665825887470547452	136183035258316050	2026-01-13	280
9	10	3100389413196872977	6276110326795458912	2026-01-14	450
10	11	935012569644075140	-8294689509328827681	2026-01-15	550
12	\N	935012569644075140	-8294689509328827681	2026-01-15	550
11	12	-2993510995636732339	-7164008311795639900	2026-01-15	453
\.
COPY dayclose_archive.undated_21_ab59bda8a0 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, balance) FROM stdin;
2	5	3443701095090231854	4791723750230840974	bob	20
3	6	198872242224274850	-663811716083563315	ann	40
4	7	8837802549306346876	-6327715207148149007	cy	40
7	8	-5643408411669672594	4328870488415027060	cy	120
7	8	984293244940949809	-343198740866618503	dee	90
9	\N	-5643408411669672594	4328870488415027060	cy	120
9	\N	984293244940949809	-343198740866618503	dee	90
8	9	8837802549306346876	-6327715207148149007	cy	40
6	10	4255343474040065274	-8942940946647454725	ann	110
10	11	-2381103857072372097	-8625089790150923686	ann	210
5	11	-594991168568712120	-3035753006223735200	bob	130
12	\N	-2381103857072372097	-8625089790150923686	ann	210
12	\N	-594991168568712120	-3035753006223735200	bob	130
11	12	1209749902648945372	-6339678382832898106	eve	2
11	12	4255343474040065274	-8942940946647454725	ann	110
11	12	7991207754276330020	4974987216403404231	bob	131
\.
COPY dayclose_archive.undated_22_44faad56c0 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, balance, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
5	\N	2957289942334745235	-7257475098666950531	bob	20	1b44c2ff8ec17df11c99b236ced8e3f7	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	2027-01-04 13:54:08.533459
3	5	-7008410452515530260	3847431041232320042	bob	20	1b44c2ff8ec17df11c99b236ced8e3f7	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	\N
3	6	6014140137989585798	-2142903129282495063	ann	40	39039e0e67e4228f29ad6d575d5a5263	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	\N
4	7	3557226004941382256	1235982640703046338	cy	40	99bde001c278176a2fa56e911252fd6f	2027-01-04 13:54:00.729948	2027-01-04 13:54:00.729948	\N
8	\N	-772079533430622678	-5064469609711962946	ann	40	39039e0e67e4228f29ad6d575d5a5263	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	2027-01-04 13:54:19.648408
6	8	-6358136993828787703	5156459785721897585	ann	40	39039e0e67e4228f29ad6d575d5a5263	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	2027-01-04 13:54:13.370606
7	8	-6229979821271811088	-5703327243009376819	cy	40	99bde001c278176a2fa56e911252fd6f	2027-01-04 13:54:00.729948	2027-01-04 13:54:00.729948	2027-01-04 13:54:16.536868
6	8	-5116131022751008634	-179180185596103823	ann	110	d61b0c528e6133c9d6ef3ff13387abdc	2027-01-04 13:54:13.370606	2027-01-04 13:54:13.370606	\N
7	8	618738909266443890	-1509394128072727191	dee	90	a301eea5361dcb9d813e057d772266e6	2027-01-04 13:54:16.536868	2027-01-04 13:54:16.536868	\N
7	8	8332752464435610976	-7219084918457677551	cy	120	6b7bb53736f0b60ab8f662478f5eb90b	2027-01-04 13:54:16.536868	2027-01-04 13:54:16.536868	\N
9	\N	-268044574772717972	3211389651158351586	cy	120	20b4beb0c3c9a1d9eafed8520c036616	2027-01-04 13:54:20.357239	2027-01-04 13:54:20.357239	\N
9	\N	4036842075661021018	-9198611118800233467	cy	40	99bde001c278176a2fa56e911252fd6f	2027-01-04 13:54:00.729948	2027-01-04 13:54:00.729948	2027-01-04 13:54:20.357239
9	\N	7904182140162669627	-7879969117869082876	dee	90	2554b07ef8c770a92194b26e0dcb4f15	2027-01-04 13:54:20.357239	2027-01-04 13:54:20.357239	\N
8	9	3557226004941382256	1235982640703046338	cy	40	99bde001c278176a2fa56e911252fd6f	2027-01-04 13:54:00.729948	2027-01-04 13:54:00.729948	\N
8	10	4039946363359662939	4363860805936782758	ann	110	cb136c067af8eb820eb6697d528dccf0	2027-01-04 13:54:19.648408	2027-01-04 13:54:19.648408	\N
5	11	-3992635014331166421	6490912372421152674	bob	130	5176cd7a310eb79a8b250989296e10a8	2027-01-04 13:54:08.533459	2027-01-04 13:54:08.533459	\N
10	11	796896644437376656	-3130864280496842049	ann	210	fde56fbd24514c4de70c7b937dc75e81	2027-01-04 13:54:24.993536	2027-01-04 13:54:24.993536	\N
10	11	5600445516358937501	1484724022955722107	ann	110	cb136c067af8eb820eb6697d528dccf0	2027-01-04 13:54:19.648408	2027-01-04 13:54:19.648408	2027-01-04 13:54:24.993536
12	\N	-3992635014331166421	6490912372421152674	bob	130	5176cd7a310eb79a8b250989296e10a8	2027-01-04 13:54:08.533459	2027-01-04 13:54:08.533459	\N
12	\N	796896644437376656	-3130864280496842049	ann	210	fde56fbd24514c4de70c7b937dc75e81	2027-01-04 13:54:24.993536	2027-01-04 13:54:24.993536	\N
12	\N	5600445516358937501	1484724022955722107	ann	110	cb136c067af8eb820eb6697d528dccf0	2027-01-04 13:54:19.648408	2027-01-04 13:54:19.648408	2027-01-04 13:54:24.993536
11	12	-4970840416743502988	-81746107528915632	bob	130	5176cd7a310eb79a8b250989296e10a8	2027-01-04 13:54:08.533459	2027-01-04 13:54:08.533459	2027-01-04 13:54:28.159639
11	12	643744515272205896	8141686538264805347	eve	2	4f218eed4f01d24ce5c96b699f05dc53	2027-01-04 13:54:28.159639	2027-01-04 13:54:28.159639	\N
11	12	4039946363359662939	4363860805936782758	ann	110	cb136c067af8eb820eb6697d528dccf0	2027-01-04 13:54:19.648408	2027-01-04 13:54:19.648408	\N
11	12	6647409200217641616	2013056173826430243	bob	131	3e139e799e8350235f8e418cc7bb1503	2027-01-04 13:54:28.159639	2027-01-04 13:54:28.159639	\N
\.
COPY dayclose_archive.undated_2_6dde1b4cf5 (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, buyer, is_large) FROM stdin;
1	\N	-7696118595813243273	1748187938084774413	bob	f
1	\N	6218630157551705492	-3957838991901830837	ann	f
4	\N	4331801875755607993	6115356379688511454	cy	f
7	8	3934249905235757972	2236415377007612505	dee	f
9	\N	3934249905235757972	2236415377007612505	dee	f
11	12	3665140611165706807	-5691253300343804518	eve	f
\.
COPY dayclose_archive.undated_3_3c4681faaf (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, id, buyer, amount) FROM stdin;
1	\N	-9064602963305010010	-2288854433364687135	1	ann	10
1	\N	3423635261336872774	736834658614744650	2	bob	20
3	\N	-352172640662193680	2526728166447382780	3	ann	30
4	\N	3337710528548288191	-1517614586312282378	4	cy	40
5	\N	5897079432928310607	-4395387767426763538	5	bob	50
5	\N	6285409842014264874	-8938495337821587384	6	bob	60
6	\N	2513568158493872238	-1350645786033149692	7	ann	70
7	8	-7663182489700986212	5498708962689546952	8	cy	80
7	8	-4171581349871878118	2870180245624911216	9	dee	90
9	\N	-7663182489700986212	5498708962689546952	8	cy	80
9	\N	-4171581349871878118	2870180245624911216	9	dee	90
10	11	-6109426112511688215	-186402997522375700	10	ann	100
12	\N	-6109426112511688215	-186402997522375700	10	ann	100
11	12	-4406491653510275641	-707346580726232038	11	eve	2
11	12	-2370810479858998768	-8896348145306255765	10	bob	1
\.
COPY dayclose_archive.undated_4_a8aa9065ff (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, night, note) FROM stdin;
2	\N	1793161642843022998	4839655591479076426	2026-01-06	twice
2	\N	1793161642843022998	4839655591479076426	2026-01-06	twice
4	\N	2502242718631230533	5097481398437029396	2026-01-07	twice
4	\N	2502242718631230533	5097481398437029396	2026-01-07	twice
5	\N	-8329853452788619271	-5542212052219189586	2026-01-12	twice
5	\N	-8329853452788619271	-5542212052219189586	2026-01-12	twice
6	\N	-1990825488285388482	-3584267470227797255	2026-01-13	twice
6	\N	-1990825488285388482	-3584267470227797255	2026-01-13	twice
7	8	2049781591837404906	-8730687410243915274	2026-01-14	twice
7	8	2049781591837404906	-8730687410243915274	2026-01-14	twice
9	\N	2049781591837404906	-8730687410243915274	2026-01-14	twice
9	\N	2049781591837404906	-8730687410243915274	2026-01-14	twice
10	\N	-5449642724088130444	2465115092574466696	2026-01-15	twice
10	\N	-5449642724088130444	2465115092574466696	2026-01-15	twice
\.
COPY dayclose_archive.undated_6_cc0f17ba8f (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, business_date, buyer) FROM stdin;
2	\N	-5648624550424341557	1371769600850523153	2026-01-05	ann
2	\N	-5734132810480544368	-158788970326634244	2026-01-05	bob
2	\N	-9053373938852650087	-7172432212806562066	2026-01-06	ann
4	\N	5206175990032278554	-8203167665276996952	2026-01-07	cy
5	\N	-5059903295402641964	-6120817246053285177	2026-01-12	bob
5	\N	-5059903295402641964	-6120817246053285177	2026-01-12	bob
6	\N	-3098473576980961733	-8790292740704987690	2026-01-13	ann
7	8	-1874902033494029886	83915022439656586	2026-01-14	dee
7	8	8690819213912043453	751477177941071152	2026-01-14	cy
9	\N	-1874902033494029886	83915022439656586	2026-01-14	dee
9	\N	8690819213912043453	751477177941071152	2026-01-14	cy
10	11	2492598124539152155	-2377153602004474231	2026-01-15	ann
12	\N	2492598124539152155	-2377153602004474231	2026-01-15	ann
11	12	-7706976216873129470	-834140671025917774	2026-01-15	eve
11	12	-1180739385817152132	-3969397474630434492	2026-01-15	bob
\.
COPY dayclose_archive.undated_8_cc0f17ba8f (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, business_date, buyer) FROM stdin;
2	\N	-5648624550424341557	1371769600850523153	2026-01-05	ann
2	\N	-5734132810480544368	-158788970326634244	2026-01-05	bob
2	\N	-9053373938852650087	-7172432212806562066	2026-01-06	ann
4	\N	5206175990032278554	-8203167665276996952	2026-01-07	cy
5	\N	-5059903295402641964	-6120817246053285177	2026-01-12	bob
5	\N	-5059903295402641964	-6120817246053285177	2026-01-12	bob
\.
COPY dayclose_archive.undated_9_3ee44340eb (dayclose_from, dayclose_until, dayclose_hash_high, dayclose_hash_low, name, email) FROM stdin;
2	\N	9155935495971928964	-3473878304563240055	ann	ann@example.com
2	\N	-3325132682436380578	7084497417236324852	bob	bob@example.com
\.
COPY dayclose_l00000005.orders_1eb59651 (id, buyer, amount, business_date) FROM stdin;
5	a private name	-50	2026-01-12
\.
COPY dayclose_l00000014.orders_aacd0d2b (id, buyer, amount, business_date) FROM stdin;
12	ann	5000	2026-01-16
\.
COPY dayclose_w00000007.balance_history (buyer, balance, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
bob	20	1b44c2ff8ec17df11c99b236ced8e3f7	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	\N
ann	40	39039e0e67e4228f29ad6d575d5a5263	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	\N
cy	40	99bde001c278176a2fa56e911252fd6f	2027-01-04 13:54:00.729948	2027-01-04 13:54:00.729948	\N
a private name	-50	4bee78b4fbff8b1eb74eb3d6afe86059	2027-01-04 13:54:05.369506	2027-01-04 13:54:05.369506	\N
\.
COPY dayclose_w00000007.balances (buyer, balance) FROM stdin;
bob	20
ann	40
cy	40
a private name	-50
\.
COPY dayclose_w00000007.buyers (buyer, is_large) FROM stdin;
a private name	f
ann	f
bob	f
cy	f
\.
COPY dayclose_w00000007.dated_with_policy (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	a private name
\.
COPY dayclose_w00000007.incremental_revoked (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	a private name
\.
COPY dayclose_w00000007.large_sales (id, amount) FROM stdin;
\.
COPY dayclose_w00000007.masked (buyer, balance) FROM stdin;
bob	20
ann	40
cy	40
a private name	-50
\.
COPY dayclose_w00000007.masked_outside (name, email) FROM stdin;
ann	ann@example.com
bob	bob@example.com
\.
COPY dayclose_w00000007.masked_under_a_view (buyer, balance) FROM stdin;
bob	20
ann	40
cy	40
a private name	-50
\.
COPY dayclose_w00000007.nights (nights, latest) FROM stdin;
6	2026-01-12
\.
COPY dayclose_w00000007.one_column (buyer, balance) FROM stdin;
bob	20
ann	40
cy	40
a private name	-50
\.
COPY dayclose_w00000007.payments (id, buyer, amount) FROM stdin;
1	ann	10
2	bob	20
3	ann	30
4	cy	40
\.
COPY dayclose_w00000007.people_history (name, tier, email, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
ann	gold	ann@example.com	721c1ed6d498cff168a00cd4ffec9817	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	\N
bob	iron	bob@example.com	f6f8f577f6cdf073064eb0c262ce8976	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	2027-01-04 13:54:00.609409
bob	silver	bob@example.com	9eb43e94ed1ba8d23da9b1b8b66701a2	2027-01-04 13:54:00.609409	2027-01-04 13:54:00.609409	\N
\.
COPY dayclose_w00000007.private_nights (night, note) FROM stdin;
2026-01-06	twice
2026-01-06	twice
2026-01-07	twice
2026-01-07	twice
2026-01-12	twice
2026-01-12	twice
\.
COPY dayclose_w00000007.pseudonyms (pseudonym) FROM stdin;
8dcefe1910c79d152ae4410c48b67dbb
37f92a7dcb5c8228edb84cb7e90464ad
a4fdd4a0d7dc22fee0f762fb39800a14
588aec48a1fe8f64c64813bc75957e86
\.
COPY dayclose_w00000007.revoked (buyer, balance) FROM stdin;
bob	20
ann	40
cy	40
a private name	-50
\.
COPY dayclose_w00000007.sales (business_date, id, buyer, amount) FROM stdin;
2026-01-05	1	ann	10
2026-01-05	2	bob	20
2026-01-06	3	ann	30
2026-01-07	4	cy	40
2026-01-12	5	a private name	-50
\.
COPY dayclose_w00000007.summary (as_of, total) FROM stdin;
2026-01-12	40
\.
COPY dayclose_w00000007.tiers (tier, people) FROM stdin;
gold	1
silver	1
\.
COPY dayclose_w00000007.visits (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	a private name
\.
COPY dayclose_w00000007.with_policy (buyer, balance) FROM stdin;
bob	20
ann	40
cy	40
a private name	-50
\.
COPY dayclose_w00000023.balance_history (buyer, balance, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
bob	20	1b44c2ff8ec17df11c99b236ced8e3f7	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	2027-01-04 13:54:08.533459
ann	40	39039e0e67e4228f29ad6d575d5a5263	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	2027-01-04 13:54:19.648408
cy	120	20b4beb0c3c9a1d9eafed8520c036616	2027-01-04 13:54:20.357239	2027-01-04 13:54:20.357239	\N
cy	40	99bde001c278176a2fa56e911252fd6f	2027-01-04 13:54:00.729948	2027-01-04 13:54:00.729948	2027-01-04 13:54:20.357239
dee	90	2554b07ef8c770a92194b26e0dcb4f15	2027-01-04 13:54:20.357239	2027-01-04 13:54:20.357239	\N
bob	130	5176cd7a310eb79a8b250989296e10a8	2027-01-04 13:54:08.533459	2027-01-04 13:54:08.533459	\N
ann	110	cb136c067af8eb820eb6697d528dccf0	2027-01-04 13:54:19.648408	2027-01-04 13:54:19.648408	2027-01-04 13:54:24.993536
ann	210	fde56fbd24514c4de70c7b937dc75e81	2027-01-04 13:54:24.993536	2027-01-04 13:54:24.993536	2027-01-04 13:54:31.811789
ann	5210	62d3206a235a8af6332b4ad5c28fbc63	2027-01-04 13:54:31.811789	2027-01-04 13:54:31.811789	\N
\.
COPY dayclose_w00000023.balances (buyer, balance) FROM stdin;
cy	120
dee	90
bob	130
ann	5210
\.
COPY dayclose_w00000023.buyers (buyer, is_large) FROM stdin;
ann	t
bob	f
cy	f
dee	f
\.
COPY dayclose_w00000023.dated_with_policy (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
2026-01-14	cy
2026-01-14	dee
2026-01-15	ann
2026-01-16	ann
\.
COPY dayclose_w00000023.incremental_revoked (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
2026-01-14	dee
2026-01-14	cy
2026-01-15	ann
2026-01-16	ann
\.
COPY dayclose_w00000023.large_sales (id, amount) FROM stdin;
5	50
6	60
7	70
8	80
9	90
10	100
12	5000
\.
COPY dayclose_w00000023.masked (buyer, balance) FROM stdin;
cy	120
dee	90
bob	130
ann	5210
\.
COPY dayclose_w00000023.masked_outside (name, email) FROM stdin;
ann	ann@example.com
bob	bob@example.com
\.
COPY dayclose_w00000023.masked_under_a_view (buyer, balance) FROM stdin;
cy	120
dee	90
bob	130
ann	5210
\.
COPY dayclose_w00000023.nights (nights, latest) FROM stdin;
14	2026-01-16
\.
COPY dayclose_w00000023.one_column (buyer, balance) FROM stdin;
cy	120
dee	90
bob	130
ann	5210
\.
COPY dayclose_w00000023.payments (id, buyer, amount) FROM stdin;
1	ann	10
2	bob	20
3	ann	30
4	cy	40
5	bob	50
6	bob	60
7	ann	70
8	cy	80
9	dee	90
10	ann	100
12	ann	5000
\.
COPY dayclose_w00000023.people_history (name, tier, email, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
ann	gold	ann@example.com	721c1ed6d498cff168a00cd4ffec9817	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	\N
bob	iron	bob@example.com	f6f8f577f6cdf073064eb0c262ce8976	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	2027-01-04 13:54:00.609409
bob	silver	bob@example.com	9eb43e94ed1ba8d23da9b1b8b66701a2	2027-01-04 13:54:00.609409	2027-01-04 13:54:00.609409	2027-01-04 13:54:19.464411
bob	gold	bob@example.com	eb3f827a8d306ce0dcde57210f89b873	2027-01-04 13:54:19.464411	2027-01-04 13:54:19.464411	\N
\.
COPY dayclose_w00000023.private_nights (night, note) FROM stdin;
2026-01-06	twice
2026-01-06	twice
2026-01-07	twice
2026-01-07	twice
2026-01-12	twice
2026-01-12	twice
2026-01-13	twice
2026-01-13	twice
2026-01-14	twice
2026-01-14	twice
2026-01-15	twice
2026-01-15	twice
2026-01-16	twice
2026-01-16	twice
\.
COPY dayclose_w00000023.pseudonyms (pseudonym) FROM stdin;
37f92a7dcb5c8228edb84cb7e90464ad
a4fdd4a0d7dc22fee0f762fb39800a14
588aec48a1fe8f64c64813bc75957e86
cd6b3aa959477454bd1da591d586cac6
\.
COPY dayclose_w00000023.revoked (buyer, balance) FROM stdin;
cy	120
dee	90
bob	130
ann	5210
\.
COPY dayclose_w00000023.sales (business_date, id, buyer, amount, doubled) FROM stdin;
2026-01-05	1	ann	10	\N
2026-01-05	2	bob	20	\N
2026-01-06	3	ann	30	\N
2026-01-07	4	cy	40	\N
2026-01-12	5	bob	50	\N
2026-01-12	6	bob	60	\N
2026-01-13	7	ann	70	140
2026-01-14	8	cy	80	160
2026-01-14	9	dee	90	180
2026-01-15	10	ann	100	200
2026-01-16	12	ann	5000	10000
\.
COPY dayclose_w00000023.summary (as_of, total) FROM stdin;
2026-01-16	5550
\.
COPY dayclose_w00000023.tiers (tier, people) FROM stdin;
gold	2
\.
COPY dayclose_w00000023.visits (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
2026-01-14	cy
2026-01-14	dee
2026-01-15	ann
2026-01-16	ann
\.
COPY dayclose_w00000023.with_policy (buyer, balance) FROM stdin;
cy	120
dee	90
bob	130
ann	5210
\.
COPY raw_shop.orders (id, buyer, amount, business_date) FROM stdin;
1	ann	10	2026-01-05
2	bob	20	2026-01-05
3	ann	30	2026-01-06
4	cy	40	2026-01-07
5	bob	50	2026-01-12
6	bob	60	2026-01-12
7	ann	70	2026-01-13
8	cy	80	2026-01-14
9	dee	90	2026-01-14
10	ann	100	2026-01-15
\.
COPY shop.balance_history (buyer, balance, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
bob	20	1b44c2ff8ec17df11c99b236ced8e3f7	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	2027-01-04 13:54:08.533459
ann	40	39039e0e67e4228f29ad6d575d5a5263	2027-01-04 13:53:55.90882	2027-01-04 13:53:55.90882	2027-01-04 13:54:19.648408
cy	120	20b4beb0c3c9a1d9eafed8520c036616	2027-01-04 13:54:20.357239	2027-01-04 13:54:20.357239	\N
cy	40	99bde001c278176a2fa56e911252fd6f	2027-01-04 13:54:00.729948	2027-01-04 13:54:00.729948	2027-01-04 13:54:20.357239
dee	90	2554b07ef8c770a92194b26e0dcb4f15	2027-01-04 13:54:20.357239	2027-01-04 13:54:20.357239	\N
bob	130	5176cd7a310eb79a8b250989296e10a8	2027-01-04 13:54:08.533459	2027-01-04 13:54:08.533459	\N
ann	210	fde56fbd24514c4de70c7b937dc75e81	2027-01-04 13:54:24.993536	2027-01-04 13:54:24.993536	\N
ann	110	cb136c067af8eb820eb6697d528dccf0	2027-01-04 13:54:19.648408	2027-01-04 13:54:19.648408	2027-01-04 13:54:24.993536
\.
COPY shop.balances (buyer, balance) FROM stdin;
cy	120
dee	90
ann	210
bob	130
\.
COPY shop.buyers (buyer, is_large) FROM stdin;
bob	f
ann	f
cy	f
dee	f
\.
COPY shop.dated_with_policy (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
2026-01-14	cy
2026-01-14	dee
2026-01-15	ann
\.
COPY shop.incremental_revoked (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
2026-01-14	dee
2026-01-14	cy
2026-01-15	ann
\.
COPY shop.large_sales (id, amount) FROM stdin;
5	50
6	60
7	70
8	80
9	90
10	100
\.
COPY shop.masked (buyer, balance) FROM stdin;
cy	120
dee	90
ann	210
bob	130
\.
COPY shop.masked_outside (name, email) FROM stdin;
ann	ann@example.com
bob	bob@example.com
\.
COPY shop.masked_under_a_view (buyer, balance) FROM stdin;
cy	120
dee	90
ann	210
bob	130
\.
COPY shop.nights (nights, latest) FROM stdin;
12	2026-01-15
\.
COPY shop.one_column (buyer, balance) FROM stdin;
cy	120
dee	90
ann	210
bob	130
\.
COPY shop.payments (id, buyer, amount) FROM stdin;
1	ann	10
2	bob	20
3	ann	30
4	cy	40
5	bob	50
6	bob	60
7	ann	70
8	cy	80
9	dee	90
10	ann	100
\.
COPY shop.people_history (name, tier, email, dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM stdin;
ann	gold	ann@example.com	721c1ed6d498cff168a00cd4ffec9817	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	\N
bob	iron	bob@example.com	f6f8f577f6cdf073064eb0c262ce8976	2027-01-04 13:53:55.841385	2027-01-04 13:53:55.841385	2027-01-04 13:54:00.609409
bob	silver	bob@example.com	9eb43e94ed1ba8d23da9b1b8b66701a2	2027-01-04 13:54:00.609409	2027-01-04 13:54:00.609409	2027-01-04 13:54:19.464411
bob	gold	bob@example.com	eb3f827a8d306ce0dcde57210f89b873	2027-01-04 13:54:19.464411	2027-01-04 13:54:19.464411	\N
\.
COPY shop.pseudonyms (pseudonym) FROM stdin;
37f92a7dcb5c8228edb84cb7e90464ad
a4fdd4a0d7dc22fee0f762fb39800a14
588aec48a1fe8f64c64813bc75957e86
cd6b3aa959477454bd1da591d586cac6
\.
COPY shop.revoked (buyer, balance) FROM stdin;
cy	120
dee	90
ann	210
bob	130
\.
COPY shop.sales (business_date, id, buyer, amount, doubled) FROM stdin;
2026-01-05	1	ann	10	\N
2026-01-05	2	bob	20	\N
2026-01-06	3	ann	30	\N
2026-01-07	4	cy	40	\N
2026-01-12	5	bob	50	\N
2026-01-12	6	bob	60	\N
2026-01-13	7	ann	70	140
2026-01-14	8	cy	80	160
2026-01-14	9	dee	90	180
2026-01-15	10	ann	100	200
\.
COPY shop.summary (as_of, total) FROM stdin;
2026-01-15	550
\.
COPY shop.tiers (tier, people) FROM stdin;
gold	2
\.
COPY shop.visits (business_date, buyer) FROM stdin;
2026-01-05	ann
2026-01-05	bob
2026-01-06	ann
2026-01-07	cy
2026-01-12	bob
2026-01-12	bob
2026-01-13	ann
2026-01-14	cy
2026-01-14	dee
2026-01-15	ann
\.
COPY shop.with_policy (buyer, balance) FROM stdin;
cy	120
dee	90
ann	210
bob	130
\.
SELECT pg_catalog.setval('dayclose.attempts_id_seq', 23, true);
SELECT pg_catalog.setval('dayclose.checks_id_seq', 11, true);
SELECT pg_catalog.setval('dayclose.events_id_seq', 114, true);
SELECT pg_catalog.setval('dayclose.loads_id_seq', 12, true);
SELECT pg_catalog.setval('dayclose.node_results_id_seq', 252, true);
SELECT pg_catalog.setval('dayclose.publications_id_seq', 12, true);
SELECT pg_catalog.setval('dayclose.relations_id_seq', 22, true);
SELECT pg_catalog.setval('dayclose.runs_id_seq', 14, true);
SELECT pg_catalog.setval('dayclose.waivers_id_seq', 1, false);
ALTER TABLE ONLY dayclose.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (attempt);
ALTER TABLE ONLY dayclose.checks
    ADD CONSTRAINT checks_attempt_name_key UNIQUE (attempt, name);
ALTER TABLE ONLY dayclose.checks
    ADD CONSTRAINT checks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.format
    ADD CONSTRAINT format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dayclose.loads
    ADD CONSTRAINT loads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.node_results
    ADD CONSTRAINT node_results_attempt_node_key UNIQUE (attempt, node);
ALTER TABLE ONLY dayclose.node_results
    ADD CONSTRAINT node_results_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (attempt);
ALTER TABLE ONLY dayclose.prunings
    ADD CONSTRAINT prunings_pkey PRIMARY KEY (publication);
ALTER TABLE ONLY dayclose.publications
    ADD CONSTRAINT publications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.publications
    ADD CONSTRAINT publications_run_key UNIQUE (run);
ALTER TABLE ONLY dayclose.relations
    ADD CONSTRAINT relations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.relations
    ADD CONSTRAINT relations_schema_name_table_name_key UNIQUE (schema_name, table_name);
ALTER TABLE ONLY dayclose.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (duty);
ALTER TABLE ONLY dayclose.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY dayclose.verdicts
    ADD CONSTRAINT verdicts_pkey PRIMARY KEY (attempt);
ALTER TABLE ONLY dayclose.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (publication, relation);
ALTER TABLE ONLY dayclose.waivers
    ADD CONSTRAINT waivers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.buyers
    ADD CONSTRAINT buyers_pkey PRIMARY KEY (buyer);
ALTER TABLE ONLY shop.payments
    ADD CONSTRAINT payments_pkey PRIMARY KEY (id);
CREATE INDEX attempts_run_id_idx ON dayclose.attempts USING btree (run, id);
CREATE INDEX events_run_phase_id_idx ON dayclose.events USING btree (run, phase, id);
CREATE INDEX loads_run_source_id_idx ON dayclose.loads USING btree (run, source, id);
CREATE INDEX publications_pipeline_business_date_id_idx ON dayclose.publications USING btree (pipeline, business_date, id);
CREATE INDEX runs_pipeline_business_date_id_idx ON dayclose.runs USING btree (pipeline, business_date, id);
CREATE INDEX versions_relation_business_date_publication_idx ON dayclose.versions USING btree (relation, business_date, publication);
CREATE UNIQUE INDEX dayclose_64e2157ac2 ON dayclose_w00000007.payments USING btree (id);
CREATE UNIQUE INDEX dayclose_7d9a24f0a3 ON dayclose_w00000007.buyers USING btree (buyer);
CREATE UNIQUE INDEX dayclose_64e2157ac2 ON dayclose_w00000023.payments USING btree (id);
CREATE UNIQUE INDEX dayclose_7d9a24f0a3 ON dayclose_w00000023.buyers USING btree (buyer);
CREATE INDEX dayclose_d13d363cd1451668 ON raw_shop.orders USING btree (business_date);
CREATE INDEX dayclose_0604a4ba4d034e0c ON shop.visits USING btree (business_date);
CREATE INDEX dayclose_c21ef48c858cc297 ON shop.dated_with_policy USING btree (business_date);
CREATE INDEX dayclose_cb6cf000c92539eb ON shop.sales USING btree (business_date);
ALTER TABLE ONLY dayclose.attempts
    ADD CONSTRAINT attempts_run_fkey FOREIGN KEY (run) REFERENCES dayclose.runs(id);
ALTER TABLE ONLY dayclose.builds
    ADD CONSTRAINT builds_attempt_fkey FOREIGN KEY (attempt) REFERENCES dayclose.attempts(id);
ALTER TABLE ONLY dayclose.checks
    ADD CONSTRAINT checks_attempt_fkey FOREIGN KEY (attempt) REFERENCES dayclose.attempts(id);
ALTER TABLE ONLY dayclose.events
    ADD CONSTRAINT events_run_fkey FOREIGN KEY (run) REFERENCES dayclose.runs(id);
ALTER TABLE ONLY dayclose.loads
    ADD CONSTRAINT loads_run_fkey FOREIGN KEY (run) REFERENCES dayclose.runs(id);
ALTER TABLE ONLY dayclose.node_results
    ADD CONSTRAINT node_results_attempt_fkey FOREIGN KEY (attempt) REFERENCES dayclose.attempts(id);
ALTER TABLE ONLY dayclose.plans
    ADD CONSTRAINT plans_attempt_fkey FOREIGN KEY (attempt) REFERENCES dayclose.attempts(id);
ALTER TABLE ONLY dayclose.prunings
    ADD CONSTRAINT prunings_publication_fkey FOREIGN KEY (publication) REFERENCES dayclose.publications(id);
ALTER TABLE ONLY dayclose.publications
    ADD CONSTRAINT publications_gate_fkey FOREIGN KEY (gate) REFERENCES dayclose.verdicts(attempt);
ALTER TABLE ONLY dayclose.publications
    ADD CONSTRAINT publications_parent_fkey FOREIGN KEY (parent) REFERENCES dayclose.publications(id);
ALTER TABLE ONLY dayclose.publications
    ADD CONSTRAINT publications_restores_fkey FOREIGN KEY (restores) REFERENCES dayclose.publications(id);
ALTER TABLE ONLY dayclose.publications
    ADD CONSTRAINT publications_run_fkey FOREIGN KEY (run) REFERENCES dayclose.runs(id);
ALTER TABLE ONLY dayclose.verdicts
    ADD CONSTRAINT verdicts_attempt_fkey FOREIGN KEY (attempt) REFERENCES dayclose.attempts(id);
ALTER TABLE ONLY dayclose.verdicts
    ADD CONSTRAINT verdicts_build_fkey FOREIGN KEY (build) REFERENCES dayclose.builds(attempt);
ALTER TABLE ONLY dayclose.versions
    ADD CONSTRAINT versions_publication_fkey FOREIGN KEY (publication) REFERENCES dayclose.publications(id);
ALTER TABLE ONLY dayclose.versions
    ADD CONSTRAINT versions_relation_fkey FOREIGN KEY (relation) REFERENCES dayclose.relations(id);
ALTER TABLE ONLY dayclose.waivers
    ADD CONSTRAINT waivers_run_fkey FOREIGN KEY (run) REFERENCES dayclose.runs(id);
ALTER TABLE ONLY shop.payments
    ADD CONSTRAINT payments_buyer_fkey FOREIGN KEY (buyer) REFERENCES shop.buyers(buyer);
ALTER TABLE dayclose_w00000007.dated_with_policy ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_ann ON dayclose_w00000007.dated_with_policy USING (((buyer = 'ann'::text) OR (CURRENT_USER = 'shop_analyst'::name)));
CREATE POLICY only_ann ON dayclose_w00000007.with_policy USING (((buyer = 'ann'::text) OR (CURRENT_USER = 'shop_analyst'::name)));
ALTER TABLE dayclose_w00000007.with_policy ENABLE ROW LEVEL SECURITY;
ALTER TABLE dayclose_w00000023.dated_with_policy ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_ann ON dayclose_w00000023.dated_with_policy USING (((buyer = 'ann'::text) OR (CURRENT_USER = 'shop_analyst'::name)));
CREATE POLICY only_ann ON dayclose_w00000023.with_policy USING (((buyer = 'ann'::text) OR (CURRENT_USER = 'shop_analyst'::name)));
ALTER TABLE dayclose_w00000023.with_policy ENABLE ROW LEVEL SECURITY;
GRANT USAGE ON SCHEMA bi TO shop_intern;
GRANT USAGE ON SCHEMA shop TO shop_analyst;
GRANT USAGE ON SCHEMA shop TO shop_intern;
REVOKE ALL ON FUNCTION dayclose.clear_workspace(attempt bigint) FROM PUBLIC;
REVOKE ALL ON FUNCTION dayclose.hand_over_workspace(attempt bigint) FROM PUBLIC;
REVOKE ALL ON FUNCTION dayclose.secure_workspace_schema(schema_name text) FROM PUBLIC;
GRANT SELECT ON TABLE shop.masked_under_a_view TO shop_analyst;
GRANT SELECT ON TABLE shop.masked_under_a_view TO shop_intern;
GRANT SELECT ON TABLE bi.on_top TO shop_intern;
GRANT SELECT(buyer) ON TABLE dayclose_w00000007.one_column TO shop_intern;
GRANT SELECT(buyer) ON TABLE dayclose_w00000023.one_column TO shop_intern;
GRANT SELECT ON TABLE shop.balance_history TO shop_analyst;
GRANT SELECT ON TABLE shop.balance_history TO shop_intern;
GRANT SELECT ON TABLE shop.balances TO shop_analyst;
GRANT SELECT ON TABLE shop.balances TO shop_intern;
GRANT SELECT ON TABLE shop.buyers TO shop_analyst;
GRANT SELECT ON TABLE shop.buyers TO shop_intern;
GRANT SELECT ON TABLE shop.dated_with_policy TO shop_analyst;
GRANT SELECT ON TABLE shop.dated_with_policy TO shop_intern;
GRANT SELECT ON TABLE shop.incremental_revoked TO shop_analyst;
GRANT SELECT ON TABLE shop.incremental_revoked TO shop_intern;
GRANT SELECT ON TABLE shop.large_sales TO shop_analyst;
GRANT SELECT ON TABLE shop.large_sales TO shop_intern;
GRANT SELECT ON TABLE shop.masked TO shop_analyst;
GRANT SELECT ON TABLE shop.masked TO shop_intern;
GRANT SELECT ON TABLE shop.masked_outside TO shop_analyst;
GRANT SELECT ON TABLE shop.masked_outside TO shop_intern;
GRANT SELECT ON TABLE shop.nights TO shop_analyst;
GRANT SELECT ON TABLE shop.nights TO shop_intern;
GRANT SELECT ON TABLE shop.one_column TO shop_analyst;
GRANT SELECT ON TABLE shop.one_column TO shop_intern;
GRANT SELECT ON TABLE shop.payments TO shop_analyst;
GRANT SELECT ON TABLE shop.payments TO shop_intern;
GRANT SELECT ON TABLE shop.people_history TO shop_analyst;
GRANT SELECT ON TABLE shop.people_history TO shop_intern;
GRANT SELECT ON TABLE shop.pseudonyms TO shop_analyst;
GRANT SELECT ON TABLE shop.pseudonyms TO shop_intern;
GRANT SELECT ON TABLE shop.revoked TO shop_analyst;
GRANT SELECT ON TABLE shop.revoked TO shop_intern;
GRANT SELECT ON TABLE shop.sales TO shop_analyst;
GRANT SELECT ON TABLE shop.sales TO shop_intern;
GRANT SELECT ON TABLE shop.summary TO shop_analyst;
GRANT SELECT ON TABLE shop.summary TO shop_intern;
GRANT SELECT ON TABLE shop.tiers TO shop_analyst;
GRANT SELECT ON TABLE shop.tiers TO shop_intern;
GRANT SELECT ON TABLE shop.visits TO shop_analyst;
GRANT SELECT ON TABLE shop.visits TO shop_intern;
GRANT SELECT ON TABLE shop.with_policy TO shop_analyst;
GRANT SELECT ON TABLE shop.with_policy TO shop_intern;
ALTER DEFAULT PRIVILEGES FOR ROLE postgres IN SCHEMA shop GRANT SELECT ON TABLES TO shop_analyst;
ALTER DEFAULT PRIVILEGES FOR ROLE postgres IN SCHEMA shop GRANT SELECT ON TABLES TO shop_intern;
