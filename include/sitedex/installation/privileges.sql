-- name: facts
select quote_ident(current_user) as user_name,
    current_setting('transaction_read_only')::boolean as is_read_only,
    exists (select from pg_extension where extname = 'plpgsql') as has_plpgsql

-- name: missing_privileges
with schema as (
    select oid from pg_namespace where nspname = 'sitedex'
), tables as (
    select oid from pg_class where relnamespace = (select oid from schema) and relkind = 'r'
)
select 'create on database ' || quote_ident(current_database())
where not exists (select from schema) and not has_database_privilege(current_database(), 'create')
union all
select 'usage on schema sitedex' from schema where not has_schema_privilege(oid, 'usage')
union all
select 'create on schema sitedex' from schema
where not exists (select from tables) and not has_schema_privilege(oid, 'create')
union all
select 'select, insert, update, delete on all tables in schema sitedex'
where exists (
    select from tables, unnest(array['select', 'insert', 'update', 'delete']) as privilege
    where not has_table_privilege(oid, privilege)
)
union all
select 'execute on all functions in schema sitedex'
where exists (
    select from pg_proc where pronamespace = (select oid from schema) and not has_function_privilege(oid, 'execute')
)
