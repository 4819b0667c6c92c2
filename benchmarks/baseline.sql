-- name: create
create table baseline (
    url text primary key,
    title text,
    content text,
    vector tsvector generated always as (
        setweight(to_tsvector('english', title), 'A') || to_tsvector('english', content)
    ) stored
);
create index on baseline using gin (vector);

-- name: insert
insert into baseline (url, title, content) values (%(url)s, %(title)s, %(content)s) on conflict do nothing
