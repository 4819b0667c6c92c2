-- name: has_work
select exists (select from sitedex.page where site_id = %(site_id)s and stage is not null)

-- name: pages_to_remove
-- The pages that have something stored to remove. A reindex claims no page for its crawl, but may find new duplicates,
-- and pages that the transform leaves out.
select page.id, reason, document.page_id is not null as has_document
from sitedex.page left join sitedex.document on document.page_id = page.id
where page.site_id = %(site_id)s and reason = any (%(reasons)s)
    and (crawl_id = %(crawl_id)s or status = 'duplicate' or reason = 'left_out')
    and (
        document.page_id is not null
        or status <> 'duplicate' and reason <> 'left_out' and exists (select from sitedex.content where page_id = page.id)
        or exists (select from sitedex.sketch where page_id = page.id)
    )

-- name: outdated
select count(*) from sitedex.page join sitedex.document on page_id = page.id
where page.site_id = %(site_id)s and extract_rules <> %(rules)s

-- name: close
update sitedex.crawl set
    status = case when %(reason)s::text is null then 'succeeded' else 'failed' end,
    reason = %(reason)s,
    message = %(message)s,
    finished_at = clock_timestamp()
where id = %(crawl_id)s

-- name: count
with pages as (
    select count(*) filter (
            where checked_in = %(crawl_id)s and coalesce(reason, '') not in ('robots_disallowed', 'private_address')
        ) as requested,
        count(*) filter (where status in ('skipped', 'redirected', 'duplicate')) as skipped,
        count(*) filter (where status in ('failed', 'gone')) as failed
    from sitedex.page where site_id = %(site_id)s and crawl_id = %(crawl_id)s and role = 'page'
), events as (
    select count(*) filter (where outcome = 'loaded') as loaded,
        count(*) filter (where outcome = 'unchanged') as unchanged,
        count(*) filter (where outcome = 'removed') as removed,
        count(distinct page_id) filter (where outcome = 'held' or reason = 'mass_change') as held
    from sitedex.run
    join sitedex.worker on worker.run_id = run.id
    join sitedex.event on event.worker_id = worker.id
    where run.crawl_id = %(crawl_id)s
)
update sitedex.crawl set
    (requested, skipped, failed) = (select * from pages),
    (loaded, unchanged, removed, held) = (select * from events),
    documents = (select count(*) from sitedex.document where site_id = %(site_id)s)
where id = %(crawl_id)s
returning requested, loaded, unchanged, skipped, failed, removed, held, documents
