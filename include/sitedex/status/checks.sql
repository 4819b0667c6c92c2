-- name: results
select * from sitedex.check_result where crawl_id = %(crawl_id)s order by passed, position
