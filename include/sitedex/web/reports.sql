-- name: topics
select topic from sitedex.topic_page group by topic order by max(crawl_id) desc
