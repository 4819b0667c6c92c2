-- name: crawl
select * from sitedex.crawls where crawl_id = %(crawl_id)s

-- name: latest_crawls
select latest.* from sitedex.site cross join lateral (
    select * from sitedex.crawls where crawl_id = (select max(id) from sitedex.crawl where site_id = site.id)
) as latest
order by site.name

-- name: progress
with latest as (
    select crawl.id, site_id from sitedex.crawl join sitedex.site on site.id = site_id
    where site.name = %(site)s order by crawl.id desc limit 1
), done as (
    select event.stage, count(*) as pages
    from latest
    join sitedex.run on run.crawl_id = latest.id
    join sitedex.worker on worker.run_id = run.id
    join sitedex.event on event.worker_id = worker.id
    where outcome not in ('retry', 'warning')
    group by event.stage
), waiting as (
    select stage, count(*) as pages from sitedex.page
    where site_id = (select site_id from latest) and stage is not null
    group by stage
)
select stage, coalesce(done.pages, 0) as done, coalesce(waiting.pages, 0) as waiting
from unnest(array['fetch', 'extract', 'clean', 'load']) with ordinality as stages (stage, position)
left join done using (stage)
left join waiting using (stage)
order by position

-- name: reason_counts
with outcomes as (
    select status, reason, url from sitedex.page
    where site_id = (select site_id from sitedex.crawl where id = %(crawl_id)s) and crawl_id = %(crawl_id)s
        and reason <> 'listing' and found_via <> 'guess'
    union all
    select distinct outcome, event.reason, url
    from sitedex.run
    join sitedex.worker on worker.run_id = run.id
    join sitedex.event on event.worker_id = worker.id
    join sitedex.page on page.id = page_id
    where run.crawl_id = %(crawl_id)s and outcome = 'warning'
)
select status, reason, count(*) as urls, min(url) as example from outcomes
group by status, reason
order by status = 'skipped', urls desc, reason
