-- name: old_addresses
-- Pages whose twin now serves them. On a start URL's origin, only a redirect to the twin proves a move.
-- On another origin any failure does, unless a page still links to the old address: the link report must show that.
select page.id, twin.id as twin_id, twin.url as twin_url
from sitedex.page
left join sitedex.document on document.page_id = page.id
join lateral (
    select twin.id, twin.url
    from unnest(array_remove(sitedex.twin_urls(page.url), page.url)) as twin_url, lateral (
        select * from sitedex.page as twin where twin.url = twin_url and twin.site_id + 0 = page.site_id limit 1
    ) as twin
    where twin.checked_in = %(crawl_id)s and twin.stage is null
        and (twin.status = 'indexed' or twin.status = 'duplicate' and document.page_id is null)
        and twin.duplicate_of_id is distinct from page.id
        and (
            twin.url = page.redirects[cardinality(page.redirects)]
            or array_to_string((string_to_array(page.url, '/'))[1:3], '/') <> all (%(start_origins)s::text[])
        )
    order by twin.url limit 1
) as twin on true
where page.site_id = %(site_id)s and page.stage is null and page.reason is not null and page.status <> 'duplicate'
    and page.reason not in ('mass_change', 'max_pages') and page.body_hash is not null and (
        document.page_id is not null
        or page.status = 'failed' and (
            page.text_hash is not null or not exists (
                select from sitedex.link join sitedex.document as source on source.page_id = source_id
                where target_id = page.id
            )
        )
    )
order by page.id
