-- Each query gives the columns of a Finding that it knows, with a URL's findings side by side.

-- name: site
select site.id, started_at, status,
    (select count(*) from sitedex.page where site_id = site.id and content_type = 'text/html' and role = 'page'
        and status not in ('gone', 'failed')) as pages
from sitedex.site join sitedex.crawl on site_id = site.id
where name = %(site)s
order by kind = 'crawl' desc, crawl.id desc limit 1

-- name: failing
select %(section)s as section, url, found_on, anchor_text, http_status, reason as detail, since
from sitedex.broken_links
where site = %(site)s and %(section)s = case when is_asset and verdict = 'broken' then 'missing_asset' else verdict end
order by url, found_on limit %(limit)s

-- name: malformed
select %(section)s as section, href as url, found_on, anchor_text,
    case when href = '' then 'blank' else 'malformed' end as detail
from sitedex.live_links where site_id = %(site_id)s and target_id is null
order by href, found_on limit %(limit)s

-- name: redirects
select %(section)s as section, url, found_on, anchor_text, http_status,
    '→ ' || array_to_string(redirects, ' → ') as detail
from sitedex.page left join sitedex.live_links on target_id = page.id
where page.site_id = %(site_id)s and role <> 'listing' and url <> redirects[cardinality(redirects)]
    and sitedex.link_verdict(reason, http_status) is null
order by cardinality(redirects) desc, url, found_on limit %(limit)s

-- name: orphans
select %(section)s as section, url, http_status
from sitedex.page
where site_id = %(site_id)s and in_sitemap and role = 'page' and found_via <> 'start' and checked_at is not null
    and not exists (select from sitedex.live_links where target_id = page.id)
    and url not in (
        select redirects[cardinality(redirects)] from sitedex.page as moved
        where site_id = %(site_id)s and status = 'redirected' and redirects is not null
            and (found_via = 'start' or exists (select from sitedex.live_links where target_id = moved.id))
    )
order by url limit %(limit)s

-- name: external
-- One page for each: a footer's links would otherwise be listed once for every page of the site.
select %(section)s as section, url, found_on, anchor_text, http_status
from sitedex.page cross join lateral (
    select found_on, anchor_text from sitedex.live_links where target_id = page.id limit 1
) as example
where site_id = %(site_id)s and not is_asset and (role = 'check' or reason = 'out_of_scope')
order by url limit %(limit)s

-- name: files
select %(section)s as section, page.url, referrer.url as found_on, page.link_text as anchor_text,
    page.content_type as detail, page.size_bytes
from sitedex.page left join sitedex.page as referrer on referrer.id = page.found_on_id
where page.site_id = %(site_id)s and page.role = 'page' and page.content_type not like '%%html%%'
    and page.status not in ('gone', 'redirected') and coalesce(page.http_status, 200) < 300
order by page.url limit %(limit)s

-- name: largest
select %(section)s as section, url, size_bytes from sitedex.page
where site_id = %(site_id)s and role = 'page' and content_type like '%%html%%' and size_bytes is not null
order by size_bytes desc, url limit %(largest)s

-- name: viewstate
select %(section)s as section, url, viewstate_bytes as size_bytes from sitedex.page
where site_id = %(site_id)s and viewstate_bytes > 0
order by viewstate_bytes desc, url limit %(limit)s
