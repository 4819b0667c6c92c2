-- name: lease_next
-- Steps from host to host through the index, so that a busy host's long queue is never read to reach the next.
with recursive hosts (name) as (
    select min(host) from sitedex.page where site_id = %(site_id)s and stage = 'fetch' and worker_id is null
    union all
    select (
        select min(host) from sitedex.page
        where site_id = %(site_id)s and stage = 'fetch' and worker_id is null and host > hosts.name
    )
    from hosts where name is not null
), picked as (
    select next.id
    from hosts cross join lateral (
        select id, priority from sitedex.page
        where site_id = %(site_id)s and stage = 'fetch' and worker_id is null and host = hosts.name
            and due_at <= now() and claims < %(claims)s
            and (not %(added_only)s or priority <= 0 and added_by is not null)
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

-- name: has_additions
select exists (
    select from sitedex.page where site_id = %(site_id)s and stage = 'fetch' and priority <= 0 and added_by is not null
)

-- name: lease_these
update sitedex.page set worker_id = %(worker_id)s, claims = claims + 1
where id = any (array(select value::bigint from json_array_elements_text(%(ids)s)))
    and stage = 'fetch' and worker_id is null and role = 'page'
returning id

-- name: lease_host
-- Also from other workers, whose answers for these pages are then dropped.
update sitedex.page set worker_id = %(worker_id)s
where id = any (array(
    select id from sitedex.page
    where site_id = %(site_id)s and stage = 'fetch' and host = %(host)s
        and (not %(added_only)s or priority <= 0 and added_by is not null)
    limit %(limit)s
))
returning id

-- name: describe
select id, url, host, role, found_via, depth, attempts, claims, added_by, tags, link_text, indexed_likeness,
    coalesce((select true from sitedex.document where page_id = page.id), false) as has_document,
    case when is_current then etag end as etag,
    case when is_current then last_modified end as last_modified,
    case when is_current then body_hash end as body_hash
from sitedex.page, lateral (
    select role = 'page' and survey_rules = %(scan_rules)s and extract_rules = %(extract_rules)s
) as body (is_current)
where id = any (array(select value::bigint from json_array_elements_text(%(ids)s)))
order by priority, id
