-- name: start_pages
-- The start URLs, or the ends of their redirects. `site_id + 0` makes the planner use the index on url.
select coalesce(redirects[cardinality(redirects)], url) from sitedex.page
where url = any (%(urls)s::text[]) and site_id + 0 = %(site_id)s
