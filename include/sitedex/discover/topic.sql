-- name: current
select topic, exists (
    select from sitedex.worker join sitedex.run on run.id = run_id
    where crawl_id = %(crawl_id)s and run.id <> %(run_id)s and lease_until > now()
) as is_busy
from sitedex.topic_crawl where crawl_id = %(crawl_id)s

-- name: begin
-- What earlier topics thought of a URL says nothing about this one, so each may be queued again.
with forgotten as (
    update sitedex.page set
        priority = 0,
        crawl_id = 0,
        stage = nullif(stage, 'fetch'),
        status = case when stage = 'fetch' then 'skipped' else status end,
        reason = case when stage = 'fetch' then 'budget_spent' else reason end,
        worker_id = case when stage <> 'fetch' then worker_id end
    where site_id = %(site_id)s and (priority < 0 or crawl_id = %(crawl_id)s)
)
insert into sitedex.topic_crawl (crawl_id, topic) values (%(crawl_id)s, %(topic)s)
on conflict (crawl_id) do update set topic = excluded.topic, requests = 0, results = 0, seconds = 0, has_searched = false
