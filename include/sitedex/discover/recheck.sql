-- name: next_known_urls
-- Sitemaps and feeds are queued by the settings, robots.txt or index that names them. Only those that a page links to
-- are returned here, because an unchanged page is not parsed again.
with batch as (
    select page.id, url, role, found_via, found_on_id, link_text, depth, is_asset, in_sitemap, added_by, status, reason,
        crawl_id = %(crawl_id)s as is_in_this_crawl,
        found_via = 'link' and role = 'page' and not in_sitemap and added_by is null as is_only_linked,
        status = 'gone' and failing_since < now() - make_interval(secs => %(longest_interval)s) as is_long_gone,
        not coalesce(
            %(adaptive)s
            and reason is not distinct from body_reason and refused_in is null
            and scan_rules = %(scan_rules)s
            and extract_rules = any (%(extract_rules)s)
            and (clean_rules = %(clean_rules)s or status = 'skipped')
            and checked_at + least(recheck_interval, make_interval(secs => %(longest_interval)s)) > now(),
            false
        ) as is_due
    from sitedex.page
    where site_id = %(site_id)s and id > %(after)s and (crawl_id < %(crawl_id)s or %(judges_again)s)
        and (role <> 'listing' or found_via = 'link') and (added_by is not null or not %(added_only)s)
    order by id limit %(limit)s
)
select batch.*,
    (select url from sitedex.page where id = batch.found_on_id) as found_on,
    case when is_only_linked and is_due and not is_in_this_crawl then exists (
        select from sitedex.link join sitedex.page as source on source.id = source_id
        where source_id = batch.found_on_id and target_id = batch.id
            and source.scan_rules <> %(scan_rules)s and source.checked_in <> %(crawl_id)s
            and (source.reason is null or source.status = 'duplicate')
    ) end as has_an_outdated_link,
    case when found_via = 'login_page' then not exists (
        select from sitedex.link where target_id = batch.id and depth_step is not null
    ) end as is_only_on_login_pages,
    exists (
        select from sitedex.takedown
        where url = any (sitedex.twin_urls(batch.url)) and coalesce(site, %(site)s) = %(site)s
    ) as taken_down,
    coalesce((select true from sitedex.document where page_id = batch.id), false) as has_document,
    coalesce((select true from sitedex.link where target_id = batch.id limit 1), false) as is_linked
from batch
order by id

-- name: judged_by
-- A takedown that is lifted changes the rules too.
select judged_by as rules, (
    select concat(count(*), ' ', extract(epoch from max(created_at)))
    from sitedex.takedown where coalesce(site, %(site)s) = %(site)s
) as takedowns
from sitedex.crawl where id = %(crawl_id)s

-- name: note_rules
-- The link report needs `checks_assets`, because it cannot read the sites file.
update sitedex.crawl set judged_by = %(rules)s, checks_assets = %(checks_assets)s where id = %(crawl_id)s
