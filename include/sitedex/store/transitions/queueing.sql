-- name: add_urls
-- A new URL is queued for fetch, or skipped at once if the site's rules gave it a reason.
insert into sitedex.page (
    site_id, crawl_id, host, url, role, found_via, found_on_id, link_text, depth, priority, is_asset, added_by, tags,
    barren_pages, reason, status, stage
)
select %(site_id)s, %(crawl_id)s, host, url, role, found_via, found_on_id, link_text, depth,
    case when added_by is null then depth else 0 end, is_asset, added_by, tags, barren_pages, reason,
    case when reason is null then 'queued' else 'skipped' end,
    case when reason is null then 'fetch' end
from json_to_recordset(%(candidates)s) as item (host text, candidate json),
    json_to_record(candidate) as fields (
        url text, role text, found_via text, found_on_id bigint, link_text text, depth integer, is_asset boolean,
        added_by text, tags text[], barren_pages integer, reason text
    )
returning id, url, reason, found_via

-- name: apply_decisions
-- A known URL joins this crawl: it is queued, skipped, or left as it is because it is not yet due.
-- A recheck clears `in_sitemap`, which this crawl's sitemaps set again. Returns the pages whose reason has changed.
with updated as (
    update sitedex.page set
        crawl_id = %(crawl_id)s,
        role = decision.role,
        in_sitemap = page.in_sitemap and not (%(is_recheck)s and page.crawl_id <> %(crawl_id)s),
        stage = case when decision.reason is null and decision.is_due then 'fetch' end,
        due_at = now(),
        priority = case when page.added_by is null then page.priority else 0 end,
        listed_version = null,
        listed_size = null,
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

-- name: requeue_unfollowed
-- Fetches again the pages that an `add` read during this crawl without following their links.
-- If that request fails, the page's reason differs from `body_reason`, so it is not queued a third time.
update sitedex.page set stage = 'fetch', status = 'queued', due_at = now(), attempts = 0
where site_id = %(site_id)s and checked_in = %(crawl_id)s and stage is null and role = 'page' and found_via <> 'added'
    and scan_rules is null and body_hash is not null and reason is not distinct from body_reason
returning id

-- name: drop_over_budget
-- A topic crawl has reached a limit, so its remaining URLs are skipped.
update sitedex.page set stage = null, status = 'skipped', reason = 'budget_spent', detail = null
where site_id = %(site_id)s and stage = 'fetch' and worker_id is null
returning id

-- name: reset_for_topic
-- A new topic may fetch any URL again, in its own order. What the last topic left in the queue is skipped.
update sitedex.page set
    priority = 0,
    crawl_id = 0,
    stage = nullif(stage, 'fetch'),
    status = case when stage = 'fetch' then 'skipped' else status end,
    reason = case when stage = 'fetch' then 'budget_spent' else reason end,
    worker_id = case when stage <> 'fetch' then worker_id end
where site_id = %(site_id)s and (priority < 0 or crawl_id = %(crawl_id)s)
