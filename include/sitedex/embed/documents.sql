-- name: next_documents
-- A batch of the documents that need vectors or, with `embedded`, of those that have them. A page that waits for a
-- stage, or has a reason, may soon lose its document, so it is left out. An outage is an exception, if the page has had
-- no other reason since its last good answer.
with next as (
    select page_id, url, title, digest, word_count from sitedex.document
    where site_id = %(site_id)s and url > %(after)s and %(embedded)s = (digest is not distinct from (
        select digest from sitedex.embedded_document
        where page_id = document.page_id and model_id + 0 = %(model_id)s::integer and (redo is null or %(embedded)s)
    )) and (
        select stage is null and (
            reason is null or body_reason is null and not exists (
                select from (
                    select page.reason, page.http_status
                    union all
                    select reason, http_status from sitedex.event
                    where page_id = page.id and outcome <> 'warning' and id > (
                        select coalesce(max(id), 0) from sitedex.event
                        where page_id = page.id and stage = 'fetch' and outcome in ('fetched', 'unchanged')
                    )
                ) as answer
                where reason <> all (%(outages)s)
                    and (reason = 'http_error' and (http_status = 429 or http_status >= 500)) is not true
            )
        )
        from sitedex.page where id = document.page_id
    )
    order by url limit %(documents)s
), batch as (
    select *, sum(word_count) over (order by url) - word_count as words_before from next
)
select page_id, batch.url, digest, coalesce(texts, '{}') as texts,
    found_via, depth, link_text, added_by, scan_rules, extract_rules, clean_rules,
    (select url from sitedex.page as source where source.id = page.found_on_id) as found_on,
    exists (select from sitedex.topic_result where page_id = page.id) as is_topic_result
from batch join sitedex.page on page.id = page_id, lateral (
    -- A passage is embedded under its page's title and its nearest headings, which say what it is about.
    select array_agg(
        concat_ws(E'\n', left(title, 200), trail, sitedex.without_link_targets(markdown)) order by number
    ) as texts
    from sitedex.passages_of(page_id, null), lateral (
        select nullif(array_to_string(array_remove(headings[cardinality(headings) - 1:], title), E'\n'), '') as trail
        from sitedex.section as part where part.page_id = batch.page_id and position = passages_of.section
        offset 0
    ) as part
) as passages
where words_before < %(words)s
order by batch.url
