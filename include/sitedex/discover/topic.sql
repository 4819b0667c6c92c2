-- name: current
select topic, sitedex.fold(topic) = sitedex.fold(%(topic)s) as is_the_same, exists (
    select from sitedex.worker join sitedex.run on run.id = run_id
    where crawl_id = %(crawl_id)s and run.id <> %(run_id)s and lease_until > now()
) as is_busy
from sitedex.topic_crawl where crawl_id = %(crawl_id)s and stopped_at is null

-- name: stop
update sitedex.topic_crawl set stopped_at = now() where crawl_id = %(crawl_id)s and stopped_at is null

-- name: begin
insert into sitedex.topic_crawl (crawl_id, topic) values (%(crawl_id)s, %(topic)s)
