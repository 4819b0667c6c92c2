-- Links, and whether they work.

-- The links of pages that still exist.
create or replace view sitedex.live_links as
select source.site_id, source.url as found_on, link.source_id, link.target_id, link.href, link.anchor_text,
    link.fragments,
    -- Whether the link's text is indexed with its target.
    not source.is_kept_out and coalesce(
        source.reason <> 'noindex' and (source.reason not in ('login_page', 'login_link') or source.text_hash is not null),
        true
    ) as lends_words
from sitedex.link join sitedex.page as source on source.id = link.source_id
where source.status not in ('gone', 'redirected')
    and (source.status <> 'skipped' or source.reason in ('noindex', 'no_text', 'javascript_shell', 'left_out', 'login_link'));

-- Everything that names a URL: pages, and the sitemaps, robots.txt files and feed links that the latest crawl read.
create or replace view sitedex.referrers as
select target_id, found_on, anchor_text from sitedex.live_links
union all
select page.id, coalesce(referrer.url, substring(page.url from '.*?//.*?/') || 'robots.txt'), null
from sitedex.page
left join sitedex.page as referrer
    on referrer.id = case when page.in_sitemap then page.sitemap_id else page.found_on_id end
where (page.in_sitemap and page.sitemap_id is not null
        or page.role = 'listing' and page.found_via in ('robots', 'link'))
    and page.crawl_id >= (select max(id) from sitedex.crawl where site_id = page.site_id and kind = 'crawl');

-- Each URL that is not simply a working page of the site, with the outcome at the end of its redirects.
-- `verdict` is null if it works, or was not requested. If it was not, `unchecked_for` tells why.
create or replace view sitedex.link_targets as
select page.id, page.site_id, page.url, page.role, page.is_asset, page.found_via,
    last_hop.redirects, nullif(last_hop.redirects[cardinality(last_hop.redirects)], page.url) as final_url,
    page.http_status as first_status, outcome.http_status, outcome.reason, outcome.detail, outcome.failing_since,
    case
        when outcome.reason in ('not_found', 'soft_404', 'redirect_loop', 'bad_redirect') then 'broken'
        when outcome.reason = 'http_error' then case
            when outcome.http_status = 400 and (
                outcome.role <> 'check' or outcome.host = (select host from sitedex.page where id = outcome.found_on_id)
            ) then 'broken'
            when outcome.http_status = 408 or outcome.http_status between 500 and 599 then 'unreachable'
            else 'blocked'
        end
        when outcome.reason = 'bot_challenge' then 'blocked'
        when outcome.reason in ('timeout', 'connection_error', 'tls_error', 'host_down') then 'unreachable'
        -- In older stored data, this reason also means that the host did not answer.
        when outcome.reason = 'robots_unreachable' and outcome.detail not like 'HTTP %' then 'unreachable'
    end as verdict,
    case
        when outcome.reason is null and outcome.stage = 'fetch' then 'unfinished'
        when outcome.reason in ('max_pages', 'max_depth') then 'limit'
        when outcome.reason = 'robots_disallowed' then 'robots'
        when outcome.reason = 'robots_unreachable' and outcome.detail like 'HTTP %' then 'robots_error'
        when outcome.reason = 'nofollow' then 'nofollow'
        when outcome.reason = 'out_of_scope' and outcome.detail is null then 'external_off'
        when outcome.reason = 'out_of_scope' and outcome.role = 'page' then 'rule'
        when outcome.reason in ('excluded', 'trap', 'url_too_long', 'removed', 'private_address') then 'rule'
        when outcome.reason in ('action_link', 'login_link', 'other_view', 'fruitless') then 'rule'
        when outcome.reason in ('folder_unavailable', 'file_unreadable', 'worker_lost') then 'unfinished'
        when outcome.reason in ('login_failed', 'budget_spent') then 'unfinished'
    end as unchecked_for,
    outcome.id as final_id, last_hop.redirect_anchor
from sitedex.page
cross join lateral (
    -- A redirect's target may redirect too. In a folder, each step has its own row.
    with recursive hop (id, redirects, redirect_anchor, goes_on, steps) as (
        select page.id, page.redirects, page.redirect_anchor, page.status = 'redirected', 0
        union all
        select target.id, hop.redirects || target.redirects, coalesce(target.redirect_anchor, hop.redirect_anchor),
            target.status = 'redirected' and target.redirects is not null, steps + 1
        from hop, lateral (
            select * from sitedex.page as target
            where target.site_id = page.site_id and target.url = hop.redirects[cardinality(hop.redirects)]
            limit 1
        ) as target
        where goes_on and steps < 20 and target.id <> hop.id
    )
    select * from hop order by steps desc limit 1
) as last_hop
cross join lateral (
    select id, host, role, stage, found_on_id, http_status, detail, failing_since,
        case when steps = 20 then 'redirect_loop' else reason end as reason
    from sitedex.page as own where own.id = last_hop.id limit 1
) as outcome
where page.reason is not null or page.stage = 'fetch' and page.worker_id is null;

create or replace view sitedex.broken_links as
select site.name as site, url, found_on, anchor_text, http_status, verdict, failing_since as since, reason, is_asset,
    final_url
from sitedex.link_targets
join sitedex.site on site.id = site_id
join sitedex.referrers on target_id = link_targets.id
where verdict is not null;

drop function if exists sitedex.link_verdict;  -- Older stored data has it, and its views used it.
