-- Links that do not work.

-- Null for a URL that works, or that was never requested.
create or replace function sitedex.link_verdict(reason text, http_status smallint) returns text
language sql immutable parallel safe
return case
    when reason in ('not_found', 'soft_404', 'redirect_loop', 'bad_redirect') then 'broken'
    when reason = 'bot_challenge' or reason = 'http_error' and http_status < 500 then 'blocked'
    when reason in ('http_error', 'timeout', 'connection_error', 'tls_error', 'host_down', 'robots_unreachable')
        then 'unreachable'
end;

-- The links of pages that are still there.
create or replace view sitedex.live_links as
select source.site_id, source.url as found_on, link.source_id, link.target_id, link.href, link.anchor_text
from sitedex.link join sitedex.page as source on source.id = link.source_id
where source.status not in ('gone', 'redirected')
    and (source.status <> 'skipped' or source.reason in ('noindex', 'no_text', 'javascript_shell', 'left_out'));

create or replace view sitedex.broken_links as
select site.name as site, target.url, found_on, anchor_text, target.http_status,
    sitedex.link_verdict(target.reason, target.http_status) as verdict,
    target.failing_since as since, target.reason, target.is_asset
from sitedex.page as target
join sitedex.site on site.id = target.site_id
join sitedex.live_links on target_id = target.id
where sitedex.link_verdict(target.reason, target.http_status) is not null;
