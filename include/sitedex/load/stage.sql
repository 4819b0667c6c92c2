-- name: cleaned
select page_id, cleaned from sitedex.content where page_id = any (%(page_ids)s) and cleaned is not null
