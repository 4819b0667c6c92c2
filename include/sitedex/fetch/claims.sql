-- name: has_additions
select exists (
    select from sitedex.page where site_id = %(site_id)s and stage = 'fetch' and priority <= 0 and added_by is not null
)

-- name: queued_hosts
-- Goes from host to host through the index, so it never reads one host's long queue to reach the next host.
with recursive hosts (name) as (
    select min(host) from sitedex.page
    where site_id = %(site_id)s and stage = 'fetch' and worker_id is null and host >= %(first)s
    union all
    select (
        select min(host) from sitedex.page
        where site_id = %(site_id)s and stage = 'fetch' and worker_id is null and host > hosts.name
    )
    from hosts where name is not null
)
select name from hosts where name is not null limit %(limit)s

-- name: last_queued
select id from sitedex.page
where site_id = %(site_id)s and stage = 'fetch' and worker_id is null and host = %(host)s and claims = 0
    and due_at <= now() and (not %(added_only)s or priority <= 0 and added_by is not null)
order by priority desc, id desc
limit %(limit)s

-- name: describe
select id, url, host, role, found_via, depth, barren_pages, attempts, claims, added_by, tags, link_text, is_asset,
    indexed_fingerprint, source.*, duplicate_of_id is not null as is_a_duplicate,
    in_sitemap or failing_since is not null as is_listed_or_failing,
    script_failures, coalesce((select true from sitedex.document where page_id = page.id), false) as has_document,
    listed_version, listed_size, coalesce(listed_version <> etag, false) as is_replaced,
    case when is_current then etag end as etag,
    case when is_current then last_modified end as last_modified,
    case when is_current then body_hash end as body_hash
from sitedex.page left join lateral (
    select url, fingerprint, body_hash from sitedex.page as source where id = page.found_on_id limit 1
) as source (found_on, fingerprint_of_found_on, body_hash_of_found_on) on true, lateral (
    select role = 'page' and scan_rules = %(scan_rules)s and extract_rules = any (%(extract_rules)s)
) as body (is_current)
where id = any (array(select value::bigint from json_array_elements_text(%(ids)s)))
order by priority, id
