-- name: reason_counts
select reason, is_counted, count(*) as urls, min(url) as example from sitedex.crawl_outcomes(%(crawl_id)s)
group by reason, is_counted
order by is_counted desc, bool_or(status = 'skipped'), urls desc, reason

-- name: urls_with_reason
select id, url, reason, http_status, detail, (select url from sitedex.page where id = listed.found_on_id) as found_on
from (
    select * from sitedex.crawl_outcomes(%(crawl_id)s)
    where reason = %(reason)s and is_counted = %(is_counted)s and id > %(after)s
    order by id limit %(limit)s
) as listed
order by id

-- name: count_held
select count(distinct page_id)
from sitedex.run join sitedex.worker on worker.run_id = run.id join sitedex.event on event.worker_id = worker.id
where crawl_id = %(crawl_id)s and reason is not null and (outcome = 'held' or reason in ('mass_change', 'text_loss'))

-- name: held_urls
select distinct on (page_id) page_id as id, page.url, event.reason, event.http_status, event.detail,
    (select url from sitedex.page as referrer where id = page.found_on_id) as found_on
from sitedex.run
join sitedex.worker on worker.run_id = run.id
join sitedex.event on event.worker_id = worker.id
join sitedex.page on page.id = page_id
where run.crawl_id = %(crawl_id)s and event.reason is not null
    and (outcome = 'held' or event.reason in ('mass_change', 'text_loss')) and page_id > %(after)s
order by page_id, event.id desc limit %(limit)s
