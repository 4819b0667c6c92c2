-- name: last_read_page
-- Ids rise as URLs are found, so the pages after this one are new. A claim passes over the others in its index alone.
select id from sitedex.page where site_id = %(site_id)s and text_hash is not null order by site_id desc, id desc limit 1
