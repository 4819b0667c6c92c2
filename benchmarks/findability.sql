-- name: urls
select url from sitedex.documents where site = %(site)s order by url

-- name: words_found
-- In the keys that a search reads, as a search for each word of each page would take hours.
-- Noise words do not count, and nor do those that share their stem with one of `apart_from`.
select count(*) as asked, count(*) filter (where sitedex.term_id(stemmer, lexeme) = any (terms)) as found
from (
    select stemmer, array(select unnest(impacts) & -32) as terms from sitedex.index_entry
    where site_id = (select id from sitedex.site where name = %(site)s) and url = %(url)s offset 0
) as document, unnest(%(words)s::text[]) as word, sitedex.stem(word, stemmer), ts_lexize('english_stem', word) as stems
where stems <> '{}'
    and stems not in (select ts_lexize('english_stem', other) from unnest(%(apart_from)s::text[]) as other)

-- name: headings_found
-- Each is searched for once, and once more for all its hits if a page that has it is not among the first.
with wanted as (
    select heading, array_agg(url) as urls
    from unnest(%(headings)s::text[], %(urls)s::text[]) as headings (heading, url)
    where heading ~ '\w' group by heading
), first as materialized (
    select *, array(select url from sitedex.find(
        heading, site => %(site)s, match => 'all', max_results => 3, correct => false
    )) as hits
    from wanted
), searched as materialized (
    select urls, case when urls <@ hits then hits else
        array(select url from sitedex.find(
            heading, site => %(site)s, match => 'all', max_results => 2000, correct => false
        ))
    end as hits
    from first
)
select count(*) as asked, count(*) filter (where url = any (hits)) as found
from searched, unnest(urls) as url
