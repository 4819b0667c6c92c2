-- name: current
select topic, exists (
    select from sitedex.worker join sitedex.run on run.id = run_id
    where crawl_id = %(crawl_id)s and run.id <> %(run_id)s and lease_until > now()
) as is_busy
from sitedex.topic_crawl where crawl_id = %(crawl_id)s

-- name: begin
insert into sitedex.topic_crawl (crawl_id, topic) values (%(crawl_id)s, %(topic)s)
on conflict (crawl_id) do update set topic = excluded.topic, requests = 0, results = 0, seconds = 0, has_searched = false
