-- name: add_languages
-- Gives those that are new to the site, and have no list yet.
with added as (
    insert into sitedex.site_language select %(site_id)s, unnest(%(languages)s::text[])
    on conflict do nothing returning language
)
select language from added where not exists (select from sitedex.word_list where language = added.language)
order by language

-- name: add_list
-- Spellings that differ only in their accents share a fingerprint. The commonest comes first.
insert into sitedex.word_list (language, bucket, fingerprints, frequencies)
select %(language)s, key & 255, array_agg((key >> 8)::bit(32)::integer order by band),
    array_agg(901 - band order by band)
from (
    select band, sitedex.listed_key(sitedex.unaccented(word)) as key
    from unnest(%(bands)s::text[]) with ordinality as bands (words, band), string_to_table(words, ' ') as word
    offset 0
) as listed
group by 2
order by 2
on conflict do nothing
