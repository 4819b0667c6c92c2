-- name: documents
select count(*) from sitedex.documents

-- name: edited_documents
select count(*) from sitedex.documents where search_vector @@ 'edit'

-- name: last_crawl
select loaded, unchanged from sitedex.crawls order by crawl_id desc limit 1

-- name: vacuum
vacuum analyze

-- name: bytes_without_lineage
select sum(pg_total_relation_size(oid))::bigint from pg_class
where relnamespace = 'sitedex'::regnamespace and relkind = 'r' and relname not in ('event', 'worker', 'run', 'crawl')
