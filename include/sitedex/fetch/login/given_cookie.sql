-- name: indexed_pages
select url, indexed_fingerprint from sitedex.page
where site_id = %(site_id)s and host = any (%(hosts)s) and indexed_fingerprint is not null and added_by is null
    and exists (select from sitedex.document where page_id = page.id)
order by depth, id
limit 2

-- name: unfollowed_links_of_start_pages
-- It reads `page`, not `link`, because a URL keeps its row after the link to it has gone.
select page.url, page.link_text, start.url as found_on
from sitedex.page join sitedex.page as start on start.id = page.found_on_id
where page.site_id = %(site_id)s and page.reason = 'login_link' and page.found_via = 'link' and start.depth = 0
order by page.id

-- name: neighbours
-- The documents whose URLs come just before and after this one, nearest first. Private pages often share a folder.
with indexed as not materialized (
    select url, indexed_fingerprint from sitedex.page
    where site_id = %(site_id)s and host = any (%(hosts)s) and indexed_fingerprint is not null and added_by is null
)
select url, indexed_fingerprint from (
    (select *, row_number() over (order by url) from indexed where url > %(url)s order by url limit %(limit)s)
    union all
    (select *, row_number() over (order by url desc) from indexed where url < %(url)s order by url desc limit %(limit)s)
) as near
order by row_number, url

-- name: some_documents
select url from sitedex.page
where site_id = %(site_id)s and host = any (%(hosts)s) and indexed_fingerprint is not null and added_by is null
    and url <> %(url)s
order by depth > 0, md5(url)
limit %(limit)s
