-- One JSON object for each relation that `wanted` lists by oid. It runs with pg_catalog as the only schema in the
-- search path, so that every other name comes out with its schema.
select coalesce(json_agg(json_build_object(
    'schema', nspname,
    'table', c.relname,
    'oid', c.oid::bigint,
    'kind', case relkind when 'r' then 'table' when 'v' then 'view' when 'm' then 'materialized view'
        when 'p' then 'partitioned table' when 'f' then 'foreign table' when 'S' then 'sequence'
        when 'c' then 'type' else 'index' end,
    'is_ours', relowner = (select oid from pg_roles where rolname = current_user),
    'owner', pg_get_userbyid(relowner),
    'columns', coalesce(attributes.columns, '[]'),
    'not_null', attributes.not_null,
    'generated', attributes.generated,
    'query', case when relkind in ('v', 'm') then rtrim(pg_get_viewdef(c.oid), ';') end,
    'options', reloptions,
    'is_unlogged', relpersistence = 'u',
    'is_populated', relispopulated,
    'replica_identity', relreplident,
    'partition_by', case when relkind = 'p' then pg_get_partkeydef(c.oid) end,
    'partition', case when relispartition then json_build_object(
        'root', pg_partition_root(c.oid)::oid::bigint,
        'level', (select count(*) from pg_partition_ancestors(c.oid)),
        'parent', (select inhparent::regclass::text from pg_inherits where inhrelid = c.oid),
        'bound', pg_get_expr(relpartbound, c.oid),
        'condition', coalesce(pg_get_partition_constraintdef(c.oid), 'true')
    ) end,
    'comments', (
        select json_object_agg(coalesce(attname, ''), description order by objsubid) from pg_description
        left join pg_attribute on (attrelid, attnum) = (objoid, objsubid)
        where objoid = c.oid and classoid = 'pg_class'::regclass
    ),
    'indexes', case when relhasindex then (
        select json_object_agg(i.relname, case when indisunique then 'UNIQUE ' else '' end
            || substring(pg_get_indexdef(indexrelid) from ' (USING (?:\w+|"[^"]+") \(.*)$') order by i.relname)
        from pg_index join pg_class i on i.oid = indexrelid
        where indrelid = c.oid and not i.relispartition
    ) end,
    'attached', (
        select json_object_agg(name, statement order by name) from (
            select case contype when 'f' then 'foreign key ' else 'constraint ' end || conname,
                format('alter table %s add constraint %I %s', c.oid::regclass, conname, pg_get_constraintdef(oid))
            from pg_constraint
            where conrelid = c.oid and contype in ('c', 'f', 'p', 'u', 'x') and conislocal and conparentid = 0
            union all
            select 'default ' || attname,
                format('alter table %s alter %I set default %s', c.oid::regclass, attname, pg_get_expr(adbin, adrelid))
            from pg_attrdef join pg_attribute on (attrelid, attnum) = (adrelid, adnum)
            where adrelid = c.oid and attgenerated = ''
            union all
            select 'trigger ' || tgname, pg_get_triggerdef(oid) || case when tgenabled = 'O' then '' else format(
                '; alter table %s %s trigger %I', c.oid::regclass,
                case tgenabled when 'D' then 'disable' when 'A' then 'enable always' else 'enable replica' end, tgname
            ) end
            from pg_trigger
            where relhastriggers and tgrelid = c.oid and not tgisinternal and tgparentid = 0 and tgname !~ '^dayclose_'
            union all
            select 'statistics ' || stxname, pg_get_statisticsobjdef(oid) from pg_statistic_ext where stxrelid = c.oid
            union all
            select 'clustering', format('alter table %s cluster on %I', c.oid::regclass, i.relname)
            from pg_index join pg_class i on i.oid = indexrelid where indrelid = c.oid and indisclustered
            union all
            select 'replica identity', format('alter table %s replica identity %s', c.oid::regclass, case relreplident
                when 'f' then 'full' when 'n' then 'nothing' else 'using index ' || (
                    select quote_ident(relname) from pg_index join pg_class on oid = indexrelid
                    where indrelid = c.oid and indisreplident
                ) end)
            where relkind in ('r', 'p') and relreplident <> 'd'
        ) attached (name, statement)
    ),
    'grants', (
        select json_agg(distinct jsonb_build_array(
            privilege_type, case grantee when 0 then 'public' else pg_get_userbyid(grantee) end, name, is_grantable
        ))
        from (
            select '', relacl union all
            select attname::text, attacl from pg_attribute where attrelid = c.oid and attacl is not null and not attisdropped
        ) lists (name, list), aclexplode(list)
        where grantee <> relowner
    ),
    'row_security', relrowsecurity,
    'forces_row_security', relforcerowsecurity,
    'policies', (
        select json_object_agg(polname, json_build_array(
            polpermissive,
            case polcmd when 'r' then 'select' when 'a' then 'insert' when 'w' then 'update' when 'd' then 'delete'
                else 'all' end,
            array(select case role when 0 then 'public' else pg_get_userbyid(role) end from unnest(polroles) role order by 1),
            concat('using (' || pg_get_expr(polqual, polrelid) || ')',
                ' with check (' || pg_get_expr(polwithcheck, polrelid) || ')')
        ) order by polname)
        from pg_policy where polrelid = c.oid
    ),
    'own_triggers', case when relhastriggers then array(
        select tgname from pg_trigger where tgrelid = c.oid and tgname ~ '^dayclose_'
    ) end,
    -- It changes with whatever can change rows behind a capture trigger's back.
    'signature', md5(concat_ws(' ', c.oid, relfilenode, attributes.numbered, case when relhastriggers then (
        select string_agg(concat(oid, ':', xmin), ' ' order by oid) from pg_trigger
        where tgrelid = c.oid and tgname ~ '^dayclose_'
    ) end))
)), '[]')::text
from pg_class c
join pg_namespace n on n.oid = relnamespace
cross join lateral (
    select
        json_agg(json_build_array(attname, format_type(atttypid, atttypmod) || case
            when attcollation <> (select typcollation from pg_type where oid = atttypid)
            then ' collate ' || attcollation::regcollation else '' end) order by attnum) as columns,
        json_agg(attname order by attnum) filter (where attnotnull) as not_null,
        json_object_agg(attname, case
            when attgenerated <> '' then format(
                'generated always as (%s) %s',
                (select pg_get_expr(adbin, adrelid) from pg_attrdef where (adrelid, adnum) = (attrelid, attnum)),
                case attgenerated when 's' then 'stored' else 'virtual' end)
            when attidentity = 'a' then 'generated always as identity'
            else 'generated by default as identity' end
        ) filter (where attgenerated <> '' or attidentity <> '') as generated,
        string_agg(concat_ws(':', attnum, attname, atttypid, atttypmod), ' ' order by attnum) as numbered
    from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped
) attributes
where c.oid = any(array({wanted}))
