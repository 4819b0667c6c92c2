-- The change feed. index/sql/25_changes.sql writes it, and 26_feed.sql reads it.
-- The feed outlives a site, so these tables hold a site's name, not its id. A removed site is named NAME/NUMBER.

-- A document was added, changed or removed.
create table sitedex.change (
    id bigint primary key,  -- Ids follow the clock, in microseconds, and become visible in rising order.
    changed_at timestamptz not null,
    site text not null,  -- Its present name, which grants refer to.
    former_site text,  -- Its name at the time, if that was another.
    url text collate "C" not null,
    change text not null check (change in ('added', 'changed', 'removed')),
    crawl_id bigint  -- Null for a change outside a crawl, such as a takedown.
);
create index on sitedex.change (site, id);
create index change_of_a_crawl on sitedex.change (crawl_id, change, id) where crawl_id is not null;

-- The changes of an open transaction. They get their ids, and move to `change`, as it commits.
create table sitedex.pending_change (
    id bigint generated always as identity primary key,
    site text not null,
    former_site text,
    change text not null,
    urls text[] not null,
    crawl_id bigint
);

-- The last id that was given out. It has one row, which a transaction locks from taking its ids until its commit.
create table sitedex.change_counter (last_id bigint primary key);

-- The newest change of each site that maintenance has deleted. A reader that is behind it must start again.
create table sitedex.change_horizon (
    site text primary key,
    change_id bigint not null
);

-- The site's newest change at the moment when a crawl updated the site's Airflow Asset.
create table sitedex.publication (
    crawl_id bigint primary key references sitedex.crawl on delete cascade,
    change_id bigint not null
);

-- Detects a restore. It is empty until a dump is restored, which refreshes it. Then it has a change id of that moment.
-- The condition keeps it empty when its migration makes it.
create materialized view sitedex.restore as
select greatest(last_id, (extract(epoch from clock_timestamp()) * 1000000)::bigint) + 1 as change_id
from sitedex.change_counter, sitedex.alembic_version where version_num > '0013';
