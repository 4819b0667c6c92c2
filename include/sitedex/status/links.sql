-- Each list of findings has a row for each URL and referrer, in the order of the report. `kind` names its section, and
-- `total` is the number of URLs there. `max_urls` and `max_referrers` may be null, for no limit.

-- name: site
select site.id, started_at, kind, checks_assets, unstored,
    case when reason = 'checks_failed' then 'succeeded' else status end as status  -- Its links were all requested.
from sitedex.site join sitedex.crawl on site_id = site.id
where name = %(site)s
order by kind = 'crawl' desc, crawl.id desc limit 1

-- name: pages
select count(*) from sitedex.page
where site_id = %(site_id)s and content_type = 'text/html' and role = 'page' and size_bytes is not null
    and status not in ('gone', 'failed')

-- name: faults_and_redirects
with counted as materialized (
    select *, (select count(*) from sitedex.referrers where target_id = id) as referrers,
        case when is_asset and verdict = 'broken' then 'missing_asset' else coalesce(verdict, 'redirect') end as kind
    from sitedex.link_targets
    where site_id = %(site_id)s and (verdict is not null or final_url is not null and role <> 'listing')
), ranked as (
    select *, count(*) over (partition by kind) as total,
        row_number() over (partition by kind order by referrers desc, url) as place
    from counted where referrers > 0 or found_via = 'start' and verdict is null
)
select kind, total, url, found_on, anchor_text, referrers, final_url, redirects, reason, ranked.detail as cause,
    failing_since as since,
    case when verdict is not null then http_status when first_status >= 300 then first_status end as http_status,
    case when verdict is not null then reason else '→ ' || array_to_string(redirects, ' → ') end as detail
from ranked left join lateral (
    select found_on, anchor_text from sitedex.referrers where target_id = id order by found_on limit %(max_referrers)s
) as referrer on true
where place <= coalesce(%(max_urls)s, place)
order by kind, place, found_on

-- name: hrefs_and_fragments
-- Three kinds of href are not malformed: "#name" is a page's link to a missing part of itself, "https://host/…" stands
-- for the links to that host which its scripts made, and FTP is not checked.
-- A redirect keeps a link's fragment, unless it has its own.
with bad_hrefs as (
    select found_on, href, anchor_text,
        case
            when href like '#%%' then 'missing_fragment'
            when href like 'http%%/…' then 'scripted'
            when href ~* '^(ftps?|sftp):' then 'ftp'
            else 'malformed'
        end as kind
    from sitedex.live_links where site_id = %(site_id)s and target_id is null
), moved as materialized (
    select id, final_id, final_url, redirect_anchor from sitedex.link_targets
    where site_id = %(site_id)s and final_id <> id
), linked as (
    select distinct target_id, split_part(string_to_table(fragments, E'\n'), E'\t', 1) as fragment
    from sitedex.live_links where site_id = %(site_id)s and fragments is not null
), named as materialized (
    select target_id, coalesce(final_id, target_id) as final_id, fragment
    from linked left join moved on id = target_id where redirect_anchor is null
    union all
    select id, final_id, redirect_anchor from moved where redirect_anchor <> ''
), targets as materialized (
    select id, anchors from sitedex.page join sitedex.anchor_list on page_id = id
    where id in (select final_id from named)
        and (status in ('indexed', 'duplicate') or reason = any (%(after_reading)s) or reason = any (%(after_scanning)s))
), missing as materialized (
    select target_id, url, final_url, moved.redirect_anchor, fragment
    from (
        select final_id, fragment from named where final_id in (select id from targets)
        except
        select id, string_to_table(anchors, E'\n') from targets
    ) as lacking
    join named using (final_id, fragment) join sitedex.page on id = target_id left join moved using (id)
), links as (
    select kind, case when href like '#%%' then found_on || href else href end as url, null as final_url, found_on,
        anchor_text
    from bad_hrefs
    union all
    select 'missing_fragment', url || '#' || fragment, null, found_on, nullif(split_part(line, E'\t', 2), '')
    from missing join (
        select target_id, found_on, string_to_table(fragments, E'\n') as line from sitedex.live_links
        where target_id = any (array(select distinct target_id from missing)) and fragments is not null
    ) as naming on naming.target_id = missing.target_id and split_part(line, E'\t', 1) = fragment
    where redirect_anchor is null
    union all
    select 'missing_fragment', url, final_url || '#' || fragment, found_on, anchor_text
    from missing, lateral (select * from sitedex.live_links where target_id = missing.target_id offset 0) as link
    where redirect_anchor is not null
), counted as (
    select *, count(*) over (partition by kind, url) as referrers,
        row_number() over (partition by kind, url order by found_on) as referrer_place
    from links
), ranked as (
    select *, count(*) filter (where referrer_place = 1) over (partition by kind) as total,
        dense_rank() over (partition by kind order by referrers desc, url) as place
    from counted
)
select kind, total, url, final_url, found_on, anchor_text, referrers,
    case when url = '' then 'blank' else kind end as detail
