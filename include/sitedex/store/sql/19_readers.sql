-- Views that show each role just the sites that `sitedex db grant` gave it.
--
-- To add one, write a private view `all_NAME` with a column `site`, and `call sitedex.create_reader_view('NAME')`.
-- An index must lead from a site to its rows.

-- The grants whose role exists. After a restore, roles are matched by name, because their oids may have changed.
create or replace view sitedex.reader as
select pg_roles.oid::regrole as role, sites, id as grant_id
from sitedex.role_grant join pg_roles on pg_roles.oid = case
    when restore_id is not distinct from (select change_id from sitedex.restore) then role_id
    else to_regrole(quote_ident(role_name))
end;

-- The session's role. In a function that runs with its owner's rights, current_user is that owner.
create or replace function sitedex.caller() returns name
language sql stable parallel safe as $$
    select coalesce(nullif(current_setting('role'), 'none'), session_user)::name
$$;

-- The names of the sites to which a role is confined, or null if it may read them all.
create or replace function sitedex.sites_of_role(member name) returns text[]
language plpgsql stable parallel safe as $$
begin
    if has_table_privilege(member, 'sitedex.document', 'select') then
        return null;
    end if;
    return (
        select case
            -- A role that an administrator has let into the view by hand is not confined.
            when count(*) = 0 and has_table_privilege(member, 'sitedex.documents', 'select')
                and not has_table_privilege(member, 'sitedex.grant_mark', 'select') then null
            when bool_or(reader.sites is null) then null
            else coalesce(array_agg(site) filter (where site is not null), '{}')
        end
        from sitedex.reader left join unnest(reader.sites) as site on true
        where pg_has_role(member, reader.role::oid, 'usage')
    );
end
$$;

create or replace function sitedex.granted_sites() returns text[]
language plpgsql stable parallel safe security definer set search_path = pg_catalog, pg_temp as $$
begin
    return sitedex.sites_of_role(sitedex.caller());
end
$$;

-- The caller's rows of a view `all_NAME`, which is given by its type: `granted_rows(null::sitedex.all_documents)`.
-- It is a function because EXPLAIN cannot look inside one. With a security barrier or row security, EXPLAIN would
-- reveal how many rows of other sites meet a condition. Long values are read only if the caller uses them.
-- The settings stop a caller from forcing a plan that visits other sites' rows, or from printing the plan.
create or replace function sitedex.granted_rows(row_type anyelement) returns setof anyelement
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp set jit = off set debug_print_plan = off
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set enable_material = off
set enable_indexscan = on set enable_bitmapscan = on set enable_nestloop = on
as $$
declare
    source constant regclass := (
        select oid from pg_class
        where reltype = pg_typeof(row_type) and relnamespace = 'sitedex'::regnamespace
            and relkind = 'v' and starts_with(relname, 'all_')
    );
    site_name text;
begin
    if source is null then
        raise insufficient_privilege using message = format('permission denied for %s', pg_typeof(row_type));
    end if;
    for site_name in
        select distinct unnest(coalesce(sitedex.granted_sites(), array(select name from sitedex.site)))
    loop
        return query execute format('select * from %s where site = $1', source) using site_name;
    end loop;
end
$$;

-- Marked immutable so that the planner calls it, and leaves the tables out of a confined role's plan, whose estimates
-- would reveal other sites. A cached plan may hold another role's answer, so this never decides access.
create or replace function sitedex.is_planned_for_all_sites() returns boolean
language plpgsql immutable parallel safe security definer set search_path = pg_catalog, pg_temp as $$
begin
    return sitedex.granted_sites() is null;
end
$$;

-- A view calls these with its reader's privileges, and a database's defaults may withhold them.
grant execute on function sitedex.granted_rows, sitedex.is_planned_for_all_sites to public;

-- Roles that may read every site go straight to the tables, so that their conditions can use the indexes.
-- `selection` makes the view's rows out of the caller's rows of `all_NAME`, for which its %s stands.
create or replace procedure sitedex.create_reader_view(view_name text, selection text default null)
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    is_new constant boolean := to_regclass(format('sitedex.%I', view_name)) is null;
    readable constant text := format(
        'select * from sitedex.%1$I where %2$s
        union all
        select * from sitedex.granted_rows(null::sitedex.%1$I) where not (%2$s)',
        'all_' || view_name,
        'sitedex.is_planned_for_all_sites() and (select sitedex.granted_sites()) is null'
    );
    grantee regrole;
begin
    execute format(
        'create or replace view sitedex.%I as %s',
        view_name, coalesce(format(selection, '(' || readable || ')'), readable)
    );
    -- Earlier grants cover a new view too, unless their role has since been shut out by hand.
    for grantee in
        select role from sitedex.reader where is_new and has_table_privilege(role::oid, 'sitedex.documents', 'select')
    loop
        execute format('grant select on sitedex.%I to %s', view_name, grantee);
    end loop;
end
$$;
