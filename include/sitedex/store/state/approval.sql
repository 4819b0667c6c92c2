-- name: added_pages
-- The added URLs, their redirect targets, and pages that are indexed only because they once were such a target.
with named as (
    select id, redirects from sitedex.page
    where site_id = %(site_id)s and url in (select json_array_elements_text(%(urls)s))
    union all
    select id, redirects from sitedex.page where %(rechecks)s and site_id = %(site_id)s and added_by is not null
)
select id from named
union
select page.id from named join sitedex.page on page.url = named.redirects[cardinality(named.redirects)]
where site_id = %(site_id)s
union
select page.id from named join sitedex.page on found_on_id = named.id
where site_id = %(site_id)s and found_via = 'added'

-- name: pages_queued_by
select page_id from sitedex.worker join sitedex.event on worker_id = worker.id
where run_id = %(run_id)s and worker.stage = 'discover'