from ranked
where place <= coalesce(%(max_urls)s, place) and referrer_place <= coalesce(%(max_referrers)s, referrer_place)
order by kind, place, found_on

-- name: unchecked_and_external
-- One referrer for each URL. Otherwise a footer's links would be listed once for every page of the site.
with found as (
    select kind, url, found_on, anchor_text, final_url, reason, detail, unchecked_for, verdict,
        case when role = 'check' and unchecked_for is null then http_status end as http_status
    from sitedex.link_targets,
        unnest(array[
            unchecked_for,
            case when not is_asset and found_via <> 'login_page'
                and (role = 'check' or reason = 'out_of_scope' and final_url is null)
                then 'external'
            end
        ]) as kind,
        lateral (select found_on, anchor_text from sitedex.referrers where target_id = id limit 1) as example
    where site_id = %(site_id)s and kind is not null
), ranked as (
    select *, count(*) over (partition by kind) as total, row_number() over (partition by kind order by url) as place
    from found
)
select kind, total, url, found_on, anchor_text, final_url, http_status, reason, detail as cause, unchecked_for, verdict,
    case when kind <> 'external' then coalesce(reason, 'queued') end as detail
from ranked where place <= coalesce(%(max_urls)s, place)
order by kind, place

-- name: pages_with_unread_links
with found as (
    select url, case when scan_rules = %(read_in_part)s then 'too_many_links' else 'links_not_read' end as kind
    from sitedex.page
    where site_id = %(site_id)s and (scan_rules = %(read_in_part)s or found_via = 'added' or not %(is_crawled)s)
        and (
            status = 'duplicate' or (select true from sitedex.document where page_id = page.id)
            or scan_rules = %(read_in_part)s and (select true from sitedex.live_links where source_id = page.id limit 1)
        )
), ranked as (
    select *, count(*) over (partition by kind) as total, row_number() over (partition by kind order by url) as place
    from found
)
select kind, total, url, kind as detail from ranked where place <= coalesce(%(max_urls)s, place) order by kind, place

