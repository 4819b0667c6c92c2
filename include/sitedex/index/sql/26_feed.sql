-- The change feed as each role reads it. After a restore, or a change of its sites, a reader must start again from 0.

create or replace function sitedex.are_same_sites(one text[], other text[]) returns boolean
language sql immutable as $$
    select coalesce(one @> other and one <@ other, one is null and other is null)
$$;

-- Whether a role's sites differ from those in `feed_reader`. PostgreSQL has no trigger for a change of role membership,
-- so this is checked afterwards.
create or replace function sitedex.has_unnoted_sites(member name) returns boolean
language sql stable as $$
    select coalesce(
        (
            select not sitedex.are_same_sites(sites, sitedex.sites_of_role(member))
            from sitedex.feed_reader where role_name = member
        ),
        not has_table_privilege(member, 'sitedex.document', 'select')
            and exists (select from sitedex.reader where pg_has_role(member, role::oid, 'usage'))
    )
$$;

-- Brings the grants up to date with PostgreSQL's roles, and gives a horizon to each role whose sites have changed.
-- `newcomers` could read nothing until now, so they need none. Whoever changes a grant takes the same lock first.
create or replace function sitedex.note_readers(newcomers name[] default '{}') returns void
language plpgsql set search_path = pg_catalog, pg_temp set jit = off as $$
declare
    restored constant bigint := (select change_id from sitedex.restore);
begin
    lock table sitedex.feed_reader in exclusive mode;
    delete from sitedex.role_grant
    where restore_id is not distinct from restored and role_id not in (select oid from pg_roles);
    update sitedex.role_grant set role_name = pg_get_userbyid(role), role_id = role, restore_id = restored
    from sitedex.reader
    where id = grant_id and (role_name <> pg_get_userbyid(role) or restore_id is distinct from restored);

    insert into sitedex.feed_reader
    select rolname, sitedex.sites_of_role(rolname), case when not (
        rolname = any(newcomers) and rolname not in (select role_name from sitedex.feed_reader)
    ) then sitedex.take_change_ids(1) end
    from pg_roles where sitedex.has_unnoted_sites(rolname)
    on conflict (role_name) do update set sites = excluded.sites, changed_id = excluded.changed_id;
end
$$;

create or replace function sitedex.note_readers_at_commit() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    if exists (select from sitedex.role_grant) then
        perform sitedex.note_readers();
    end if;
    return null;
end
$$;

drop trigger if exists note_readers on sitedex.crawl;
create constraint trigger note_readers after insert on sitedex.crawl
deferrable initially deferred for each row execute function sitedex.note_readers_at_commit();

-- A reader of the caller's role whose last id is below this one must start again. Null if none must.
create or replace function sitedex.feed_start() returns bigint
language sql stable as $$
    select greatest(
        (select change_id from sitedex.restore),
        (select changed_id from sitedex.feed_reader where role_name = sitedex.caller())
    )
$$;

-- If the caller's sites have changed at an unknown time, every id counts as below the horizon.
-- The session remembers the start that it has seen, for `unseen_start`.
create or replace function sitedex.own_horizon() returns bigint
language plpgsql stable security definer set search_path = pg_catalog, pg_temp as $$
begin
    perform set_config('sitedex.seen_start', concat(sitedex.feed_start(), ' ', sitedex.caller()), false);
    return case when sitedex.has_unnoted_sites(sitedex.caller()) then 9223372036854775807 else sitedex.feed_start() end;
end
$$;

-- The feed's start, if it has moved since this session read the horizons. The feed then ends before it. Otherwise a
-- reader in the middle of its run would pass the new horizon, and never learn that it must start again.
create or replace function sitedex.unseen_start() returns bigint
language sql stable parallel safe security definer set search_path = pg_catalog, pg_temp as $$
    select start
    from sitedex.feed_start() as start, regexp_match(current_setting('sitedex.seen_start', true), '^(\d*) (.*)') as seen
    where seen[2] = sitedex.caller() and seen[1] <> start::text
$$;

-- If the caller's newest change is below the feed's start, it is shown with the start's id. Otherwise a reader that has
-- read everything would stay below the start, and would start again in every run.
create or replace function sitedex.change_at_start()
returns table (id bigint, change_id bigint, site text, url text, change text, changed_at timestamptz, crawl_id bigint)
language plpgsql stable parallel safe security definer rows 1
set search_path = pg_catalog, pg_temp set jit = off set debug_print_plan = off as $$
#variable_conflict use_column
declare
    start constant bigint := sitedex.feed_start();
    granted constant text[] := sitedex.granted_sites();
    newest bigint;
begin
    if start is null then
        return;
    elsif granted is null then
        newest := (select max(id) from sitedex.change);
    else
        -- The row comparison makes the planner use the index on (site, id).
        newest := (
            select max(id) from unnest(granted) as name, lateral (
                select id, site from sitedex.change where (site, id) <= (name, 9223372036854775807)
                order by site desc, id desc limit 1
            ) as last
            where site = name
        );
    end if;
    return query
    select id, start, coalesce(former_site, site), url collate "default", change, changed_at, crawl_id
    from sitedex.change where id = newest and id < start;
end
$$;

grant execute on function sitedex.own_horizon, sitedex.unseen_start, sitedex.change_at_start to public;

create or replace view sitedex.all_changes as
select id as change_id, site, former_site, url collate "default" as url, change, changed_at, crawl_id
from sitedex.change;

call sitedex.create_reader_view('changes', $$
    select change_id, coalesce(former_site, site) as site, url, change, changed_at, crawl_id from %s as feed
    where change_id is distinct from (select id from sitedex.change_at_start())
        and (change_id >= (select sitedex.unseen_start())) is not true
    union all
    select change_id, site, url, change, changed_at, crawl_id from sitedex.change_at_start()
    where sitedex.unseen_start() is null
$$);

create or replace view sitedex.all_change_horizons as select site, change_id from sitedex.change_horizon;

-- The caller's own horizon comes first, so that a query which stops at its first row has read it.
call sitedex.create_reader_view('change_horizons', $$
    select null::text as site, change_id from sitedex.own_horizon() as change_id where change_id is not null
    union all
    select split_part(site, '/', 1), change_id from %s as trimmed
$$);
