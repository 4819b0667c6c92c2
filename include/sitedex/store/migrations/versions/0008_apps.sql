-- The feed outlives a site, so it holds the name.
create table sitedex.change (
    id bigint primary key,
    changed_at timestamptz not null,
    site text not null,  -- Its present name, by which it is granted.
    former_site text,  -- Its name at the time, if it has been renamed since.
    url text collate "C" not null,
    change text not null check (change in ('added', 'changed', 'removed'))
);
create index on sitedex.change (site, id);

-- The changes of open transactions, which have no ids yet.
create table sitedex.pending_change (
    id bigint generated always as identity primary key,
    site text not null,
    former_site text,
    change text not null,
    urls text[] not null
);

-- Its one row is locked from when a transaction takes its ids until it has committed.
create table sitedex.change_counter (last_id bigint primary key);

-- The newest change of each site that maintenance has deleted.
create table sitedex.change_horizon (
    site text primary key,
    change_id bigint not null
);

-- A reader that starts from 0 learns of every document. The ids are microseconds, as in index/sql/25_changes.sql.
insert into sitedex.change (id, changed_at, site, url, change)
select (extract(epoch from now()) * 1000000)::bigint + row_number() over (order by page_id), indexed_at, site.name, url,
    'added'
from sitedex.document join sitedex.site on site.id = site_id;
insert into sitedex.change_counter select coalesce(max(id), 0) from sitedex.change;

-- The model that made a site's vectors. Another model gets a new row, so two are never mixed.
-- The vectors' own table needs pgvector, so the embed stage makes it.
create table sitedex.embedding_model (
    id integer generated always as identity primary key,
    site_id integer not null unique references sitedex.site on delete cascade,
    dimensions integer not null,
    fingerprint text not null,
    settings jsonb not null
);

-- A document whose passages have their vectors, for as long as it keeps this digest.
create table sitedex.embedded_document (
    page_id bigint primary key references sitedex.document on delete cascade,
    model_id integer not null references sitedex.embedding_model on delete cascade,
    digest bigint not null,
    -- For each passage, in order.
    text_hashes bigint[] not null,
    sections integer[] not null
);
create index on sitedex.embedded_document (model_id);

-- Why the run's embed stage did not finish.
alter table sitedex.run add embedding_failure text;

-- A row of sitedex.passages. Like sitedex.hit, it can grow.
create type sitedex.passage as (
    site text,
    url text,
    link text,
    title text,
    section text[],
    markdown text,
    score double precision
);
