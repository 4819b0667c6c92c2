-- name: of_dag_run
select crawl_id from sitedex.run join sitedex.site on site.id = site_id
where dag_id = %(dag_id)s and dag_run_id = %(run_id)s and name = any (%(sites)s)
order by name

-- name: standing
select name as site, crawl.id = (select max(id) from sitedex.crawl where site_id = site.id) as is_latest
from sitedex.crawl join sitedex.site on site.id = site_id
where crawl.id = %(crawl_id)s

-- name: discovered
select count(*) from sitedex.page
where site_id = (select site_id from sitedex.crawl where id = %(crawl_id)s) and crawl_id = %(crawl_id)s

-- name: urls_now
select page.id, page.url, page.reason, page.http_status, page.detail, referrer.url as found_on
from sitedex.page left join sitedex.page as referrer on referrer.id = page.found_on_id
where page.site_id = (select site_id from sitedex.crawl where id = %(crawl_id)s) and page.crawl_id = %(crawl_id)s
    and page.reason = %(reason)s and page.found_via <> 'guess' and page.id > %(after)s
order by page.id limit %(limit)s

-- name: reasons_then
select outcome as status, event.reason, count(distinct page_id) as urls, min(url) as example
from sitedex.run
join sitedex.worker on worker.run_id = run.id
join sitedex.event on event.worker_id = worker.id
join sitedex.page on page.id = page_id
where run.crawl_id = %(crawl_id)s and event.reason <> 'listing' and found_via <> 'guess'
    and outcome not in ('retry', 'held', 'removed')
group by outcome, event.reason
order by outcome = 'skipped', urls desc, event.reason

-- name: urls_then
select distinct on (page_id) page_id as id, page.url, event.reason, event.http_status, event.detail,
    (select url from sitedex.page as referrer where id = page.found_on_id) as found_on
from sitedex.run
join sitedex.worker on worker.run_id = run.id
join sitedex.event on event.worker_id = worker.id
join sitedex.page on page.id = page_id
where run.crawl_id = %(crawl_id)s and event.reason = %(reason)s and found_via <> 'guess'
    and outcome not in ('retry', 'held', 'removed') and page_id > %(after)s
order by page_id, event.id desc limit %(limit)s

-- name: held
select distinct on (page_id) page_id as id, page.url, event.reason, event.http_status, event.detail,
    (select url from sitedex.page as referrer where id = page.found_on_id) as found_on
from sitedex.run
join sitedex.worker on worker.run_id = run.id
join sitedex.event on event.worker_id = worker.id
join sitedex.page on page.id = page_id
where run.crawl_id = %(crawl_id)s and event.reason is not null and (outcome = 'held' or event.reason = 'mass_change')
    and page_id > %(after)s
order by page_id, event.id desc limit %(limit)s
