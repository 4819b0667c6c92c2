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
    insert into sitedex.pending_change (site, change, urls)
    select name, tg_argv[0], array_agg(url order by page_id)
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

-- To a reader, a renamed site's documents leave one site and join another. Its history keeps its readers.
create or replace function sitedex.note_rename() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
begin
    update sitedex.change set site = new.name, former_site = coalesce(former_site, site) where site = old.name;
    with moved as (delete from sitedex.change_horizon where site = old.name returning change_id)
    insert into sitedex.change_horizon as known select new.name, change_id from moved
    on conflict (site) do update set change_id = greatest(known.change_id, excluded.change_id);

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

-- The counter stays locked until the commit is visible, so ids appear in rising order however loaders interleave.
-- They follow the clock, in microseconds: their gaps tell nothing of other sites, and a restore reuses none.
create or replace function sitedex.publish_changes() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $$
declare
    size constant integer := cardinality(new.urls);
    previous_id bigint;
begin
    update sitedex.change_counter
    set last_id = greatest(last_id, (extract(epoch from clock_timestamp()) * 1000000)::bigint) + size
    returning last_id - size into strict previous_id;

    insert into sitedex.change (id, changed_at, site, former_site, url, change)
    select previous_id + place, (select clock_timestamp()), new.site, new.former_site, url, new.change
    from unnest(new.urls) with ordinality as changed (url, place);
    delete from sitedex.pending_change where id = new.id;
    return null;
end
$$;

drop trigger if exists publish_at_commit on sitedex.pending_change;
create constraint trigger publish_at_commit after insert on sitedex.pending_change
deferrable initially deferred for each row execute function sitedex.publish_changes();

create or replace view sitedex.all_changes as
select id as change_id, site, former_site, url collate "default" as url, change, changed_at from sitedex.change;

call sitedex.create_reader_view(
    'changes', 'select change_id, coalesce(former_site, site) as site, url, change, changed_at from %s as feed'
);

create or replace view sitedex.all_change_horizons as select site, change_id from sitedex.change_horizon;

call sitedex.create_reader_view('change_horizons');
