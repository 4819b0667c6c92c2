-- name: baseline_urls
select url from baseline

-- name: indexed_urls
select url from sitedex.documents

-- name: recrawled
select sum(requested - extracted), sum(loaded)
from (select distinct on (site) * from sitedex.crawls order by site, crawl_id desc) as last_crawls

-- name: fetch_rate
-- From the crawl's start, so that robots.txt and the first, narrow levels of the site count too.
select count(*) / extract(epoch from max(occurred_at) - (select started_at from sitedex.crawls))::float8
from sitedex.lineage where stage = 'fetch'
