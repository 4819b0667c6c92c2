-- name: retire_former_targets
-- A page that an added URL redirected to stays for only as long as one does. A failed request proves nothing.
update sitedex.page set status = 'skipped', reason = 'out_of_scope', detail = null, added_by = null
where site_id = %(site_id)s and crawl_id = %(crawl_id)s and stage is null
    and found_via = 'added' and added_by is not null
    and (select status not in ('failed', 'queued') from sitedex.page as source where source.id = page.found_on_id)
    and url not in (
        select redirects[cardinality(redirects)] from sitedex.page as source
        where site_id = %(site_id)s and added_by is not null and status = 'redirected' and redirects is not null
    )

-- name: requeue_for_duplicates
-- From their stored text: a duplicate whose original has gone or changed, and an original that has gained tags.
update sitedex.page set stage = 'clean', status = 'queued', reason = null, detail = null, clean_rules = null
where site_id = %(site_id)s and stage is null and (
    status = 'duplicate' and not exists (
        select from sitedex.page as original join sitedex.document on page_id = original.id
        where original.id = page.duplicate_of_id and original.text_hash = page.duplicate_of_hash
            and coalesce(original.reason, '') <> all (%(definite)s)
    )
    or status = 'indexed' and clean_rules is null and tags <> '{}'
)
returning id, case when duplicate_of_id is null then 'it has new tags' else 'its original has changed' end as why

-- name: has_work
select exists (select from sitedex.page where site_id = %(site_id)s and stage is not null)

-- name: pages_to_remove
-- The pages that have something stored to remove. A reindex claims no page for its crawl, but may find new duplicates.
select page.id, reason, document.page_id is not null as has_document
from sitedex.page left join sitedex.document on document.page_id = page.id
where page.site_id = %(site_id)s and reason = any (%(reasons)s) and (crawl_id = %(crawl_id)s or status = 'duplicate')
    and (
        document.page_id is not null
        or status <> 'duplicate' and exists (select from sitedex.content where page_id = page.id)
        or exists (select from sitedex.sketch where page_id = page.id)
    )

-- name: remove
-- A duplicate keeps its text, in case its original goes. A noindex page keeps its links, which are followed.
with doomed as (
    select id, status, reason from sitedex.page
    where id = any (array(select value::bigint from json_array_elements_text(%(page_ids)s)))
), forgotten as (
    select id from doomed where status <> 'duplicate'
), documents as (
    delete from sitedex.document where page_id in (select id from doomed)
), contents as (
    delete from sitedex.content where page_id in (select id from forgotten) returning page_id
), sketches as (
    delete from sitedex.sketch where page_id in (select id from doomed)
), links as (
    delete from sitedex.link
    where source_id in (select page_id from contents join doomed on id = page_id where reason <> 'noindex')
)
update sitedex.page set
    extract_rules = null, clean_rules = null, text_hash = null, body_reason = null, duplicate_of_id = null,
    indexed_likeness = null, indexed_text_likeness = null
where id in (select page_id from contents)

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
