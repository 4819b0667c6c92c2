-- name: requested
select count(*) from sitedex.page
where site_id = %(site_id)s and crawl_id = %(crawl_id)s and checked_in = %(crawl_id)s and role = 'page'
    and coalesce(reason, '') not in ('robots_disallowed', 'private_address')

-- name: login_failure
select login_failure from sitedex.crawl where id = %(crawl_id)s

-- name: topic
select search_failure, results from sitedex.topic_crawl where crawl_id = %(crawl_id)s and stopped_at is null

-- name: listing_failure
select event.detail from sitedex.page
join sitedex.event on event.page_id = page.id and event.reason = 'folder_unlistable'
join sitedex.worker on worker.id = event.worker_id
join sitedex.run on run.id = worker.run_id and run.crawl_id = %(crawl_id)s
where page.site_id = %(site_id)s and page.url = %(url)s
order by event.id desc limit 1

-- name: trouble
-- The URLs that gave no usable answer, by reason, commonest first, each with an example.
-- A temporary redirect from a document to an unreadable page counts, because that is often a login.
-- An adaptive crawl requests all failing pages but few healthy ones, so pages that never worked do not count.
select * from (
    select distinct on (reason) reason, count(*) over (partition by reason) as urls, url, http_status, detail,
        null as redirect
    from sitedex.page
    where site_id = %(site_id)s and crawl_id = %(crawl_id)s and checked_in = %(crawl_id)s and role = 'page' and (
        reason = any (%(outages)s)
        or reason = 'http_error' and (http_status in (401, 403, 429) or http_status >= 500)
        or reason in ('empty', 'no_text', 'javascript_shell')
            and exists (select from sitedex.document where page_id = page.id)
        or reason = 'temporary_redirect' and exists (select from sitedex.document where page_id = page.id)
            and not exists (
                select from sitedex.page as target
                where target.site_id = page.site_id and target.url = page.redirects[cardinality(page.redirects)]
                    and target.status in ('indexed', 'duplicate')
            )
    ) and not (
        %(adaptive)s and text_hash is null
        and coalesce(failing_since < (select started_at from sitedex.crawl where id = %(crawl_id)s), false)
    )
    order by reason, id
) as examples
order by urls desc

-- name: start_urls
-- A start URL that redirects is judged by its target. A file that no parser could read was still downloaded.
select start.url, target.url as redirect, outcome.reason, outcome.detail, outcome.http_status,
    outcome.reason in ('damaged', 'parser_timeout', 'parser_memory', 'parser_crash', 'transform_failed', 'text_loss')
        as was_downloaded
from sitedex.page as start
left join sitedex.page as target on start.status = 'redirected'
    and target.site_id = start.site_id and target.url = start.redirects[cardinality(start.redirects)]
join sitedex.page as outcome on outcome.id = coalesce(target.id, start.id)
where start.site_id = %(site_id)s and start.crawl_id = %(crawl_id)s and start.url = any (%(urls)s)
order by start.id

-- name: unreadable_in_an_empty_site
-- A document that this crawl is about to remove does not count.
select url, reason, http_status, detail, null as redirect from sitedex.page
where site_id = %(site_id)s and crawl_id = %(crawl_id)s and role = 'page' and reason = any (%(unreadable)s)
    and not exists (
        select from sitedex.document join sitedex.page as kept on kept.id = page_id
        where document.site_id = %(site_id)s and coalesce(kept.reason, '') <> all (%(definite)s)
    )
order by depth, id limit 1

-- name: noindex_in_an_empty_site
select url from sitedex.page
where site_id = %(site_id)s and crawl_id = %(crawl_id)s and reason = 'noindex'
    and not exists (select from sitedex.document where site_id = %(site_id)s)
order by depth, id limit 1

-- name: held_by_reindex
select count(*) from sitedex.page
where site_id = %(site_id)s and reason = 'mass_change' and extract_rules = %(refused_rules)s

-- name: documents_read_again
-- The latest extraction of each document that a reindex has queued. The crawl may be of another kind, and have others.
select distinct on (page.id) page.id, page.url, event.reason is not null as is_rejected,
    event.reason, event.detail, event.http_status, null as redirect
from sitedex.run
join sitedex.worker on worker.run_id = run.id and worker.stage = 'discover'
join sitedex.event as queued on queued.worker_id = worker.id
join sitedex.event on event.page_id = queued.page_id and event.id > queued.id and event.stage = 'extract'
join sitedex.page on page.id = event.page_id
join sitedex.document on document.page_id = page.id
where run.crawl_id = %(crawl_id)s and run.request->>'kind' = 'reindex'
order by page.id, event.id desc

-- name: transform_failures
-- How many pages failed, one example, and how many this crawl has cleaned or tried.
select page.url, event.reason, event.detail, event.http_status, null as redirect,
    count(*) filter (where event.reason = 'transform_failed') over () as failed,
    count(*) over () + (
        select count(*) from sitedex.page where site_id = %(site_id)s and confirmed_in = %(crawl_id)s
    ) as tried
from sitedex.run
join sitedex.worker on worker.run_id = run.id and worker.stage = 'clean'
join sitedex.event on event.worker_id = worker.id and (event.outcome = 'cleaned' or event.reason is not null)
join sitedex.page on page.id = event.page_id
where run.crawl_id = %(crawl_id)s
order by event.reason is distinct from 'transform_failed', page.id
limit 1

-- name: documents_before
select documents_before from sitedex.crawl where id = %(crawl_id)s

-- name: embedding_failure
select embedding_failure from sitedex.run where id = %(run_id)s
