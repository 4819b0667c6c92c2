-- name: claim_urls
-- The first due URLs of the given hosts.
-- With `starts_first`, a host's other URLs wait for the first responses to its start URLs, which may change the scope.
with picked as (
    select next.id
    from unnest(%(hosts)s::text[]) as hosts (name) cross join lateral (
        select %(starts_first)s and exists (
            select from sitedex.page
            where site_id = %(site_id)s and host = hosts.name and stage = 'fetch' and found_via = 'start'
                and attempts = 0 and priority <= 0
        ) offset 0
    ) as starts (are_awaited) cross join lateral (
        select id, priority from sitedex.page
        where site_id = %(site_id)s and stage = 'fetch' and worker_id is null and host = hosts.name
            and due_at <= now() and claims < %(claims)s
            and (not %(added_only)s or priority <= 0 and added_by is not null)
            and priority <= case when are_awaited then 0 else 'infinity'::real end
            and (found_via = 'start' or not are_awaited)
        order by priority, id
        limit greatest(0, %(per_host)s - coalesce((%(backlog)s::json ->> hosts.name)::integer, 0))
        for update skip locked
    ) as next
    where not exists (select from sitedex.host where host.name = hosts.name and paused_until > now())
    order by priority, id
    limit %(limit)s
)
update sitedex.page set worker_id = %(worker_id)s, claims = claims + 1
where id = any (array(select id from picked))
returning id

-- name: claim_best_urls
-- For a topic crawl, whose queue spans thousands of hosts: reads it best first, and stops when it has enough.
-- The window bounds the search past URLs that must wait. `is not distinct` makes the planner use the index on id.
with best as (
    select page.* from (
        select id, priority from sitedex.page
        where site_id = %(site_id)s and stage = 'fetch' and worker_id is null and priority < 0
        order by priority, id limit %(window)s
    ) as first cross join lateral (
        select id, host, priority from sitedex.page
        where id = first.id and stage is not distinct from 'fetch' and worker_id is null
            and due_at <= now() and claims < %(claims)s
            and coalesce((%(backlog)s::json ->> host)::integer, 0) < %(per_host)s
            and not coalesce((select paused_until > now() from sitedex.host where host.name = page.host), false)
        for update skip locked
    ) as page
    order by first.priority, first.id
    limit %(limit)s
), counted as (
    select id, coalesce((%(backlog)s::json ->> host)::integer, 0)
        + row_number() over (partition by host order by priority, id) as backlog
    from best
)
update sitedex.page set worker_id = %(worker_id)s, claims = claims + 1
where id = any (array(select id from counted where backlog <= %(per_host)s))
returning id

-- name: claim_urls_by_id
update sitedex.page set worker_id = %(worker_id)s, claims = claims + 1
where id = any (array(select value::bigint from json_array_elements_text(%(ids)s)))
    and stage = 'fetch' and worker_id is null and role = 'page'
returning id

-- name: claim_host
-- Also takes pages from other workers, whose results for them are then dropped. Each half uses its own index.
update sitedex.page set worker_id = %(worker_id)s
where id = any (array(
    select id from (
        (select * from sitedex.page where site_id = %(site_id)s and stage = 'fetch' and worker_id is null
            and host = %(host)s order by priority, id)
        union all
        select * from sitedex.page where site_id = %(site_id)s and stage = 'fetch' and worker_id is not null
            and host = %(host)s
    ) as queued
    where not %(added_only)s or priority <= 0 and added_by is not null
    limit %(limit)s
))
returning id

-- name: claim_batch
-- The first pages of a stage, up to a number and a total size. `between` makes the planner use the stage's own index.
-- With `=` and statistics from the stage's start, it would read all the site's finished pages.
-- A page that would lose text waits for the brake on lost text.
with free as (
    select id, size_bytes from sitedex.page
    where site_id = %(site_id)s and stage between %(stage)s and %(stage)s and stage <> 'fetch' and id > %(after_id)s
        and worker_id is null and claims < %(claims)s and not (stage = 'load' and lost_bytes is not null)
    order by stage, id limit %(pages)s
    for update skip locked
), batch as (
    select id, coalesce(sum(size_bytes) over (order by id) - size_bytes, 0) as bytes_before from free
)
update sitedex.page set worker_id = %(worker_id)s, claims = claims + 1
from batch where page.id = batch.id and batch.bytes_before < %(bytes)s
returning page.id, url, link_text, tags, depth, found_via, body_hash, page.size_bytes

-- name: release
-- Ends a worker's lease. Its claims do not count against the pages, because it did not die on them.
with ended as (
    update sitedex.worker set lease_until = null where id = %(id)s
), left_hosts as (
    delete from sitedex.host_visitor where worker_id = %(id)s
)
update sitedex.page set worker_id = null, claims = claims - 1 where worker_id = %(id)s

-- name: release_expired
-- Ends expired leases. Also frees the pages that a worker claimed just as its lease was being ended.
with dead as (
    update sitedex.worker set lease_until = null
    where site_id = %(site_id)s and lease_until < clock_timestamp()
    returning id
), left_hosts as (
    delete from sitedex.host_visitor where worker_id in (select id from dead)
)
update sitedex.page set worker_id = null
where worker_id is not null and site_id = %(site_id)s and worker_id not in (
    select id from sitedex.worker where site_id = %(site_id)s and lease_until is not null
    except select id from dead
)
returning id, stage, claims
