-- name: results
select * from sitedex.topic_results where topic = %(topic)s order by score desc, url
