-- name: with_new_links
-- The pages on which a URL was first found that is, or may yet be, requested.
select source.id from unnest(%(ids)s::bigint[]) as source (id)
where exists (
    select from sitedex.link, lateral (select * from sitedex.page where id = target_id limit 1) as target
    where source_id = source.id and target.found_on_id = source.id and target.role = 'page'
        and (target.reason is null or target.checked_at is not null or target.reason in ('max_depth', 'max_pages'))
)

-- name: left_out
select page.id, page.url, source.url as found_on
from sitedex.page, lateral (select url from sitedex.page as source where id = page.found_on_id limit 1) as source
where page.site_id = %(site_id)s and page.crawl_id = %(crawl_id)s and page.reason = 'fruitless'
order by page.id

-- name: documents
select page.url, source.url as found_on
from sitedex.page, lateral (select url from sitedex.page as source where id = page.found_on_id limit 1) as source
where page.site_id = %(site_id)s and page.status = 'indexed'
order by page.id desc limit %(limit)s
