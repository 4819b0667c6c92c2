-- A link's text no longer names a file once the linking page has gone, or says noindex.
update sitedex.page set link_text = (
    select min(anchor_text) from sitedex.link join sitedex.page as source on source.id = source_id
    where target_id = page.id and anchor_text <> '' and source.reason is null
)
where link_text is not null and reason is distinct from 'login_link'
    and (select reason from sitedex.page as source where id = page.found_on_id)
        in ('removed', 'not_found', 'soft_404', 'noindex', 'excluded', 'robots_disallowed');

-- Overwrites the session ids and anti-forgery tokens in the URLs of a text with zeros that end in `suffix`.
-- Without a suffix the length stays, because passages are found by their offsets in the Markdown.
create function sitedex.without_secrets(given text, suffix text default '') returns text
language plpgsql immutable strict as $$
declare
    url_part constant text := '[^<>"[:space:][:cntrl:]]*';
    token constant text := '=([^&;#()<>"[:space:][:cntrl:]]+)';
    is_signed constant text := '[?&][\w-]*(signature|expires|sig|hmac)=';
    is_an_action constant text := '%(25)?2B%(25)?5C(?![^&;#)])|[/=?&](delete|remove|trash|purge|revert|rollback'
        '|unsubscribe|(un)?(publish|approve|watch|flag)|markpatrolled|log_?out)\M';
    url text;
    changed text;
    unnested text;
    secret text;
begin
    for url in select (regexp_matches(given, 'https?://' || url_part || '[=(]' || url_part, 'g'))[1] loop
        changed := url;
        -- A URL may be a value in another, as in ?return=%2Fa%3Fsectok%3D…, and that one in a third.
        unnested := regexp_replace(url, '%25(3F|26|3B|3D|23)', '%\1', 'gi');
        unnested := regexp_replace(regexp_replace(unnested, '%(3F|26|3B|23)', '&', 'gi'), '%3D', '=', 'gi');
        for secret in
            select rtrim(regexp_replace(groups[1], '%(25)?2B%(25)?5C$', ''), '=')
            from (values
                ('[?&;](?:jsessionid|phpsessid|aspsessionid\w*|cftoken|oscsid|cgisessid|moodlesession\w*)=([\w.!%,-]+)', true),
                ('[?&;](?:(?:_|asp\.net_)?sess(?:ion)?_?id|zenid|sid)=((?=[a-z]*\d)[0-9a-z]{20,}|[0-9a-f]{8}-[0-9a-f-]{27})', true),
                ('(?<=/\(|\))[a-z]\(([\w-]{16,})\)', true),
                ('[?&;][\w-]*(?:[cx]srf|anti[_-]?forgery)[\w-]*' || token, true),
                ('[?&;](?:[\w-]*(?:authenticity|verification|edit)|form|atl|security|_)[_-]?token' || token, true),
                ('[?&;](?:sectok|sesskey|sesc|form_?key|my_post_key|logoutkey|p_auth|security_?id)' || token, true),
                ('[?&;](?:_authenticator|formhash|_?(?:sec|request|user|xf|_elgg)[_-]?token)' || token, true),
                ('/form_key/(\w{16,})', true),
                ('[?&;]([0-9a-f]{32})=1(?![^&;#)])', true),
                ('[?&;](?!an+once=)[\w-]*nonce' || token, unnested !~* is_signed),
                ('[?&;](?:token|hash)' || token, unnested ~* is_an_action)
            ) as rule (pattern, applies), regexp_matches(url || '#' || unnested, pattern, 'gi') as groups
            where applies
        loop
            if length(secret) >= 6 then
                changed := replace(changed, secret, repeat('0', octet_length(secret)) || suffix);
            end if;
        end loop;
        given := replace(given, url, changed);
    end loop;
    return given;
end
$$;

-- Each session gave such a page another URL, so its id keeps them apart. The next crawl removes it as an action link.
with renamed as (
    update sitedex.page set url = sitedex.without_secrets(url, id::text)
    where url like '%=%' and url <> sitedex.without_secrets(url)
    returning id, url
), documents as (
    update sitedex.document set url = renamed.url from renamed where page_id = renamed.id
    returning site_id, document.url
), changes as (
    insert into sitedex.change (id, changed_at, site, url, change)
    select last_id + row_number() over (), now(), site.name, url, 'added'
    from documents join sitedex.site on site.id = site_id, sitedex.change_counter
    returning id, site
), counted as (
    update sitedex.change_counter set last_id = greatest(last_id, (select max(id) from changes))
)
-- The feed cannot name the old URLs any more, so its readers start again.
insert into sitedex.change_horizon select site, max(id) from changes group by site
on conflict (site) do update set change_id = excluded.change_id;

update sitedex.change set url = sitedex.without_secrets(url)
where url like '%=%' and url <> sitedex.without_secrets(url)
    and not exists (select from sitedex.page where page.url = change.url);

update sitedex.document set
    markdown = sitedex.without_secrets(markdown),
    passages = sitedex.without_secrets(passages::text)::jsonb
where markdown <> sitedex.without_secrets(markdown);

update sitedex.page set
    detail = sitedex.without_secrets(detail),
    redirects = (select array_agg(sitedex.without_secrets(hop)) from unnest(redirects) as hop),
    canonical_url = sitedex.without_secrets(canonical_url),
    hreflang_url = sitedex.without_secrets(hreflang_url)
where concat_ws(' ', detail, redirects, canonical_url, hreflang_url) like '%=%';

update sitedex.event set detail = sitedex.without_secrets(detail)
where detail like '%=%' and detail <> sitedex.without_secrets(detail);

update sitedex.crawl set message = sitedex.without_secrets(message) where message like '%=%';

delete from sitedex.takedown where url <> sitedex.without_secrets(url);

-- What an open crawl has cleaned may hold session ids too.
update sitedex.page set stage = 'clean', worker_id = null, claims = 0 where stage = 'load';
update sitedex.content set cleaned = null where cleaned is not null;

drop function sitedex.without_secrets;
