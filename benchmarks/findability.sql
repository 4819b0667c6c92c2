-- name: urls
select url from sitedex.documents where site = %(site)s order by url

-- name: words_found
-- By the index itself, because a search for each word of each page would take hours. Noise words are not content.
select count(*) as words, count(*) filter (where stem = any (lexemes)) as words_found
from (select tsvector_to_array(search_vector) from sitedex.documents where site = %(site)s and url = %(url)s offset 0)
        as document (lexemes),
    unnest(%(words)s::text[]) as word,
    unnest(ts_lexize('english_stem', word)) as stem

-- name: headings_found
select count(*) as headings, count(*) filter (where exists (
    select from sitedex.search(heading, site => %(site)s, match => 'all', max_results => 2000) where url = %(url)s
)) as headings_found
from unnest(%(headings)s::text[]) as heading where heading ~ '\w'

-- name: commonest
select word, documents from unnest(%(words)s::text[]) as word, sitedex.facets(word, site => %(site)s)
where facet = 'site' order by documents desc limit 1
