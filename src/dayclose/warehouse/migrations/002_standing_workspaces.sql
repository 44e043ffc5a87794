-- Workspaces outlive their closes, and the archives hold changes.

-- Only an official table belongs to one pipeline alone. Each may have a private table of any name.
alter table dayclose.relations
    drop constraint relations_schema_name_table_name_key,
    add unique (schema_name, table_name, pipeline);

alter table dayclose.versions
    add rows_at bigint,  -- the point at which `archive` gives its rows; null for its own publication
    add definition text,  -- in dayclose_archive.definitions; null where `shape` says all that is known
    alter row_count drop not null;  -- a view's rows are not counted

-- The functions and sequences that the build left, in dayclose_archive.definitions.
alter table dayclose.publications add objects text;

alter table dayclose.builds
    add facts jsonb,
    alter schema_readers drop not null;

-- SQL can hold data and the values of env_var, so it is kept with the rows and pruned with them.
create table dayclose_archive.definitions (
    digest text primary key,
    definition json not null
);

-- The newest lease of a workspace holds it. A workspace is numbered after the attempt that made it.
create table dayclose.leases (
    id bigint generated always as identity primary key,
    workspace bigint not null references dayclose.attempts,
    attempt bigint not null references dayclose.attempts
);
create index on dayclose.leases (workspace, id);
create index on dayclose.leases (attempt);

-- What a node or a hook did beyond its place in dbt's graph.
create table dayclose.effects (
    attempt bigint not null references dayclose.attempts,
    node text not null,
    kind text not null check (kind in ('reads', 'reads_its_past', 'writes')),
    schema_name text not null,
    table_name text not null,
    primary key (attempt, node, kind, schema_name, table_name)
);

-- The columns that users renamed in official tables.
create table dayclose.renames (
    publication bigint not null references dayclose.publications,
    relation bigint not null references dayclose.relations,
    old_name text not null,
    new_name text not null,
    primary key (relation, publication, old_name)
);

-- The published dates that a later publication took out of a dated table.
create table dayclose.removals (
    publication bigint not null references dayclose.publications,
    relation bigint not null references dayclose.relations,
    business_date date not null,
    row_count bigint not null,
    primary key (business_date, relation, publication)
);

-- An undated archive of format 1 is a list of changes in which each row was added once.
do $$
declare
    name text;
