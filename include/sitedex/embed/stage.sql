-- name: note_failure
update sitedex.run set embedding_failure = %(message)s where id = %(run_id)s

-- name: has_earlier_worker
select exists (
    select from sitedex.worker
    where site_id = %(site_id)s and stage = 'embed' and id < %(id)s and lease_until > clock_timestamp()
)

-- name: pending
-- The next documents whose vectors are missing or stale, up to a number and a total length.
-- A passage is embedded under its page's title and its nearest headings, which say what it is about.
with next as (
    select page_id, url, title, digest, word_count from sitedex.document
    where site_id = %(site_id)s and url > %(after)s and digest is distinct from (
        select digest from sitedex.embedded_document
        where page_id = document.page_id and model_id + 0 = %(model_id)s::integer
    )
    order by url limit %(documents)s
), batch as (
    select *, sum(word_count) over (order by url) - word_count as words_before from next
)
select page_id, url, digest, coalesce(texts, '{}') as texts, coalesce(sections, '{}') as sections
from batch, lateral (
    select array_agg(section order by number) as sections,
        array_agg(
            concat_ws(E'\n', left(title, 200), trail, sitedex.without_link_targets(markdown)) order by number
        ) as texts
    from sitedex.passages_of(page_id, null), lateral (
        select nullif(array_to_string(array_remove(headings[cardinality(headings) - 1:], title), E'\n'), '') as trail
        from sitedex.section as part where part.page_id = batch.page_id and position = passages_of.section
        offset 0
    ) as part
) as passages
where words_before < %(words)s
order by url
