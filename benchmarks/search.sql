-- name: create
insert into sitedex.site (name) values ('bench');
create table recipe (url text primary key, file_type text, title text, content text, vector tsvector);
create index on recipe using gin (vector);

-- name: add_pages
insert into sitedex.page (id, site_id, url, host, role, found_via, depth, crawl_id, status)
overriding system value
select id, %(site_id)s, 'https://example.org/?' || id, 'example.org', 'page', 'link', 0, 0, 'indexed'
from generate_series(%(first)s::bigint, %(first)s::bigint + %(count)s - 1) as id

-- name: fill_recipe
insert into recipe
select url, file_type, title, content || '',
    setweight(to_tsvector('english', title), 'A') || to_tsvector('english', content)
from sitedex.document where page_id >= %(first)s and page_id < %(first)s::bigint + %(count)s

-- name: vacuum
vacuum analyze

-- name: sitedex
select url, title, snippet from sitedex.search(%(query)s, file_type => %(file_type)s)

-- name: recipe
select url, title, ts_headline('english', content, websearch_to_tsquery('english', %(query)s)) as snippet
from (
    select url, title, content from recipe
    where vector @@ websearch_to_tsquery('english', %(query)s)
        and (%(file_type)s::text is null or file_type = %(file_type)s)
    order by ts_rank_cd(vector, websearch_to_tsquery('english', %(query)s)) desc
    limit 10
) as best

-- name: disk
select pg_total_relation_size('recipe') as recipe,
    pg_total_relation_size('sitedex.document') + pg_total_relation_size('sitedex.word')
        + pg_total_relation_size('sitedex.term') as ours
