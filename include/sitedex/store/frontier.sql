-- name: look_up
-- The + 0 keeps the planner off the site's index, which looks tempting while the site is new to its statistics.
select wanted.url, page.id, role, found_via, depth, crawl_id, stage, reason, checked_in, checked_at,
    exists (
        select from sitedex.takedown
        where takedown.url = any (sitedex.twin_urls(wanted.url)) and coalesce(site, %(site)s) = %(site)s
    ) as taken_down
from json_array_elements_text(%(urls)s) with ordinality as wanted (url, position)
left join lateral (
    select * from sitedex.page where page.url = wanted.url and site_id + 0 = %(site_id)s limit 1
) as page on true
order by position

-- name: insert
insert into sitedex.page (
    site_id, crawl_id, host, url, role, found_via, found_on_id, link_text, depth, priority, is_asset, added_by, tags,
    reason, status, stage
)
select %(site_id)s, %(crawl_id)s, host, url, role, found_via, found_on_id, link_text, depth,
    case when added_by is null then depth else 0 end, is_asset, added_by, tags, reason,
    case when reason is null then 'queued' else 'skipped' end,
    case when reason is null then 'fetch' end
from json_to_recordset(%(candidates)s) as item (host text, candidate json),
    json_to_record(candidate) as fields (
        url text, role text, found_via text, found_on_id bigint, link_text text, depth integer, is_asset boolean,
        added_by text, tags text[], reason text
    )
returning id, url, reason, found_via

-- name: reroute
-- The links of a page that was only added have not been followed, so its body must be read again.
update sitedex.page set
    found_via = candidate->>'found_via',
    found_on_id = (candidate->>'found_on_id')::bigint,
    link_text = coalesce(page.link_text, candidate->>'link_text'),
    depth = (candidate->>'depth')::integer,
    priority = (candidate->>'depth')::integer,
    survey_rules = case when page.found_via <> 'added' then page.survey_rules end
from json_to_recordset(%(paths)s) as path (id bigint, candidate json)
where page.id = path.id

-- name: mark_added
-- Tags are merged, and reach the document when it is cleaned again. The operator's trust is never withdrawn.
update sitedex.page set
    added_by = case when page.added_by = 'operator' then page.added_by else candidate->>'added_by' end,
    found_on_id = case when found_via <> 'added' or candidate->>'found_on_id' is not null then found_on_id end,
    priority = 0,
    tags = page.tags || array(
        select tag from json_array_elements_text(candidate->'tags') as tag where tag <> all (page.tags)
    ),
    clean_rules = case when candidate::jsonb->'tags' <@ to_jsonb(page.tags) then page.clean_rules end
from json_to_recordset(%(pages)s) as added (id bigint, candidate json)
where page.id = added.id

-- name: mark_in_sitemap
update sitedex.page set in_sitemap = true
where id in (select value::bigint from json_array_elements_text(%(ids)s)) and not in_sitemap

-- name: admit
-- Counts URLs against max_pages, and tells how many of them had room.
update sitedex.crawl set admitted = crawl.admitted + room.size
from (
    select greatest(0, least(%(wanted)s, %(max_pages)s - admitted)) as size from sitedex.crawl where id = %(crawl_id)s
) as room
where crawl.id = %(crawl_id)s
returning room.size

-- name: apply
-- Returns the pages on which the rules changed their mind.
with updated as (
    update sitedex.page set
        crawl_id = %(crawl_id)s,
        role = decision.role,
        stage = case when decision.reason is null and decision.is_due then 'fetch' end,
        due_at = now(),
        priority = case when page.added_by is null then page.priority else 0 end,
        attempts = 0,
        claims = 0,
        worker_id = null,
        status = case
            when decision.reason is not null then 'skipped' when decision.is_due then 'queued' else page.status
        end,
        reason = case when decision.reason is not null or decision.is_due then decision.reason else page.reason end,
        detail = case when decision.reason is null and not decision.is_due then page.detail end
    from json_to_recordset(%(decisions)s) as decision (id bigint, role text, reason text, is_due boolean)
    join sitedex.page as before using (id)
    where page.id = decision.id
    returning page.id, decision.reason, page.found_via, before.reason as reason_before, before.checked_at
)
select id, reason, found_via from updated
where reason is distinct from reason_before and (reason is not null or checked_at is null)

-- name: refresh_statistics
analyze (skip_locked) sitedex.page (site_id, role, crawl_id, stage, worker_id, checked_in, status, reason)
