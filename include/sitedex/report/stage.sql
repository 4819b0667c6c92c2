-- name: has_work
-- Each `order by` makes the planner use an index, even if its statistics are from a time when most pages were queued.
select coalesce(
    (select true from sitedex.page where site_id = %(site_id)s and stage = 'fetch' and worker_id is null order by host limit 1),
    (select true from sitedex.page where site_id = %(site_id)s and worker_id is not null order by worker_id limit 1),
    (select true from sitedex.page where site_id = %(site_id)s and stage <> 'fetch' order by stage limit 1),
    false
)

-- name: pages_to_remove
-- The pages that have something stored to remove. This includes the duplicates and left-out pages that a reindex has
-- found, although it claims no page for its crawl, and the pages that were refused in two crawls in a row.
select page.id, reason, document.page_id is not null as has_document,
    reason = 'temporary_redirect' and (refused_in < %(crawl_id)s) is not true as needs_approval
from sitedex.page left join sitedex.document on document.page_id = page.id
where page.site_id = %(site_id)s and reason is not null
    and (crawl_id = %(crawl_id)s or status = 'duplicate' or reason = 'left_out') and (
        reason = any (%(reasons)s)
        or checked_in = %(crawl_id)s and (refused_in < %(crawl_id)s or reason = 'http_error' and http_status = 451)
    ) and (
        document.page_id is not null
        or status <> 'duplicate' and reason <> 'left_out' and (reason <> 'encrypted' or text_hash is not null)
            and exists (select from sitedex.content where page_id = page.id)
        or exists (select from sitedex.sketch where page_id = page.id)
    )

-- name: outdated
select count(*) from sitedex.page join sitedex.document on page_id = page.id
where page.site_id = %(site_id)s and extract_rules <> all (%(rules)s)

-- name: close
update sitedex.crawl set
    status = case when %(reason)s::text is null then 'succeeded' else 'failed' end,
    reason = %(reason)s,
    message = %(message)s,
    finished_at = clock_timestamp()
where id = %(crawl_id)s

-- name: store_checks
insert into sitedex.check_result (crawl_id, position, query, expected, passed, place, url, detail)
select %(crawl_id)s, ordinality, query, expected, passed, place, url, detail
from rows from (
    json_to_recordset(%(results)s) as (query text, expected text, passed boolean, place integer, url text, detail text)
) with ordinality

-- name: store_counts
update sitedex.crawl set
    (loaded, unchanged, not_due, skipped, failed) = (%(loaded)s, %(unchanged)s, %(not_due)s, %(skipped)s, %(failed)s),
    (requested, extracted, cleaned, other_requests) = (%(requested)s, %(extracted)s, %(cleaned)s, %(other_requests)s),
    (removed, held, documents) = (%(removed)s, %(held)s, %(documents)s)
where id = %(crawl_id)s

-- name: is_slight
select admitted < %(share)s * documents_before
    and not exists (select from sitedex.run where crawl_id = crawl.id and request->>'kind' is distinct from 'add')
from sitedex.crawl where id = %(crawl_id)s
