-- name: start_urls
select case
    when split_part(redirects[cardinality(redirects)], '/', 3)
        in (select split_part(twin, '/', 3) from unnest(sitedex.twin_urls(given.url)) as twin)
    then redirects[cardinality(redirects)] else given.url
end
from unnest(%(urls)s::text[]) as given (url)
left join sitedex.page on page.url = given.url and site_id + 0 = %(site_id)s

-- name: ranked_pages
select id, url, sitedex.twin_urls(url) as twin_urls, text_hash, depth,
    reason is not null and duplicate_of_id is null as is_failing,
    added_by is not null as is_added,
    coalesce(canonical_url <> url, false) as names_another_canonical,
    coalesce(canonical_url = url or (
        select true from sitedex.page as other
        where other.site_id = page.site_id and other.canonical_url <> other.url and other.text_hash is not null
            and left(other.canonical_url, 500) = left(page.url, 500) collate "default"
            and other.canonical_url = page.url
        limit 1
    ), false) as is_canonical,
    coalesce(hreflang_url = url or (
        select true from sitedex.page as other
        where other.site_id = page.site_id and other.hreflang_url <> other.url and other.text_hash is not null
            and left(other.hreflang_url, 500) = left(page.url, 500) collate "default"
            and other.hreflang_url = page.url
        limit 1
    ), false) as is_named_by_hreflang
from sitedex.page where id = any (%(page_ids)s::bigint[])
