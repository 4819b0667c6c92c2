-- The change feed. Triggers note each change of a document, and it gets its id as its transaction commits.

create or replace function sitedex.note_changes() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp set jit = off as $$
declare
    page_ids bigint[];
begin
    if tg_op = 'UPDATE' then
        page_ids := array(
            select page_id
            from (select page_id, digest from documents except select page_id, digest from before) as changed
        );
    end if;
    -- A worker's transaction names its crawl in this setting; see store/state/workers.sql.
    insert into sitedex.pending_change (site, change, urls, crawl_id)
    select name, tg_argv[0], array_agg(url order by page_id), nullif(current_setting('sitedex.crawl_id', true), '')::bigint
    from documents join sitedex.site on site.id = site_id
    where page_ids is null or page_id = any(page_ids)
    group by name;
    return null;
end
$$;

create or replace trigger note_added after insert on sitedex.document
referencing new table as documents execute function sitedex.note_changes('added');

create or replace trigger note_changed after update on sitedex.document
referencing old table as before new table as documents execute function sitedex.note_changes('changed');

create or replace trigger note_removed after delete on sitedex.document
referencing old table as documents execute function sitedex.note_changes('removed');

-- Moves a site's history to another name, and grants that name to the roles that have the old one.
create or replace function sitedex.move_history(old_name text, new_name text, keeps_old_grants boolean) returns void
language plpgsql as $$
declare
    dropped constant text := case when not keeps_old_grants then old_name end;
begin
    update sitedex.change set site = new_name, former_site = coalesce(former_site, site) where site = old_name;
    update sitedex.pending_change set site = new_name, former_site = coalesce(former_site, site) where site = old_name;
    with moved as (delete from sitedex.change_horizon where site = old_name returning change_id)
    insert into sitedex.change_horizon select new_name, change_id from moved;

    lock table sitedex.feed_reader in exclusive mode;
    update sitedex.role_grant set sites = array_remove(sites, dropped) || new_name where old_name = any(sites);
    update sitedex.feed_reader set sites = array_remove(sites, dropped) || new_name where old_name = any(sites);
end
$$;

-- A removed site's history gets a name that no site can have, so a later grant of the site's name does not show it.
create or replace function sitedex.note_site_removal() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform sitedex.move_history(old.name, old.name || '/' || old.id, true);
    return null;
end
$$;

create or replace trigger note_removal after delete on sitedex.site
for each row execute function sitedex.note_site_removal();

-- To a reader of the feed, a renamed site's documents leave one site and join another.
create or replace function sitedex.note_rename() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    perform sitedex.move_history(old.name, new.name, false);
    insert into sitedex.pending_change (site, former_site, change, urls)
    select new.name, former_site, change, urls
    from (select array_agg(url order by page_id) as urls from sitedex.document where site_id = new.id) as documents,
        (values (old.name, 'removed'), (null, 'added')) as steps (former_site, change)
    where urls is not null
    order by change desc;
    return null;
end
$$;

create or replace trigger note_rename after update of name on sitedex.site
for each row when (old.name <> new.name) execute function sitedex.note_rename();

-- The counter stays locked until the commit, so ids become visible in rising order, even with several loaders. Ids
-- follow the clock, in microseconds, so gaps reveal nothing about other sites, and none is reused after a restore.
create or replace function sitedex.take_change_ids(size integer, out first_id bigint)
language plpgsql as $$
begin
    update sitedex.change_counter
    set last_id = size + greatest(
        last_id, (extract(epoch from clock_timestamp()) * 1000000)::bigint, (select change_id from sitedex.restore)
    )
    returning last_id - size + 1 into strict first_id;
end
$$;

create or replace function sitedex.publish_changes() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    first_id constant bigint := sitedex.take_change_ids(cardinality(new.urls));
begin
    -- Reads the row again, because its site may have been renamed since `new` was inserted.
    with pending as (delete from sitedex.pending_change where id = new.id returning site, former_site)
    insert into sitedex.change (id, changed_at, site, former_site, url, change, crawl_id)
    select first_id + place - 1, (select clock_timestamp()), site, former_site, url, new.change, new.crawl_id
    from pending, unnest(new.urls) with ordinality as changed (url, place);
    return null;
end
$$;

drop trigger if exists publish_at_commit on sitedex.pending_change;
create constraint trigger publish_at_commit after insert on sitedex.pending_change
deferrable initially deferred for each row execute function sitedex.publish_changes();
