-- name: front_page
-- The document with the shortest URL, in the site whose crawl has just ended.
select site, url, coalesce(nullif(title, ''), left(content, 200)) as title
from sitedex.documents
where site = (select site from sitedex.crawls order by finished_at desc nulls last limit 1)
order by length(url), url
limit 1
