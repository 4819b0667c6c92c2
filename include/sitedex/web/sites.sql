-- name: health
-- Only an open crawl has a queue, so the other sites' pages are not counted through.
select name as site,
    (select count(*) from sitedex.document where site_id = site.id) as documents,
    case when exists (select from sitedex.crawl where site_id = site.id and status = 'running')
        then (select count(*) from sitedex.page where site_id = site.id and stage is not null) else 0
    end as queued,
    exists (select from sitedex.worker where site_id = site.id and lease_until > now()) as is_worked_on,
    (
        select finished_at from sitedex.crawl where site_id = site.id and status = 'succeeded' and kind <> 'reindex'
        order by id desc limit 1
    ) as fresh_at
from sitedex.site where name = any (%(sites)s)
order by name

-- name: recent_crawls
select crawls.* from sitedex.site
cross join lateral (select id from sitedex.crawl where site_id = site.id order by id desc limit %(limit)s) as recent
join sitedex.crawls on crawl_id = recent.id
where site.name = any (%(sites)s)
order by crawl_id desc
