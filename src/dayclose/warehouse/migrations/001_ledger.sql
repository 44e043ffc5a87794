-- The ledger. Rows are only ever added.

create table dayclose.roles (
    duty text primary key,
    name text not null
);

create table dayclose.runs (
    id bigint generated always as identity primary key,
    pipeline text not null,
    business_date date not null,
    key text not null,  -- what the phases of one run call it; on a cluster, Airflow's run
    kind text not null,  -- close, backfill, restate, adhoc, rollback, adopt, skip, or test, which stands aside
    actor text not null,
    approver text,
    reason text,
    commit text,
    image text,
    release text not null,
    started_at timestamptz not null default clock_timestamp()
);
create index on dayclose.runs (pipeline, business_date, id);

create table dayclose.events (
    id bigint generated always as identity primary key,
    run bigint not null references dayclose.runs,
    phase text not null,  -- wait, ingest:<source>, build, gate, publish or teardown
    status text not null check (status in ('started', 'late', 'done', 'waiting', 'failed', 'refused')),
    message text,
    image text,
    at timestamptz not null default clock_timestamp()
);
create index on dayclose.events (run, phase, id);

create table dayclose.loads (
    id bigint generated always as identity primary key,
    run bigint not null references dayclose.runs,
    source text not null,
    table_name text,  -- in the run's load schema; null where the date's published rows are used again
    row_count bigint not null,
    inputs jsonb not null,  -- [{name, sha256, ...}]
    at timestamptz not null default clock_timestamp()
);
create index on dayclose.loads (run, source, id);

-- The newest attempt of a run holds its workspace, which is named after it.
create table dayclose.attempts (
    id bigint generated always as identity primary key,
    run bigint not null references dayclose.runs,
    phase text not null check (phase in ('build', 'gate')),
    commit text,
    image text,
    release text not null,
    at timestamptz not null default clock_timestamp()
);
create index on dayclose.attempts (run, id);

create table dayclose.plans (
    attempt bigint primary key references dayclose.attempts,
    plan json not null
);

create table dayclose.node_results (
    id bigint generated always as identity primary key,
    attempt bigint not null references dayclose.attempts,
    node text not null,
    status text not null check (status in ('success', 'pass', 'warn', 'waived', 'fail', 'error', 'skipped')),
    message text,
    failures bigint,
    sql text,
    started_at timestamptz,
    finished_at timestamptz,
    reused boolean not null default false,  -- it stands from an earlier attempt or publication
    unique (attempt, node)
);

-- A build attempt that ended well.
create table dayclose.builds (
    attempt bigint primary key references dayclose.attempts,
    schema_readers jsonb not null,  -- by official schema, the roles that the project's hooks let in
    tableless jsonb not null default '[]',  -- the nodes that left no table, as when a hook drops it
    at timestamptz not null default clock_timestamp()
);

create table dayclose.checks (
    id bigint generated always as identity primary key,
    attempt bigint not null references dayclose.attempts,
    name text not null,
    status text not null check (status in ('pass', 'warn', 'waived', 'fail', 'error')),
    message text not null,
    measured jsonb not null,
    unique (attempt, name)
);

create table dayclose.verdicts (
    attempt bigint primary key references dayclose.attempts,
    build bigint not null references dayclose.builds,
    passed boolean not null,
    waived boolean not null,
    at timestamptz not null default clock_timestamp()
);

create table dayclose.waivers (
    id bigint generated always as identity primary key,
    run bigint not null references dayclose.runs,
    basis text not null,  -- the inputs and release that were judged; other data voids the waiver
    name text not null,
    actor text not null,
    approver text,
    reason text not null,
    at timestamptz not null default clock_timestamp()
);

create table dayclose.publications (
    id bigint generated always as identity primary key,
    pipeline text not null,
    business_date date not null,
    run bigint not null unique references dayclose.runs,
    gate bigint references dayclose.verdicts,  -- null for adopted tables
    restores bigint references dayclose.publications,  -- what a rollback brought back
    ordered boolean not null,  -- whether it read the past
    parent bigint references dayclose.publications,
    waived boolean not null,
    at timestamptz not null default clock_timestamp()
);
create index on dayclose.publications (pipeline, business_date, id);

-- The tables that dayclose created or adopted, and the unpublished ones whose state it carries.
create table dayclose.relations (
    id bigint generated always as identity primary key,
    pipeline text not null,
    schema_name text not null,
    table_name text not null,
    unique (schema_name, table_name)
);

