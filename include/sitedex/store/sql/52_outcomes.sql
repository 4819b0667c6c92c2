-- The URLs to which a crawl gave a reason, and its warnings.
-- They come from the page's row until a later crawl claims the page, and then from its last event in the crawl.

create or replace function sitedex.crawl_outcomes(wanted_id bigint)
returns table (
    id bigint, url text, status text, reason text, http_status smallint, detail text, found_on_id bigint,
    is_counted boolean
)
language sql stable as $$
    with workers as (
        select array_agg(worker.id) as ids
        from sitedex.run join sitedex.worker on run_id = run.id where crawl_id = wanted_id
    ), outcomes as (
        select id, url, status, reason, http_status, detail, found_on_id, role, found_via from sitedex.page
        where site_id = (select site_id from sitedex.crawl where id = wanted_id) and crawl_id = wanted_id
            and reason is not null and stage is null
        union all
        select distinct on (page.id, event.reason)
            page.id, url, outcome, event.reason, event.http_status, event.detail, found_on_id, role, found_via
        -- The limit keeps the planner from reading all pages to join them.
        from sitedex.event, lateral (select * from sitedex.page where id = page_id limit 1) as page
        where event.worker_id = any ((select ids from workers)::bigint[]) and event.reason is not null and (
            outcome = 'warning'
            or page.crawl_id <> wanted_id and outcome not in ('retry', 'held', 'removed') and not exists (
                select from sitedex.event as later
                where later.page_id = event.page_id and later.id > event.id
                    and later.worker_id + 0 = any ((select ids from workers)::bigint[])
                    and later.outcome not in ('warning', 'held', 'removed')
            )
        )
    )
    select id, url, status, reason, http_status, detail, found_on_id, role = 'page' and status <> 'warning'
    from outcomes where role = 'page' or reason <> 'listing' and found_via <> 'guess'
$$;
