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
-- Each is searched for once, and once more for all its hits if a page that has it is not among the first.
with wanted as (
    select heading, array_agg(url) as urls
    from unnest(%(headings)s::text[], %(urls)s::text[]) as headings (heading, url)
    where heading ~ '\w' group by heading
), first as materialized (
    select *, array(select url from sitedex.search(heading, site => %(site)s, match => 'all', max_results => 3)) as hits
    from wanted
), searched as materialized (
    select urls, case when urls <@ hits then hits else
        array(select url from sitedex.search(heading, site => %(site)s, match => 'all', max_results => 2000))
    end as hits
    from first
)
select count(*) as headings, count(*) filter (where url = any (hits)) as headings_found
from searched, unnest(urls) as url

-- name: commonest
select word, documents from unnest(%(words)s::text[]) as word, sitedex.facets(word, site => %(site)s)
where facet = 'site' order by documents desc limit 1