create table dayclose.versions (
    publication bigint not null references dayclose.publications,
    relation bigint not null references dayclose.relations,
    business_date date not null,
    official boolean not null,
    date_column text,
    first_date date,  -- with business_date, the dates that it owns; null for all earlier ones
    materialized text,
    archive text,  -- the table in dayclose_archive with an undated version's rows
    shape jsonb,  -- null where a rollback took the table out of the date
    row_count bigint not null,
    primary key (publication, relation)
);
create index on dayclose.versions (relation, business_date, publication);

create table dayclose.prunings (
    publication bigint primary key references dayclose.publications,
    at timestamptz not null default clock_timestamp()
);

create table dayclose.finished_restatements (
    pipeline text not null,
    request text not null,
    at timestamptz not null default clock_timestamp()
);

create schema dayclose_archive;

-- Each date's newest publication. One is stale once its parent is not the publication before it, or is stale.
create view dayclose.published as
with newest as (
    select distinct on (pipeline, business_date) *, coalesce(restores, id) as origin
    from dayclose.publications
    order by pipeline, business_date, id desc
), linked as (
    select *,
        ordered and parent is distinct from lag(origin) over dates as orphaned,
        count(*) filter (where not ordered) over dates as chain
    from newest
    window dates as (partition by pipeline order by business_date)
)
select id, pipeline, business_date, run, gate, origin, ordered, parent, waived, at,
    bool_or(orphaned) over (partition by pipeline, chain order by business_date) as stale
from linked;

create view dayclose.run_states as
select runs.*,
    case
        when published then 'published'
        when kind = 'skip' then 'skipped'
        when kind = 'test' then 'test'
        when trouble.status in ('failed', 'refused') then 'quarantined'
        when not newest then 'superseded'
        when trouble.status is not null then 'waiting'
        else 'running'
    end as state,
    newest,
    trouble.phase,
    trouble.message
from dayclose.runs
-- Look-ups by index. Given joins or a plain EXISTS, the planner goes through every run or publication.
cross join lateral (
    select (select id from dayclose.publications where run = runs.id) is not null as published,
        not exists (
            select from dayclose.runs later
            where (later.pipeline, later.business_date) = (runs.pipeline, runs.business_date) and later.id > runs.id
                and 'test' not in (later.kind, runs.kind)
        ) as newest
) facts
left join lateral (
    select *
    from (
        select distinct on (phase) * from dayclose.events
        where run = runs.id and not exists (select from dayclose.publications where run = runs.id)
        order by phase, id desc
    ) last
    where (status in ('failed', 'refused', 'waiting', 'late') or (phase, status) = ('wait', 'started'))
        -- Teardown speaks for a pod that died without a word, until something is tried again.
        and (phase <> 'teardown' or id = (select max(id) from dayclose.events where run = runs.id))
    order by status in ('failed', 'refused') desc, id
    limit 1
) trouble on true;

-- `state` is what readers have for the date. `run_state` is how its newest run stands, which differs
-- while a published date is being rebuilt or its rebuild is quarantined.
create view dayclose.dates as
select runs.pipeline, runs.business_date,
    case
        when published.stale then 'stale'
        when published.waived then 'waived'
        when published.id is not null then 'published'
        else runs.state
    end as state,
    coalesce(published.stale, false) as stale,
    coalesce(published.waived, false) as waived,
    published.id as publication,
    published.at as published_at,
    runs.id as run,
    runs.state as run_state,
    runs.started_at,
    runs.phase,
    runs.message
from dayclose.run_states runs
left join dayclose.published using (pipeline, business_date)
where runs.newest and kind <> 'test';

-- For dashboards.
create view dayclose.latest as
select distinct on (pipeline) pipeline, business_date, at as published_at, stale, waived
from dayclose.published
order by pipeline, business_date desc;

-- The phases' roles may not create schemas. These functions let them keep workspaces, and touch nothing else.

-- Creates the schema if need be, and shuts out all but the phases. Returns the roles that it shut out.
create function dayclose.secure_workspace_schema(schema_name text) returns setof text
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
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

create function dayclose.workspace_name(attempt bigint) returns text
language sql immutable as $$ select 'dayclose_w' || to_char(attempt, 'FM00000000') $$;

create function dayclose.hand_over_workspace(attempt bigint) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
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

create function dayclose.clear_workspace(attempt bigint) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    name text;
begin
    for name in select nspname from pg_namespace where left(nspname, 18) = dayclose.workspace_name(attempt) loop
        execute format('drop schema %I cascade', name);
    end loop;
end $$;

revoke all on function dayclose.secure_workspace_schema, dayclose.hand_over_workspace, dayclose.clear_workspace
from public;
