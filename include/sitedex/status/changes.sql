-- name: count
select count(*) from (
    select from sitedex.change where crawl_id = %(crawl_id)s and change = %(change)s limit %(limit)s
) as first

-- name: urls
-- The row comparison makes the planner use the crawl's index, and not the one on the id alone.
select id, url from sitedex.change
where (crawl_id, change, id) > (%(crawl_id)s, %(change)s, %(after)s) and (crawl_id, change) <= (%(crawl_id)s, %(change)s)
order by crawl_id, change, id limit %(limit)s