-- name: unreadable_pages
-- Whatever may have links that were not read, and is in no other list. A bot challenge is also `blocked`.
-- A reason counts unless it is known to lose no link.
with found as (
    select id, page.url, page.reason, page.http_status, null as cause
    from sitedex.link_targets as target join sitedex.page using (id)
    where target.site_id = %(site_id)s and %(is_crawled)s and page.found_via <> 'added' and page.role <> 'listing'
        and (verdict is null and unchecked_for is null or page.reason = 'bot_challenge' and page.role = 'page')
        and page.reason not in ('out_of_scope', 'moved', 'app_redirect', 'empty', 'unsupported_type', 'listing')
        and page.reason <> all (%(after_reading)s) and status <> 'duplicate' and final_id = id
        and coalesce(content_type, '') not like 'image/%%'
        and not (
            page.reason = any (%(after_scanning)s)
            and (status = 'skipped' or fingerprint is not null)  -- Else the scan itself has failed.
            and exists (select from sitedex.anchor_list where page_id = id)
        )
        and (page.detail ^@ %(past_links)s) is not true
    union all
    select id, url, 'refresh', http_status, null from sitedex.page
    where site_id = %(site_id)s and %(is_crawled)s and found_via <> 'added' and reason is not null
        and detail ^@ %(past_links)s
    union all
    -- Sitemaps and feeds. The detail of one that was read is its count of URLs, and then any problem.
    select id, page.url, page.reason, page.http_status, substring(page.detail from '^[0-9,]+ URLs; (.*)')
    from sitedex.link_targets as target join sitedex.page using (id)
    where target.site_id = %(site_id)s and %(is_crawled)s and page.found_via <> 'added' and unchecked_for is null
        and page.crawl_id >= (select max(id) from sitedex.crawl where site_id = %(site_id)s and kind = 'crawl')
        and case when page.reason = 'listing' then page.detail ~ '^[0-9,]+ URLs; ' else page.role = 'listing' end
        -- Where the address was only guessed, an error or a web page means that there is no sitemap.
        and case page.found_via
            when 'guess' then verdict is null and (page.detail not like '0 URLs%%' or content_type like '%%/xml')
            else verdict is null or not exists (select from sitedex.referrers where target_id = id)
        end
)
select 'unreadable' as kind, count(*) over () as total, url, found_on, anchor_text, http_status, reason as detail, cause
from found left join lateral (
    select found_on, anchor_text from sitedex.referrers where target_id = id limit 1
) as example on true
order by url limit %(max_urls)s

-- name: orphans
with reached_by_redirect as (
    select redirects[cardinality(redirects)] as url from sitedex.page
    where site_id = %(site_id)s and reason is not null and status = 'redirected' and redirects is not null
        and (found_via = 'start' or (select true from sitedex.live_links where target_id = page.id limit 1))
)
select 'orphan' as kind, count(*) over () as total, url, http_status
from (select * from sitedex.page where site_id = %(site_id)s and in_sitemap and link_texts = '{}' offset 0) as page
where role = 'page' and found_via <> 'start' and checked_at is not null
    and status not in ('gone', 'failed', 'redirected')
    and (select true from sitedex.live_links where target_id = page.id limit 1) is null
    and not exists (select from reached_by_redirect where url = page.url)
order by url limit %(max_urls)s

-- name: files
select 'file' as kind, total, url, (select url from sitedex.page where id = file.found_on_id) as found_on,
    link_text as anchor_text, content_type as detail, size_bytes
from (
    select count(*) over () as total, url, found_on_id, link_text, content_type, size_bytes from sitedex.page
    where site_id = %(site_id)s and role = 'page' and content_type not like '%%html%%'
        and status not in ('gone', 'redirected') and coalesce(http_status, 200) < 300
    order by url limit %(max_urls)s
) as file
order by url

-- name: largest
select 'large' as kind, count(*) over () as total, * from (
    select url, size_bytes from sitedex.page
    where site_id = %(site_id)s and role = 'page' and content_type like '%%html%%' and size_bytes is not null
        and status not in ('gone', 'failed', 'redirected')
        and (%(is_crawled)s or (select true from sitedex.document where page_id = page.id))
    order by size_bytes desc, url limit %(largest)s
) as largest
order by size_bytes desc, url limit %(max_urls)s

-- name: viewstate
select 'viewstate' as kind, count(*) over () as total, url, viewstate_bytes as size_bytes from sitedex.page
where site_id = %(site_id)s and viewstate_bytes > 0 and status not in ('gone', 'failed', 'redirected')
order by viewstate_bytes desc, url limit %(max_urls)s