begin
    for name in select tablename from pg_tables where schemaname = 'dayclose_archive' and tablename <> 'definitions' loop
        execute format('alter table dayclose_archive.%I replica identity full', name);
        if name like 'undated\_%' then
            execute format('alter table dayclose_archive.%I drop dayclose_hash_high, drop dayclose_hash_low,
                add dayclose_count bigint not null default 1', name);
        end if;
    end loop;
end $$;

-- The version with which a model became dated owns the rows that it had until then.
do $$
declare
    first_dated record;
    archive text;
begin
    for first_dated in
        select relation, publication from (
            select *, lag(date_column is null) over (partition by relation order by business_date, publication) as was_undated
            from dayclose.versions
        ) ordered
        where was_undated and date_column is not null and first_date is not null
            and materialized not in ('table', 'view', 'materialized_view')
    loop
        update dayclose.versions set first_date = null
        where (relation, publication) = (first_dated.relation, first_dated.publication);
        for archive in
            select tablename from pg_tables
            where schemaname = 'dayclose_archive' and starts_with(tablename, format('dated_%s_', first_dated.relation))
        loop
            execute format('update dayclose_archive.%I set dayclose_from = $1
                where dayclose_from is null and dayclose_until > $1', archive) using first_dated.publication;
        end loop;
    end loop;
end $$;

-- Format 1 kept the rows that PostgreSQL quotes in its errors.
do $$
declare
    name text;
    detail constant text := '\s*(DETAIL:  |Failing row contains).*';
    value constant text := '((?:invalid input syntax for type [^:]*|out of range): )".*';
begin
    foreach name in array array['events', 'node_results'] loop
        execute format($update$
            update dayclose.%I set message = regexp_replace(regexp_replace(message, $1, ''), $2, '\1"…"')
            where message ~ $1 or message ~ $2$update$, name) using detail, value;
    end loop;
end $$;

-- It also kept SQL with the values of env_var in it. That moves to where only the publish role can read it.
create table dayclose_archive.format_1_sql as select id, sql from dayclose.node_results where sql is not null;
update dayclose.node_results set sql = null where sql is not null;

-- Default privileges on schemas must not open the archive.
do $$
declare
    name text;
begin
    for name in
        select coalesce(rolname, 'public')
        from pg_default_acl cross join aclexplode(defaclacl) left join pg_roles on pg_roles.oid = grantee
        where defaclobjtype = 'n' and defaclrole = current_user::text::regrole and grantee <> defaclrole
    loop
        execute format('revoke all on schema dayclose_archive from %I', name);
    end loop;
end $$;

create function dayclose.refuse_edit_by_hand() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if current_setting('dayclose.publishing', true) is distinct from 'on' then
        raise exception '%.% is published by the dayclose pipeline %, and its rows cannot be edited by hand',
            tg_table_schema, tg_table_name, tg_argv[0]
        using errcode = 'object_not_in_prerequisite_state',
            hint = 'Correct the input or the model, then: dayclose run PIPELINE --date DATE, '
                'or dayclose restate PIPELINE --from DATE --reason REASON';
    end if;
    return null;
end $$;

-- The phases' roles may not create schemas. These functions let them keep workspaces, and touch nothing else.
drop function dayclose.secure_workspace_schema, dayclose.hand_over_workspace, dayclose.clear_workspace,
    dayclose.workspace_name;

-- Creates the schema if need be, and shuts out all but the phases.
create function dayclose.create_private_schema(schema_name text, official_name text) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
declare
    entry record;
    writer text := case when schema_name like 'dayclose\_l%' then 'ingest' else 'build' end;
    writer_role text := (select name from dayclose.roles where duty = writer);
    -- An empty schema that takes the project's grants on a schema. Only its owner can make those.
    takes_grants boolean := schema_name like 'dayclose\_g%';
begin
    if schema_name !~ '^dayclose_[fglqwx][0-9]{8}' then
        raise exception '% is not the name of a workspace', schema_name;
    end if;
    if not exists (select from pg_namespace where nspname = schema_name) then
        execute format('create schema %I', schema_name);
        execute format('comment on schema %I is %L', schema_name, official_name);
        if takes_grants and writer_role is not null then
            execute format('alter schema %I owner to %I', schema_name, writer_role);
        end if;
        for entry in select * from dayclose.roles where duty in (writer, 'build') loop
            execute format('grant %s on schema %I to %I',
                case when entry.duty = writer then 'usage, create' else 'usage' end, schema_name, entry.name);
        end loop;
    end if;
    for entry in
        select distinct coalesce(rolname, 'public') as name
        from pg_namespace cross join aclexplode(nspacl) left join pg_roles on pg_roles.oid = grantee
        where nspname = schema_name and grantee <> nspowner and not takes_grants
            and not exists (select from dayclose.roles where duty in (writer, 'build') and name = rolname)
    loop
        execute format('revoke all on schema %I from %I cascade', schema_name, entry.name);
    end loop;
end $$;

create function dayclose.drop_private_schema(schema_name text) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
    if schema_name !~ '^dayclose_[fgqwx][0-9]{8}' then
        raise exception '% is not the name of a workspace', schema_name;
    end if;
    execute format('drop schema if exists %I cascade', schema_name);
end $$;

-- Each of dbt's connections calls this first. Its lock is how the next holder finds the connection, to end it.
create function dayclose.enter_workspace(wanted bigint, holder bigint) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform pg_advisory_lock_shared(1684108387, wanted::int);
    if holder <> (select attempt from dayclose.leases where workspace = wanted order by id desc limit 1) then
        raise exception 'a newer attempt has taken over the workspace';
    end if;
end $$;

revoke all on function dayclose.create_private_schema, dayclose.drop_private_schema from public;
