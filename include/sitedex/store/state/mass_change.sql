-- name: may_have_suspects
-- It takes two changed pages. A reindex claims no page for its crawl, so its pages are not counted here.
select count(*) > 1 or exists (select from sitedex.run where crawl_id = %(crawl_id)s and request->>'kind' = 'reindex')
from sitedex.page
where site_id = %(site_id)s and crawl_id = %(crawl_id)s and checked_in = %(crawl_id)s
    and (fingerprint <> indexed_fingerprint or text_fingerprint <> indexed_text_fingerprint)

-- name: suspect_pages
-- Pages that used to differ and now have one fingerprint. A group is suspect if it is large enough for the deletion
-- brake, or if it is most of the pages checked so far, which covers small sites and early runs.
with reindexed as (
    select page_id from sitedex.run
    join sitedex.worker on worker.run_id = run.id and worker.stage = 'discover'
    join sitedex.event on event.worker_id = worker.id
    where not %(by_page)s and run.crawl_id = %(crawl_id)s and run.request->>'kind' = 'reindex'
), checked as not materialized (
    select id, reason, stage,
        case when %(by_page)s then fingerprint else text_fingerprint end as fingerprint,
        case when %(by_page)s then indexed_fingerprint else indexed_text_fingerprint end as indexed_fingerprint,
        bool_or(is_reindexed) as is_reindexed
    from (
        select *, false as is_reindexed from sitedex.page
        where site_id = %(site_id)s and crawl_id = %(crawl_id)s and checked_in = %(crawl_id)s
        union all
        select page.*, true from reindexed, lateral (select * from sitedex.page where id = page_id limit 1) as page
    ) as seen
    where id not in (select value::bigint from json_array_elements_text(%(approved)s))
    group by 1, 2, 3, 4, 5
), changed as (
    select * from checked where fingerprint is not null and fingerprint is distinct from indexed_fingerprint
), alike as materialized (
    select fingerprint, count(distinct indexed_fingerprint) as size from changed
    group by fingerprint having count(distinct indexed_fingerprint) > 1
), suspect as (
    select fingerprint
    from alike,
        (select coalesce(sum(documents), 0) from sitedex.collection where site_id = %(site_id)s) as site (size),
        (select count(indexed_fingerprint) from checked) as rechecked (size)
    where alike.size > greatest(%(brake_minimum)s, site.size * %(brake_share)s)
        or alike.size > rechecked.size / 2.0 and alike.size >= least(3, site.size)
)
select id, is_reindexed from changed
where fingerprint = any (array(select fingerprint from suspect))
    and (
        reason is null or reason in ('soft_404', 'noindex', 'duplicate', 'temporary_redirect')
        or is_reindexed and stage in ('clean', 'load')
    )
order by id
