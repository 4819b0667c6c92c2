-- name: pages
select page.id, site.name as site, page.url, status, reason, detail, http_status,
    document.page_id is not null as is_searchable, document.title, page.url <> %(url)s as is_a_twin
from sitedex.page
join sitedex.site on site.id = page.site_id
left join sitedex.document on document.page_id = page.id
where page.url = any (sitedex.twin_urls(%(url)s))
order by site.name, page.url

-- name: path
with recursive path as (
    select id, url, found_via, found_on_id, link_text, 0 as distance from sitedex.page where id = %(page_id)s
    union all
    select page.id, page.url, page.found_via, page.found_on_id, page.link_text, distance + 1
    from path join sitedex.page on page.id = path.found_on_id
) cycle id set is_cycle using visited
select url, found_via, link_text from path where not is_cycle order by distance desc

-- name: steps
select * from (
    select event.id, crawl_id, event.stage, outcome, reason, detail, http_status, content_hash, occurred_at,
        dag_id, dag_run_id as run_id, task_id, map_index, try_number
    from sitedex.event
    join sitedex.worker on worker.id = event.worker_id
    join sitedex.run on run.id = worker.run_id
    where page_id = %(page_id)s
    order by event.id desc limit %(limit)s
) as latest
order by id

-- name: neighbours
select site.name as site, url
from (
    (select site_id, url from sitedex.page where url < %(url)s and role = 'page' order by url desc limit 1)
    union all
    (select site_id, url from sitedex.page where url > %(url)s and role = 'page' order by url limit 1)
) as neighbour
join sitedex.site on site.id = site_id
where starts_with(url, %(origin)s)
