-- name: count
select case
    when %(tag)s::text is null then (select coalesce(sum(documents), 0) from sitedex.collection where site_id = site.id)
    else (select count(*) from sitedex.document where site_id = site.id and %(tag)s = any (tags || keywords))
end
from (select (select id from sitedex.site where name = %(site)s)) as site (id)

-- name: listed
select page.url, title, file_type, document.tags, keywords
from sitedex.page join sitedex.document on page_id = page.id
where page.site_id = (select id from sitedex.site where name = %(site)s)
    and (%(tag)s::text is null or %(tag)s = any (document.tags || keywords))
order by page.url offset %(skip)s limit %(limit)s

-- name: one
select page.url, title, file_type, document.tags, keywords, description, author, language, published_at, indexed_at,
    content
from sitedex.page join sitedex.document on page_id = page.id
where page.site_id = (select id from sitedex.site where name = %(site)s) and page.url = %(url)s
