-- name: next_known_urls
-- Sitemaps and feeds are left to whatever names them, except those named by a page, which may answer "unchanged".
with batch as (
    select page.id, url, role, found_via, found_on_id, depth, is_asset, in_sitemap, added_by, status, reason,
        crawl_id = %(crawl_id)s as is_in_this_crawl,
        status = 'gone' and failing_since < now() - make_interval(secs => %(longest_interval)s) as is_long_gone,
        not coalesce(
            %(adaptive)s
            and reason is not distinct from body_reason
            and survey_rules = %(scan_rules)s
            and extract_rules = %(extract_rules)s
            and (clean_rules = %(clean_rules)s or status = 'skipped')
            and checked_at + least(recheck_interval, make_interval(secs => %(longest_interval)s)) > now(),
            false
        ) as is_due
    from sitedex.page
    where site_id = %(site_id)s and id > %(after)s and (crawl_id <> %(crawl_id)s or %(judges_again)s)
        and (role <> 'listing' or found_via = 'link') and (added_by is not null or not %(added_only)s)
    order by id limit %(limit)s
), until_a_sitemap_names_them_again as (
    update sitedex.page set in_sitemap = false from batch
    where page.id = batch.id and batch.in_sitemap and not is_in_this_crawl
)
select batch.*,
    (select url from sitedex.page where id = batch.found_on_id) as found_on,
    exists (
        select from sitedex.takedown
        where url = any (sitedex.twin_urls(batch.url)) and coalesce(site, %(site)s) = %(site)s
    ) as taken_down,
    coalesce((select true from sitedex.document where page_id = batch.id), false) as has_document,
    coalesce((select true from sitedex.link where target_id = batch.id limit 1), false) as is_linked
from batch
order by id

-- name: shorten_paths
-- One step, and only where max_depth has kept a URL out: depth decides nothing else.
update sitedex.page set
    depth = nearest.depth + 1, priority = nearest.depth + 1, found_on_id = nearest.id, found_via = 'link'
from (
    select distinct on (target_id) target_id, source.id, source.depth
    from sitedex.page as source
    join sitedex.link on source_id = source.id
    join sitedex.page as target on target.id = target_id and target.depth > source.depth + 1 and target.role = 'page'
    where source.site_id = %(site_id)s
        and exists (select from sitedex.page where site_id = %(site_id)s and reason = 'max_depth')
    order by target_id, source.depth
) as nearest
where page.id = nearest.target_id
