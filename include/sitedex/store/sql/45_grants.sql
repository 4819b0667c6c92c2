-- The privileges of a granted role, each as the text between GRANT and TO.
create or replace function sitedex.reader_privileges() returns text[]
language sql stable set search_path = pg_catalog, pg_temp as $$
    select array[
        'usage on schema sitedex',
        'select on sitedex.alembic_version, sitedex.grant_mark',
        (
            select 'select on ' || string_agg(format('sitedex.%I', substr(viewname, length('all_') + 1)), ', ')
            from pg_views where schemaname = 'sitedex' and starts_with(viewname, 'all_')
        ), (
            -- Only these run with their owner's rights, and each checks the caller's sites.
            select 'execute on function ' || string_agg(oid::regprocedure::text, ', ')
            from pg_proc where pronamespace = 'sitedex'::regnamespace and prosecdef
        )
    ]
$$;

-- Lets a role search and read these sites, or all of them for null, in place of what it was granted before.
create or replace function sitedex.grant_sites(role_name text, sites text[]) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    grantee constant regrole := (select oid from pg_roles where rolname = role_name);
    newcomers constant name[] := array(
        select rolname from pg_roles where not has_table_privilege(oid, 'sitedex.changes', 'select')
    );
    privilege text;
begin
    if grantee is null then
        raise invalid_parameter_value using message = format('the database has no role %I: create it first', role_name);
    elsif sites is not null and has_table_privilege(role_name, 'sitedex.document', 'select') then
        raise invalid_parameter_value using message = format(
            'the role %I can read sitedex''s own tables, so it cannot be confined to some sites', role_name
        );
    end if;
    -- Users also call this function directly, so it makes the commit wait for the disk.
    if current_setting('synchronous_commit') = 'off' then
        set local synchronous_commit = on;
    end if;
    lock table sitedex.feed_reader in exclusive mode;
    delete from sitedex.role_grant where id in (select grant_id from sitedex.reader where role = grantee);
    insert into sitedex.role_grant (role_name, role_id, restore_id, sites)
    values (role_name, grantee, (select change_id from sitedex.restore), sites);
    foreach privilege in array sitedex.reader_privileges() loop
        execute format('grant %s to %I', privilege, role_name);
    end loop;
    perform sitedex.note_readers(newcomers);
end
$$;

-- Takes back a role's grant. After a restore, there may be one for a role that this server lacks.
create or replace function sitedex.revoke_sites(grantee text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    grantee_id constant oid := (select oid from pg_roles where rolname = grantee);
    privilege text;
begin
    if has_table_privilege(grantee_id, 'sitedex.document', 'select') then
        raise invalid_parameter_value using message = format(
            'the role %I can read sitedex''s own tables, so it cannot be shut out', grantee
        );
    end if;
    perform sitedex.note_readers();
    delete from sitedex.role_grant where role_name = grantee;
    if not found then
        raise invalid_parameter_value using message = format('the role %I has no grant of its own', grantee);
    elsif grantee_id is not null then
        foreach privilege in array sitedex.reader_privileges() loop
            execute format('revoke %s from %I', privilege, grantee);
        end loop;
    end if;
    perform sitedex.note_readers();
end
$$;
