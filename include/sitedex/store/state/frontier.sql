-- name: look_up
-- The + 0 makes the planner use the index on url. Without statistics for a new site, it would scan the site's pages.
select wanted.url, page.id, role, found_via, depth, crawl_id, stage, reason, checked_in, checked_at, etag,
    exists (
        select from sitedex.takedown
        where takedown.url = any (sitedex.twin_urls(wanted.url)) and coalesce(site, %(site)s) = %(site)s
    ) as taken_down
from json_array_elements_text(%(urls)s) with ordinality as wanted (url, position)
left join lateral (
    select * from sitedex.page where page.url = wanted.url and site_id + 0 = %(site_id)s limit 1
) as page on true
order by position

-- name: admit
-- Counts URLs against max_pages, and returns how many of them fit.
update sitedex.crawl set admitted = crawl.admitted + room.size
from (
    select greatest(0, least(%(wanted)s, %(max_pages)s - admitted)) as size from sitedex.crawl where id = %(crawl_id)s
) as room
where crawl.id = %(crawl_id)s
returning room.size

-- name: free_room
update sitedex.crawl set admitted = greatest(0, admitted - %(pages)s) where id = %(crawl_id)s

-- name: count_rejected_entries
-- Returns how many of them may be stored.
with room as (
    select greatest(0, least(%(wanted)s, %(limit)s - rejected_entries)) as size from sitedex.site where id = %(site_id)s
), counted as (
    update sitedex.site set rejected_entries = rejected_entries + size from room where id = %(site_id)s and size > 0
)
select size from room

-- name: count_unstored
update sitedex.crawl set unstored = unstored + %(count)s where id = %(crawl_id)s

-- name: refresh_statistics
analyze (skip_locked) sitedex.page (site_id, role, crawl_id, stage, worker_id, checked_in, status, reason)
