-- name: of_crawl
select id from sitedex.topic_crawl where crawl_id = %(crawl_id)s and stopped_at is null

-- name: stems
select word, coalesce(stems[1], word) as stem, stems = '{}' as is_noise
from unnest(%(words)s::text[]) as word,
    ts_lexize(('pg_catalog.' || sitedex.stemmer(%(language)s))::regdictionary, word) as stems

-- name: add_results
with added as (
    insert into sitedex.topic_result (topic_crawl_id, page_id, matching_words, matching_links, score)
    select %(id)s, * from json_to_recordset(%(pages)s)
        as page (page_id bigint, matching_words integer, matching_links integer, score real)
    on conflict do nothing
    returning page_id
)
update sitedex.topic_crawl set results = results + (select count(*) from added) where id = %(id)s

-- name: spend
update sitedex.topic_crawl set requests = requests + %(requests)s, seconds = seconds + %(seconds)s
where id = %(id)s
returning requests, results, seconds, has_searched

-- name: note_search
update sitedex.topic_crawl set has_searched = true, search_failure = %(failure)s where id = %(id)s
