-- name: explorations
select id, topic, stopped_at is not null as is_stopped from sitedex.topic_crawl
where crawl_id = %(crawl_id)s order by id

-- name: make_current
-- What a failed or stopped exploration found is shown only if the topic has no other results.
with same_topic as (
    select id, is_current from sitedex.topic_crawl where sitedex.fold(topic) = sitedex.fold(%(topic)s)
)
update sitedex.topic_crawl set is_current = id = %(id)s
where id in (select id from same_topic) and (is_current or id = %(id)s) and (
    %(has_succeeded)s
    or not exists (select from same_topic join sitedex.topic_result on topic_crawl_id = same_topic.id where is_current)
)

-- name: drop_results
-- Files are judged after fetch has stopped, so the results may exceed max_records. Drops the worst.
delete from sitedex.topic_result
where topic_crawl_id in (
    select topic_crawl.id from sitedex.topic_crawl join sitedex.crawl on crawl.id = crawl_id
    where site_id = %(site_id)s and not is_current
) or (topic_crawl_id, page_id) in (
    select id, page_id from sitedex.topic_crawl join sitedex.topic_result on topic_crawl_id = id
    where crawl_id = %(crawl_id)s and stopped_at is null
    order by score desc, page_id offset %(max_records)s
)
