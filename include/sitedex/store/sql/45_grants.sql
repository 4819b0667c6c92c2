-- Lets a role search and read these sites, or all of them for null, in place of what it was granted before.
create or replace function sitedex.grant_sites(role_name text, sites text[]) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    grantee constant regrole := (select oid from pg_roles where rolname = role_name);
    reader_views constant text := (
        select string_agg(format('sitedex.%I', substr(viewname, length('all_') + 1)), ', ')
        from pg_views where schemaname = 'sitedex' and starts_with(viewname, 'all_')
    );
    -- Only these run with their owner's rights, and each checks the caller's sites.
    entry_points constant text := (
        select string_agg(oid::regprocedure::text, ', ') from pg_proc
        where pronamespace = 'sitedex'::regnamespace and prosecdef
    );
begin
    if grantee is null then
        raise invalid_parameter_value using message = format('the database has no role %I: create it first', role_name);
    elsif sites is not null and has_table_privilege(role_name, 'sitedex.document', 'select') then
        raise invalid_parameter_value using message = format(
            'the role %I can read sitedex''s own tables, so it cannot be confined to some sites', role_name
        );
    end if;
    insert into sitedex.reader values (grantee, sites) on conflict (role) do update set sites = excluded.sites;
    execute format('grant usage on schema sitedex to %I', role_name);
    execute format('grant select on %s, sitedex.alembic_version to %I', reader_views, role_name);
    execute format('grant execute on function %s to %I', entry_points, role_name);
end
$$;
