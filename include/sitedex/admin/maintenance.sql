-- name: sites
select id from sitedex.site order by id

-- name: next_pages
select id from sitedex.page where site_id = %(site_id)s and id > %(after)s order by id limit %(limit)s

-- name: delete_events
-- These events of a URL are kept at any age: the first, which tells how it was found; all of its latest crawl;
-- the latest in each stage; and those that made its document, which a later download may have failed to replace.
with history as (
    select page_id, event.id, event.stage, occurred_at, crawl_id,
        event.id = min(event.id) over page as is_first,
        max(crawl_id) over page as latest_crawl_id,
        outcome in ('fetched', 'extracted', 'cleaned', 'loaded')
            and event.id <= max(event.id) filter (where outcome = 'loaded') over page as led_to_a_document
    from sitedex.event
    join sitedex.worker on worker.id = event.worker_id
    join sitedex.run on run.id = worker.run_id
    where page_id = any (%(page_ids)s::bigint[])
    window page as (partition by page_id)
), judged as (
    select page_id, id, occurred_at,
        is_first or crawl_id = latest_crawl_id or id = max(id) over stage
            or id = max(id) filter (where led_to_a_document) over stage as is_kept
    from history
    window stage as (partition by page_id, stage)
)
delete from sitedex.event using judged
where (event.page_id, event.id) = (judged.page_id, judged.id) and event.page_id = any (%(page_ids)s::bigint[])
    and is_kept is not true and judged.occurred_at < now() - %(age)s

-- name: drop_leftovers
-- Drops the staged content of pages that stopped half-way. A body that was extracted is there for keep_raw, and stays.
update sitedex.content set cleaned = null, body = case when extract_rules is not null then body end
from sitedex.page
where page.id = page_id and page.id = any (%(page_ids)s::bigint[]) and stage is null
    and (cleaned is not null or body is not null and extract_rules is null)

-- name: stalled_crawl
select id from sitedex.crawl
where site_id = %(site_id)s and status = 'running' and started_at < now() - %(age)s and not exists (
    select from sitedex.run join sitedex.worker on worker.run_id = run.id
    where run.crawl_id = crawl.id and (
        lease_until > now()
        or exists (select from sitedex.event where worker_id = worker.id and occurred_at > now() - %(age)s)
    )
)

-- name: delete_workers
delete from sitedex.worker where id in (
    select worker.id from sitedex.worker
    join sitedex.run on run.id = worker.run_id
    join sitedex.crawl on crawl.id = run.crawl_id
    where crawl.site_id = %(site_id)s and crawl.status <> 'running' and coalesce(lease_until, '-infinity') < now()
        and not exists (select from sitedex.event where worker_id = worker.id)
    limit %(limit)s
)

-- name: delete_requests
-- A run keeps its own copy of the request that it has taken.
delete from sitedex.request where id in (
    select id from sitedex.request
    where created_at < now() - %(age)s or exists (
        select from sitedex.run
        where dag_id = split_part(used_by, '/', 1) and dag_run_id = substr(used_by, strpos(used_by, '/') + 1)
    )
    limit %(limit)s
)

-- name: note_readers
select sitedex.note_readers()

-- name: sites_in_the_feed
select distinct site from sitedex.change

-- name: delete_changes
-- Keeps each document's latest change, so that a reader can start again from 0. Keeps the site's latest too, so that a
-- reader that is up to date never falls behind the horizon.
with history as (
    select id, change, changed_at, id = max(id) over () as is_newest,
        id = max(id) over (partition by former_site, url) as is_current
    from sitedex.change where site = %(site)s
), deleted as (
    delete from sitedex.change where id in (
        select id from history
        where changed_at < now() - %(age)s and not is_newest and (change = 'removed' or not is_current)
    )
    returning id
), horizon as (
    insert into sitedex.change_horizon as known select %(site)s, max(id) from deleted having count(*) > 0
    on conflict (site) do update set change_id = greatest(known.change_id, excluded.change_id)
)
select count(*) from deleted

-- name: delete_visitors
delete from sitedex.host_visitor where (host, worker_id) in (
    select host, worker_id from sitedex.host_visitor join sitedex.worker on worker.id = worker_id
    where coalesce(lease_until, '-infinity') < now() - interval '1 hour'
    limit %(limit)s
    for update of host_visitor skip locked
)

-- name: lock_idle_hosts
-- No delay or pause lasts a day, so a host that has been idle for a day needs no row.
select name from sitedex.host
where greatest(last_request_at, paused_until) < now() - interval '1 day'
    and not exists (select from sitedex.host_visitor where host_visitor.host = name)
limit %(limit)s
for update skip locked

-- name: delete_hosts
delete from sitedex.host
where name = any (%(names)s) and not exists (select from sitedex.host_visitor where host_visitor.host = name)
