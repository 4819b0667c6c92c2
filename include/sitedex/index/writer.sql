-- name: collection_size
select coalesce(sum(documents), 0) as documents, coalesce(sum(sections), 0)::bigint as sections,
    coalesce(sum(words), 0)::bigint as words
from sitedex.collection
where site_id = %(site_id)s and stemmer = %(stemmer)s

-- name: upsert
-- The long columns come as arrays, which PostgreSQL reads several times as fast as JSON.
insert into sitedex.document (
    page_id, site_id, url, content_type, file_type, title, description, keywords, tags, author, published_at,
    language, latitude, longitude, metadata, fields, content, clean_text, markdown, passages, digest,
    stemmer, search_vector, word_count, section_count, impacts, boost, facet_key
)
select page_id, %(site_id)s, url, content_type, file_type, title, description, keywords, tags, author, published_at,
    language, latitude, longitude, metadata, fields, long.content, long.clean_text, long.markdown, passages, digest,
    stemmer, long.search_vector::tsvector, word_count, section_count,
    sitedex.labels(given, %(site_id)s) || long.impacts::bigint[], boost,
    hash_record_extended((file_type, language, tags, keywords, fields), 0)
from unnest(
    %(documents)b::text[], %(content)b::text[], %(clean_text)b::text[], %(markdown)b::text[],
    %(search_vector)b::text[], %(impacts)b::text[]
) as long (document, content, clean_text, markdown, search_vector, impacts),
    json_populate_record(null::sitedex.document, document::json) as given
on conflict (page_id) do update set (
    url, content_type, file_type, title, description, keywords, tags, author, published_at,
    language, latitude, longitude, metadata, fields, content, clean_text, markdown, passages, digest,
    stemmer, search_vector, word_count, section_count, impacts, boost, facet_key, indexed_at
) = (
    excluded.url, excluded.content_type, excluded.file_type, excluded.title, excluded.description, excluded.keywords,
    excluded.tags, excluded.author, excluded.published_at, excluded.language, excluded.latitude, excluded.longitude,
    excluded.metadata, excluded.fields, excluded.content, excluded.clean_text,
    excluded.markdown, excluded.passages, excluded.digest, excluded.stemmer,
    excluded.search_vector, excluded.word_count, excluded.section_count, excluded.impacts,
    excluded.boost, excluded.facet_key, now()
)

-- name: delete_embedding_model
delete from sitedex.embedding_model where site_id = %(site_id)s

-- name: delete_sections
with pairs as (delete from sitedex.word_pairs where page_id = any(%(page_ids)s::bigint[]))
delete from sitedex.section where page_id = any(%(page_ids)s::bigint[])

-- name: copy_sections
copy sitedex.section (page_id, position, anchor, headings, start, length, word_count, body, heading, context) from stdin

-- name: copy_word_pairs
copy sitedex.word_pairs (page_id, bloom) from stdin

-- name: apply_statistics
set constraints sitedex.apply_statistics immediate

-- name: add_words
-- A name such as wi-fi is looked up without its separators. Synonyms come first, and are looked up by their lexemes.
insert into sitedex.word (term_id, site_id, is_noise, stemmer, word, lookup, lexeme, commonness)
select term_id, %(site_id)s, is_noise, %(stemmer)s, word,
    case
        when synonym is not null then sitedex.synonym_lookup(synonym)
        when word = lexeme then word
        else sitedex.unaccented(sitedex.joined(word))
    end,
    lexeme, commonness
from rows from (
    json_array_elements_text(%(words)s), json_array_elements_text(%(lexemes)s), unnest(%(term_ids)s::bigint[]),
    unnest(%(are_noise)s::boolean[]), unnest(%(synonyms)s::text[])
) as given (word, lexeme, term_id, is_noise, synonym), lateral (
    select sitedex.commonness((select documents from sitedex.term where (id, site_id) = (term_id, %(site_id)s))) offset 0
) as counted (commonness)
where not exists (
    select from sitedex.word as known
    where (known.term_id, known.site_id, known.word) = (given.term_id, %(site_id)s, given.word collate "C")
        and (known.is_noise, known.commonness) = (given.is_noise, counted.commonness)
    offset 0
)
on conflict (term_id, site_id, word) do update set (is_noise, commonness) = (excluded.is_noise, excluded.commonness)

-- name: flush_pending_lists
-- Only an index's owner may do this. For other roles, autovacuum does it later.
select gin_clean_pending_list(oid)
from pg_class
where oid in ('sitedex.document_impacts'::regclass, 'sitedex.document_search_vector'::regclass)
    and pg_has_role(relowner, 'usage')
