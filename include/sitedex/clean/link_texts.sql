-- name: lock
select pg_advisory_xact_lock(hashtext('sitedex.link_texts'), %(site_id)s)

-- name: unread
-- Gives a row if a worker may have changed links since they were last read. A reading of the whole site serves the
-- whole crawl, and one of new pages only its run. It ignores broken links and redirects that are as they were.
-- `read_to` is the last worker whose links a reading that begins now has for certain.
select least(%(worker_id)s, (
    select min(id) - 1 from sitedex.worker
    where site_id = %(site_id)s and lease_until is not null and stage in ('fetch', 'extract') and not %(new_only)s
)) as read_to
from sitedex.run join sitedex.worker on run_id = run.id
where crawl_id = %(crawl_id)s and worker.stage in ('fetch', 'extract') and worker.id > (
    select coalesce(max(links_read_to), 0) from sitedex.run
    where crawl_id = %(crawl_id)s and (has_read_all_links or %(new_only)s and id = %(run_id)s)
) and (
    request->>'kind' = 'reindex' and not request ? 'crawl_id'
    or exists (
        select from (select * from sitedex.event where worker_id = worker.id offset 0) as event
        where outcome in ('fetched', 'extracted')
            or stage = 'fetch' and (outcome in ('gone', 'redirected') or reason = 'noindex')
            and array[outcome, detail] is distinct from (
                select array[outcome, detail] from sitedex.event as earlier
                where earlier.page_id = event.page_id and earlier.id < event.id and earlier.stage = 'fetch'
                order by earlier.id desc limit 1
            )
    )
)
limit 1

-- name: note_reading
update sitedex.run set links_read_to = %(read_to)s, has_read_all_links = not %(new_only)s where id = %(run_id)s

-- name: changed_texts
-- What other pages call each page, where that is not what is stored.
-- A link to a redirect or a duplicate counts for its target or original.
with new_pages as (
    select id, link_texts from sitedex.page
    where %(new_only)s and site_id = %(site_id)s and crawl_id = %(crawl_id)s and stage = 'clean'
        and (select true from sitedex.document where page_id = id) is null
), links as (
    select * from sitedex.live_links where not %(new_only)s and site_id = %(site_id)s and target_id is not null
    union all
    select link.* from new_pages, lateral (select * from sitedex.live_links where target_id = id offset 0) as link
    where %(new_only)s
), counted as (
    select target_id, anchor_text collate "C" as anchor_text, count(*) as sources
    from links
    where anchor_text <> '' and lends_words and (
        not %(has_selectors)s
        or anchor_text in (select unnest(selected_link_texts) from sitedex.content where page_id = source_id)
    )
    group by 1, 2
), resolved as (
    select coalesce(landing.duplicate_of_id, landing.id, target.duplicate_of_id, target.id) as page_id, anchor_text,
        sum(sources) as sources
    from counted
    join sitedex.page as target on target.id = target_id and target.status <> 'skipped'
    left join sitedex.page as landing on target.status = 'redirected'
        and landing.site_id = target.site_id and landing.url = target.redirects[cardinality(target.redirects)]
    group by 1, 2
), telling as (
    select page_id, (array_agg(anchor_text order by sources desc, anchor_text))[:%(most_texts)s] as texts
    from (select *, count(*) over (partition by anchor_text) as targets from resolved) as named
    where targets <= (select greatest(%(most_targets)s, %(most_targets_share)s * count(distinct page_id)) from resolved)
    group by page_id
)
select id, coalesce(texts, '{}') as texts
from (
    select id, link_texts from sitedex.page where not %(new_only)s and site_id = %(site_id)s
    union all
    select * from new_pages
) as page full join telling on page_id = id  -- PostgreSQL never runs a full join as a nested loop.
where not coalesce(
    link_texts @> coalesce(texts, '{}') collate "C" and link_texts <@ coalesce(texts, '{}') collate "C", true
)
order by id
