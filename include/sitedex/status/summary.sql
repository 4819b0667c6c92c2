-- name: crawl
select * from sitedex.crawls where crawl_id = %(crawl_id)s

-- name: open_crawl
select * from sitedex.crawls where site = %(site)s and status = 'running'

-- name: embedding_progress
select 'embed' as stage, done, documents - done as waiting
from sitedex.site, lateral (
    select count(*) as documents, count(*) filter (where embedded.digest = document.digest) as done
    from sitedex.document left join sitedex.embedded_document as embedded using (page_id)
    where site_id = site.id
) as counted
where name = %(site)s
    and exists (select from sitedex.worker where site_id = site.id and stage = 'embed' and lease_until > now() offset 0)

-- name: size
select site_id, case kind when 'reindex' then documents_before else admitted end as pages
from sitedex.crawl where id = %(crawl_id)s

-- name: queue
-- Under a null stage: sitemaps, feeds, and links that are only checked.
select case when role = 'page' then stage end as stage, count(*) * %(step)s as urls
from sitedex.sampled_pages(%(site_id)s, %(step)s) where stage is not null
group by 1

-- name: current_counts
-- A reindex claims no page for its crawl, so its pages are known by their steps, or by `confirmed_in`.
-- The join is a full one because PostgreSQL never runs that as a nested loop, however stale its statistics are.
-- A slight crawl has only added a few URLs, so its pages are looked up by themselves.
with sample as not materialized (
    select id, role, stage, status, reason, detail, redirects, crawl_id, checked_in, confirmed_in
    from sitedex.sampled_pages(%(site_id)s, %(step)s)
), steps as (
    select page_id,
        bool_or(event.stage = 'extract' and outcome <> 'warning') as was_extracted,
        bool_or(event.stage = 'clean') as was_cleaned,
        bool_or(outcome = 'loaded') as was_loaded,
        bool_or(outcome = 'removed') as was_removed,
        bool_or(outcome = 'held' or reason in ('mass_change', 'text_loss')) as is_held
    from (
        select * from sitedex.event
        where worker_id = any (array(
            select worker.id from sitedex.run join sitedex.worker on run_id = run.id where crawl_id = %(crawl_id)s
        )) and (stage not in ('discover', 'fetch') or reason = 'mass_change')
            and (%(step)s = 1 or page_id = any (array(select id from sample)))
        offset 0  -- Stops the planner from reading all events in index order.
    ) as event
    group by page_id
), pages as (
    select steps.*, role = 'page' as is_page, confirmed_in = %(crawl_id)s as was_confirmed,
        checked_in = %(crawl_id)s and stage is distinct from 'fetch' and (
            redirects is not null  -- It answered, whatever kept its target from being requested.
            or (reason = any (%(not_requested)s) or detail ^@ %(at_robots)s) is not true
        ) as was_requested,
        case
            when role <> 'page' or stage is not null then null
            when status in ('skipped', 'redirected', 'duplicate') then 'skipped'
            when was_loaded and crawl_id <> %(crawl_id)s then 'loaded'  -- Whatever an earlier crawl's fetch gave.
            when confirmed_in = %(crawl_id)s and crawl_id <> %(crawl_id)s then 'unchanged'
            when status in ('failed', 'gone') then 'failed'
            when was_loaded then 'loaded'
            when %(crawl_id)s in (checked_in, confirmed_in) or page_id is not null then 'unchanged'
            when id is not null then 'not_due'
        end as outcome
    from (
        select * from sample where not %(is_slight)s
        union all
        select id, role, stage, status, reason, detail, redirects, crawl_id, checked_in, confirmed_in from sitedex.page
        where %(is_slight)s and id = any (array(
            select id from sitedex.page where site_id = %(site_id)s and crawl_id = %(crawl_id)s
            union select page_id from steps
        ))
    ) as page full join steps on page_id = id
    where %(crawl_id)s in (crawl_id, confirmed_in) or page_id is not null
)
select
    %(step)s * count(*) filter (where outcome = 'loaded') as loaded,
    %(step)s * count(*) filter (where outcome = 'unchanged') as unchanged,
    %(step)s * count(*) filter (where outcome = 'not_due') as not_due,
    %(step)s * count(*) filter (where outcome = 'skipped')
        + (select unstored from sitedex.crawl where id = %(crawl_id)s) as skipped,
    %(step)s * count(*) filter (where outcome = 'failed') as failed,
    %(step)s * count(*) filter (where was_requested and is_page) as requested,
    %(step)s * count(*) filter (where was_extracted) as extracted,
    %(step)s * count(*) filter (where was_cleaned or was_confirmed) as cleaned,
    %(step)s * count(*) filter (where was_requested and not is_page) as other_requests,
    %(step)s * count(*) filter (where was_removed) as removed,
    %(step)s * count(*) filter (where is_held) as held,
    -- This transaction's own changes reach `collection` only as it commits.
    (select coalesce(sum(documents), 0) from sitedex.collection where site_id = %(site_id)s)
        + (select coalesce(sum(documents), 0) from sitedex.pending_statistics where site_id = %(site_id)s) as documents
from pages
