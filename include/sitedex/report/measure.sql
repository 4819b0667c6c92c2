-- name: store_words
update sitedex.crawl set
    words = (select coalesce(sum(word_count::bigint), 0) from sitedex.document where site_id = crawl.site_id)
where id = %(crawl_id)s
returning extract(epoch from now() - started_at)::real

-- name: repeat
-- A crawl that has changed no document has the measure of the crawl before it. A reindex may have changed the pins.
update sitedex.crawl set (words, self_queries, self_found) = (earlier.words, earlier.self_queries, earlier.self_found)
from (
    select * from sitedex.crawl
    where site_id = (select site_id from sitedex.crawl where id = %(crawl_id)s) and id < %(crawl_id)s
    order by id desc limit 1
) as earlier
where crawl.id = %(crawl_id)s and crawl.kind <> 'reindex' and crawl.loaded = 0
    and earlier.documents = crawl.documents and earlier.self_queries is not null

-- name: sample
-- A hash chooses the documents, so they stay the same. The longest heading is the least likely to be on every page.
-- Quotes and leading hyphens are dropped, since a query would take them as operators.
select url, regexp_replace(left(name, 200), '["“”]|(?<!\S)-+', ' ', 'g') as query
from (
    select page_id, url, title from sitedex.document where site_id = %(site_id)s
    order by hashtext(url) limit %(documents)s
) as sampled, unnest(array[title, (
    select heading
    from (select headings[cardinality(headings)] from sitedex.section where page_id = sampled.page_id) as own (heading)
    where strpos(coalesce(title, ''), heading) = 0
    order by length(heading) desc, heading limit 1
)]) with ordinality as names (name, position)
where name ~ '\w'
order by hashtext(url), position

-- name: first_urls
select url from sitedex.find(%(query)s, %(site)s, max_results => %(places)s::integer, correct => false)

-- name: store_found
update sitedex.crawl set (self_queries, self_found) = (%(queries)s, %(found)s) where id = %(crawl_id)s
