-- name: upsert_documents
-- The long columns come as arrays, which PostgreSQL reads several times as fast as JSON.
insert into sitedex.document (
    page_id, site_id, url, content_type, file_type, title, description, keywords, tags, author, published_at,
    language, latitude, longitude, metadata, fields, content, clean_text, markdown, passages, digest,
    stemmer, search_vector, word_count
)
select page_id, %(site_id)s, url, content_type, file_type, title, description, keywords, tags, author, published_at,
    language, latitude, longitude, metadata, fields, long.content, long.clean_text, long.markdown, passages, digest,
    stemmer, long.search_vector::tsvector, word_count
from unnest(
    %(documents)b::text[], %(content)b::text[], %(clean_text)b::text[], %(markdown)b::text[], %(search_vector)b::text[]
) as long (document, content, clean_text, markdown, search_vector),
    json_populate_record(null::sitedex.document, document::json) as given
on conflict (page_id) do update set (
    url, content_type, file_type, title, description, keywords, tags, author, published_at,
    language, latitude, longitude, metadata, fields, content, clean_text, markdown, passages, digest,
    stemmer, search_vector, word_count, indexed_at
) = (
    excluded.url, excluded.content_type, excluded.file_type, excluded.title, excluded.description, excluded.keywords,
    excluded.tags, excluded.author, excluded.published_at, excluded.language, excluded.latitude, excluded.longitude,
    excluded.metadata, excluded.fields, excluded.content, excluded.clean_text,
    excluded.markdown, excluded.passages, excluded.digest, excluded.stemmer,
    excluded.search_vector, excluded.word_count, now()
)

-- name: upsert_entries
insert into sitedex.index_entry (
    page_id, site_id, load_digest, boost, facet_key, published_at, latitude, longitude, stemmer, url,
    impacts, term_scores, mentions, pairs, wording, passage_starts, own_length, title_lexemes, link_lexemes
)
select page_id, %(site_id)s, (document::json ->> 'load_digest')::bigint,
    boost, hash_record_extended((file_type, language, tags, keywords, fields), 0),
    published_at, latitude, longitude, stemmer, url,
    labels || impacts::bigint[], array_fill(0, array[cardinality(labels)]) || term_scores::integer[],
    mentions::integer[], pairs::smallint[], wording, passage_starts::integer[], own_length, title_lexemes, link_lexemes
from unnest(
    %(documents)b::text[], %(boost)s::real[], %(impacts)b::text[], %(term_scores)b::text[], %(mentions)b::text[],
    %(pairs)b::text[], %(wording)b::bytea[], %(passage_starts)b::text[], %(own_length)s::integer[],
    %(title_lexemes)b::text[], %(link_lexemes)b::text[]
) as long (
    document, boost, impacts, term_scores, mentions, pairs, wording, passage_starts, own_length,
    title_lexemes, link_lexemes
), json_populate_record(null::sitedex.document, document::json) as given,
    array_cat(sitedex.labels(given, %(site_id)s), sitedex.sample_keys(given.page_id)) as labels
on conflict (page_id) do update set (
    load_digest, boost, facet_key, published_at, latitude, longitude, stemmer, url,
    impacts, term_scores, mentions, pairs, wording, passage_starts, own_length, title_lexemes, link_lexemes
) = (
    excluded.load_digest,
    excluded.boost, excluded.facet_key, excluded.published_at, excluded.latitude, excluded.longitude, excluded.stemmer,
    excluded.url, excluded.impacts, excluded.term_scores, excluded.mentions, excluded.pairs, excluded.wording,
    excluded.passage_starts, excluded.own_length, excluded.title_lexemes, excluded.link_lexemes
)

-- name: delete_embedding_model
delete from sitedex.embedding_model where site_id = %(site_id)s

-- name: delete_sections
with passages as (delete from sitedex.passage_place where page_id = any(%(page_ids)s::bigint[]))
delete from sitedex.section where page_id = any(%(page_ids)s::bigint[])

-- name: copy_sections
copy sitedex.section (page_id, position, anchor, headings) from stdin

-- name: copy_passages
copy sitedex.passage_place (page_id, number, section, start, length, is_only_heading) from stdin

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
from (
    select * from rows from (
        json_array_elements_text(%(words)s), json_array_elements_text(%(lexemes)s), unnest(%(term_ids)s::bigint[]),
        unnest(%(are_noise)s::boolean[]), unnest(%(synonyms)s::text[])
    ) as each (word, lexeme, term_id, is_noise, synonym)
    order by term_id  -- Both indexes are then read in their order, which is quicker.
) as given, lateral (
    select sitedex.commonness((select documents from sitedex.term where (id, site_id) = (term_id, %(site_id)s)))
    offset 0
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
where oid in ('sitedex.index_entry_keys'::regclass, 'sitedex.document_search_vector'::regclass)
    and pg_has_role(relowner, 'usage')
