-- name: former_answer
-- The page with which the check last passed.
select url from sitedex.crawl, lateral (
    select url from sitedex.check_result
    where crawl_id = crawl.id and passed and (query, expected) = (%(query)s, %(expected)s) limit 1
) as result
where site_id = (select id from sitedex.site where name = %(site)s)
order by crawl.id desc limit 1

-- name: urls
-- The site's first URLs, with those that are indexed in front. One array is much quicker to read than many rows.
select array_agg(url order by status <> 'indexed', id) from (
    select id, url, status from sitedex.page
    where site_id = (select id from sitedex.site where name = %(site)s) and role = 'page'
    order by id limit %(limit)s
) as first

-- name: page
select id, url, reason, http_status, detail, exists (select from sitedex.document where page_id = id) as has_document
from sitedex.page
where site_id = (select id from sitedex.site where name = %(site)s) and url = %(url)s

-- name: content
select content from sitedex.document where page_id = %(page_id)s
