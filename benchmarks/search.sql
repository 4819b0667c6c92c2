-- name: create_sites
insert into sitedex.site (name) select 'site' || generate_series(1, %(count)s)

-- name: create_recipe
create table recipe (url text primary key, title text, content text, vector tsvector);
create index on recipe using gin (vector);

-- name: add_pages
insert into sitedex.page (id, site_id, url, host, role, found_via, depth, crawl_id, status)
overriding system value
select id, %(site_id)s, 'https://example.org/?' || id, 'example.org', 'page', 'link', 0, 0, 'indexed'
from generate_series(%(first)s::bigint, %(first)s::bigint + %(count)s - 1) as id

-- name: fill_recipe
insert into recipe
select url, title, content || '',
    setweight(to_tsvector('english', title), 'A') || to_tsvector('english', content)
from sitedex.document where page_id >= %(first)s and page_id < %(first)s::bigint + %(count)s

-- name: vacuum
vacuum analyze

-- name: search
select * from sitedex.find(%(query)s, correct => false)

-- name: find
select * from sitedex.find(%(query)s)

-- name: find_while_typing
select * from sitedex.find(%(query)s, typing => true)

-- name: find_filtered
select * from sitedex.find(%(query)s, filters => '{"file_type": "pdf"}')

-- name: facets
select * from sitedex.facets(%(query)s, filters => '{}')

-- name: agreement
-- Of each query's top ten with the scores of the 3,000 most promising matches, by all their postings.
select avg(is_the_same::integer) as places, avg(is_the_same::integer) filter (where place = 1) as firsts
from unnest(%(queries)s::text[]) as typed, sitedex.checked_filters(null, '{}') as filters,
    sitedex.parsed_query(typed, 'any', false, filters.site_ids) as query, lateral (
        select place, coalesce(found >= best[case place when 1 then 1 else cardinality(best) end] - 1e-9, false)
        from (
            select array(
                select score
                from unnest(sitedex.scores(query, (sitedex.read_postings(query, filters, null, 3000)).best))
                order by score desc limit 10
            ) offset 0
        ) as deep (best), unnest(best, array(select score from sitedex.find(typed, correct => false)))
            with ordinality as places (wanted, found, place)
    ) as compared (place, is_the_same)

-- name: recipe
select url, title, ts_headline('english', content, websearch_to_tsquery('english', %(query)s)) as snippet
from (
    select url, title, content from recipe
    where vector @@ websearch_to_tsquery('english', %(query)s)
    order by ts_rank_cd(vector, websearch_to_tsquery('english', %(query)s)) desc
    limit 10
) as best

-- name: disk
select pg_total_relation_size('recipe') as recipe,
    pg_total_relation_size('sitedex.document') + pg_total_relation_size('sitedex.word')
        + pg_total_relation_size('sitedex.term') + pg_total_relation_size('sitedex.section')
        + pg_total_relation_size('sitedex.index_entry') + pg_total_relation_size('sitedex.passage_place') as ours
