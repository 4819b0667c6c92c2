-- name: health
-- Counts the queue only for a site with an open crawl.
select name as site, fresh_at, last_main_id,
    (select coalesce(sum(documents), 0) from sitedex.collection where site_id = site.id) as documents,
    case when exists (select from sitedex.crawl where site_id = site.id and status = 'running')
        then (select count(*) from sitedex.page where site_id = site.id and stage is not null and role = 'page') else 0
    end as queued
from sitedex.site, lateral (
    select max(finished_at) filter (
            where status = 'succeeded' and (kind <> 'add' or loaded + unchanged + removed > 0)
        ) as fresh_at,
        max(id) filter (where status <> 'running') as last_main_id
    from sitedex.crawl
    where site_id = site.id and kind = (
        select kind from sitedex.crawl where site_id = site.id
        order by kind <> 'crawl', kind = 'reindex', id desc limit 1
    )
) as main
where %(sites)s::text[] is null or name = any (%(sites)s)
order by name

-- name: standing_failures
-- A failure stands until a later crawl has ended that did the same work: a full crawl, or one of the same kind.
-- Another add may have other URLs, so an add's failure also stands while it has the last word on a troubled document.
select crawl.id from sitedex.site, lateral (
    select id, kind, status,
        id < max(id) over (partition by kind) as has_a_later_one,
        id < coalesce(max(id) filter (where kind = 'crawl') over (), 0) as has_a_later_full_one
    from sitedex.crawl where site_id = site.id and status <> 'running'
) as crawl
where name = any (%(sites)s) and status = 'failed' and not has_a_later_full_one and (
    not has_a_later_one or kind = 'add' and exists (
        select from sitedex.page join sitedex.document on page_id = page.id
        where page.site_id = site.id and page.crawl_id = crawl.id and page.reason is not null
    )
)
order by kind <> 'crawl', crawl.id desc

-- name: crawls
select * from sitedex.crawls
where crawl_id = any (%(ids)s::bigint[] || array(
    select recent.id from sitedex.site, lateral (
        select id from sitedex.crawl where site_id = site.id order by id desc limit %(limit)s
    ) as recent
    where name = any (%(sites)s)
))
order by crawl_id desc

-- name: left_behind
select name from sitedex.site
where is_configured and name <> all (%(listed)s::text[])
    and exists (select from sitedex.document where site_id = site.id)
order by name

-- name: first_dags
select name, (
    select dag_id from sitedex.crawl join sitedex.run on crawl_id = crawl.id
    where crawl.site_id = site.id and dag_id is not null
    order by crawl.id, run.id limit 1
) as dag_id
from sitedex.site order by name
