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
