-- name: create_site
insert into sitedex.site (name) values ('site')

-- name: backend
select pg_backend_pid()

-- name: passages
select coalesce(sum(jsonb_array_length(passages)), 0) from sitedex.document

-- name: find
select * from sitedex.find(%(query)s, filters => %(filters)s::jsonb, embedding => %(embedding)s::real[])

-- name: find_passages
select * from sitedex.passages(%(query)s, filters => %(filters)s::jsonb, embedding => %(embedding)s::real[])

-- name: recall
-- Of the ten nearest documents, the share that a search by the vector alone finds.
select count(*) / 10.0
from sitedex.find(embedding => %(embedding)s::real[]) as hit join sitedex.document on document.url = hit.url
where page_id in (
    select page_id
    from unnest(sitedex.nearest_by_scan(%(embedding)s::real[], array(select page_id from sitedex.document), 10))
)
