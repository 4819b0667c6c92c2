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
-- A page's link to a missing part of itself is stored as the href "#name". A redirect keeps a link's fragment.
with bad_hrefs as (
    select found_on, href, anchor_text from sitedex.live_links where site_id = %(site_id)s and target_id is null
), named as materialized (
    select distinct target_id, string_to_table(fragments, E'\n') as fragment
    from sitedex.live_links where site_id = %(site_id)s and fragments is not null
), targets as materialized (
    select page.id, page.url, anchors
    from sitedex.page
    left join sitedex.page as target on page.status = 'redirected'
        and target.site_id = page.site_id and target.url = page.redirects[cardinality(page.redirects)]
    join sitedex.content on page_id = coalesce(target.id, page.id)
    where page.id in (select target_id from named) and anchors is not null
        and coalesce(target.status, page.status) in ('indexed', 'duplicate')
), missing as materialized (
    select target_id, fragment from named where target_id in (select id from targets)
    except
    select id, string_to_table(anchors, E'\n') from targets
), links as (
    select 'malformed' as kind, href as url, found_on, anchor_text from bad_hrefs where href not like '#%%'
    union all
    select 'missing_fragment', found_on || href, found_on, anchor_text from bad_hrefs where href like '#%%'
    union all
    select 'missing_fragment', url || '#' || fragment, found_on, null
    from missing join sitedex.page on id = target_id join (
        select target_id, found_on, string_to_table(fragments, E'\n') as fragment from sitedex.live_links
        where target_id = any (array(select distinct target_id from missing)) and fragments is not null
    ) as naming using (target_id, fragment)
), counted as (
    select *, count(*) over (partition by kind, url) as referrers,
        row_number() over (partition by kind, url order by found_on) as referrer_place
    from links
), ranked as (
    select *, count(*) filter (where referrer_place = 1) over (partition by kind) as total,
        dense_rank() over (partition by kind order by referrers desc, url) as place
    from counted
)
select kind, total, url, found_on, anchor_text, referrers, case when url = '' then 'blank' else kind end as detail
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
            case when not is_asset and (role = 'check' or reason = 'out_of_scope' and final_url is null)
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
        and (status = 'duplicate' or (select true from sitedex.document where page_id = page.id))
), ranked as (
    select *, count(*) over (partition by kind) as total, row_number() over (partition by kind order by url) as place
    from found
)
select kind, total, url, kind as detail from ranked where place <= coalesce(%(max_urls)s, place) order by kind, place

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
