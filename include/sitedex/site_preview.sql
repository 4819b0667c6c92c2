-- name: site
select id, landings, (select sum(documents) from sitedex.collection where site_id = site.id) as documents
from sitedex.site where name = %(name)s

-- name: sample
-- The same documents each time, so that two previews can be compared.
select page.id, page.url, found_via, added_by, depth, link_text, reason,
    (select url from sitedex.page as referrer where id = page.found_on_id) as found_on
from (select page_id from sitedex.document where site_id = %(site_id)s order by hashtext(url) limit %(size)s) as sampled
join sitedex.page on page.id = page_id
order by page.url

-- name: stored
-- A kept body is of no use if the settings have changed how the page is fetched, as `render` and `respect_noindex` do.
select title, description, author, language, keywords, fields, document.content, declared_type, media_type,
    case when scan_rules is null or scan_rules = %(scan_rules)s then body end as body
from sitedex.document join sitedex.page on page.id = page_id left join sitedex.content using (page_id)
where page.id = %(page_id)s
