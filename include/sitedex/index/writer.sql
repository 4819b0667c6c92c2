-- name: delete
delete from sitedex.document where page_id = any(%(page_ids)s::bigint[])

-- name: average_length
-- Of a collection's documents, once these have joined it.
select ((coalesce(sum(total_length), 0) + %(length)s) / (coalesce(sum(documents), 0) + %(documents)s))::float8
from sitedex.collection
where site_id = %(site_id)s and stemmer = %(stemmer)s

-- name: add_words
-- Returns the term id of each word's lexeme.
with given as materialized (
    select sitedex.term_id(%(site_id)s, %(stemmer)s, lexeme) as term_id, word collate "C", lexeme,
        word = any(%(noise_words)s::text[]) as is_noise
    from json_each_text(%(words)s) as words (word, lexeme)
),
added as (
    insert into sitedex.word (term_id, site_id, is_noise, stemmer, word, unaccented, lexeme)
    select term_id, %(site_id)s, is_noise, %(stemmer)s, word, sitedex.unaccented(word), lexeme
    from given
    where is_noise is distinct from (
        select is_noise from sitedex.word as known where (known.term_id, known.word) = (given.term_id, given.word)
    )
    on conflict (term_id, word) do update set is_noise = excluded.is_noise
)
select coalesce(json_object_agg(lexeme, term_id), '{}') from given

-- name: copy_documents
copy sitedex.document (
    page_id, site_id, url, content_type, file_type, title, description, keywords, tags, author, published_at,
    language, latitude, longitude, metadata, content, clean_text,
    stemmer, search_vector, wording, length, impacts, frequencies
) from stdin

-- name: flush_pending_lists
-- Only an index's owner may; for any other role, autovacuum will.
select gin_clean_pending_list(oid)
from pg_class
where oid in ('sitedex.document_impacts'::regclass, 'sitedex.document_search_vector'::regclass)
    and pg_has_role(relowner, 'usage')
