alter table sitedex.crawl
    add not_due integer not null default 0,
    add extracted integer not null default 0,
    add cleaned integer not null default 0,
    add other_requests integer not null default 0;

update sitedex.crawl set extracted = steps.extracted, cleaned = steps.cleaned
from (
    select crawl_id,
        count(distinct page_id) filter (where event.stage = 'extract') as extracted,
        count(distinct page_id) filter (where event.stage = 'clean') as cleaned
    from sitedex.run
    join sitedex.worker on worker.run_id = run.id
    join sitedex.event on event.worker_id = worker.id
    where event.stage in ('extract', 'clean')
    group by crawl_id
) as steps
where crawl.id = steps.crawl_id;

-- Few steps have a reason, and a crawl's outcomes are read from those alone.
create index event_with_a_reason on sitedex.event (worker_id) where reason is not null;

-- How often the DAG run had been cleared when it last worked on this run.
alter table sitedex.run
    add clear_number integer not null default 0,
    drop constraint a_cleared_task_stays_with_its_crawl,
    add constraint a_retried_task_stays_with_its_crawl unique (dag_id, dag_run_id, site_id, clear_number);

-- What a #fragment can name in a web page, and the fragments with which a page links to a URL. One on each line.
alter table sitedex.content add anchors text;
alter table sitedex.link add fragments text;
create index link_with_fragments on sitedex.link (source_id) where fragments is not null;

alter table sitedex.page add sitemap_id bigint;  -- The first sitemap that listed it, while `in_sitemap` holds.

alter table sitedex.crawl add checks_assets boolean not null default false;
update sitedex.crawl set checks_assets = true
where site_id in (select site_id from sitedex.page where is_asset and role = 'check' and checked_in = crawl_id);

-- The few pages that the link report lists. An ordinary page never enters this index, so it costs a crawl little.
create index page_of_note on sitedex.page (site_id)
where reason is not null or viewstate_bytes > 0 or content_type not like '%html%' or found_via = 'added'
    or survey_rules = 'read in part';
