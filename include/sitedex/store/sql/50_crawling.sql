-- The public views of crawls, URLs and lineage.

create or replace view sitedex.crawls as
select site.name as site, crawl.id as crawl_id, status, reason, started_at, finished_at,
    requested, loaded, unchanged, skipped, failed, removed, held, documents, kind, message,
    not_due, extracted, cleaned, other_requests, words, self_queries, self_found
from sitedex.crawl join sitedex.site on site.id = crawl.site_id;

create or replace view sitedex.check_results as
select site.name as site, crawl_id, query, passed, place, detail, url, expected
from sitedex.check_result
join sitedex.crawl on crawl.id = crawl_id
join sitedex.site on site.id = crawl.site_id;

-- A URL is "indexed" for as long as its document is there, whatever its latest answer was.
-- /sitemap.xml is requested as a guess, and is left out unless it turns out to be a sitemap.
create or replace view sitedex.urls as
select site.name as site, page.url,
    case when document.page_id is null then page.status else 'indexed' end as status,
    page.reason, page.http_status, page.depth, referrer.url as found_on, page.size_bytes, page.viewstate_bytes,
    page.detail, page.found_via, page.content_type, page.redirects, page.checked_at, page.failing_since, page.crawl_id
from sitedex.page
join sitedex.site on site.id = page.site_id
left join sitedex.page as referrer on referrer.id = page.found_on_id
left join sitedex.document on document.page_id = page.id
where page.found_via <> 'guess' or page.reason = 'listing';

create or replace view sitedex.lineage as
select site.name as site, run.crawl_id, page.url, event.stage, event.outcome, event.reason, event.http_status,
    event.occurred_at, run.dag_id, run.dag_run_id as run_id, worker.task_id, worker.map_index, worker.try_number,
    event.detail, event.content_hash
from sitedex.event
join sitedex.page on page.id = event.page_id
join sitedex.site on site.id = page.site_id
join sitedex.worker on worker.id = event.worker_id
join sitedex.run on run.id = worker.run_id;

-- The site's pages whose id is a multiple of `step`.
create or replace function sitedex.sampled_pages(wanted_site integer, step integer) returns setof sitedex.page
language sql stable as $$
    select * from sitedex.page where step = 1 and site_id = wanted_site
    union all
    select page.*
    from (select min(id), max(id) from sitedex.page where site_id = wanted_site) as ids,
        generate_series(min / step, max / step) as place,
        lateral (select * from sitedex.page where site_id = wanted_site and id = place * step limit 1) as page
    where step > 1
$$;
