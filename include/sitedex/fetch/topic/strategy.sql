-- name: spend
update sitedex.topic_crawl
set requests = requests + %(requests)s, results = results + %(results)s, seconds = seconds + %(seconds)s
where crawl_id = %(crawl_id)s
returning requests, results, seconds, has_searched

-- name: stems
select word, coalesce(stems[1], word) as stem, stems = '{}' as is_noise
from unnest(%(words)s::text[]) as word, ts_lexize('pg_catalog.english_stem', word) as stems

-- name: note_search
update sitedex.topic_crawl set has_searched = true, search_failure = %(failure)s where crawl_id = %(crawl_id)s

-- name: store_results
-- A topic's earlier results give way as soon as there are new ones.
with result as (
    select * from json_to_recordset(%(results)s) as result (page_id bigint, words integer, links integer, score real)
), outdated as (
    delete from sitedex.topic_page
    where topic = %(topic)s and crawl_id <> %(crawl_id)s
        and exists (select from result) and page_id not in (select page_id from result)
)
insert into sitedex.topic_page (topic, crawl_id, page_id, matching_words, matching_links, score)
select %(topic)s, %(crawl_id)s, * from result
on conflict (topic, page_id) do update set
    crawl_id = excluded.crawl_id, matching_words = excluded.matching_words, matching_links = excluded.matching_links,
    score = excluded.score
