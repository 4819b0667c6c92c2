-- What a statement on `document` adds to the statistics, or takes from them. No row outlives its transaction.
create unlogged table sitedex.pending_statistics (
    id bigint generated always as identity primary key,
    site_id integer not null,
    stemmer text collate "C" not null,
    documents integer not null,
    sections bigint not null,
    words bigint not null,
    term_ids bigint[],
    term_documents integer[],
    term_tiers bigint[]
);
alter table sitedex.pending_statistics
    alter term_ids set storage external,
    alter term_documents set storage external,
    alter term_tiers set storage external;

drop function if exists sitedex.count_documents, sitedex.discount_documents cascade;

-- The keys under which the page's near duplicates look for it; see load/sketches.py.
alter table sitedex.sketch add keys bigint[] not null default '{}', alter keys set statistics 0;
drop index sitedex.sketch_hashes_idx;
create index on sitedex.sketch using gin (keys) with (fastupdate = off);

-- The next crawl or reindex loads these again, which gives them their keys.
update sitedex.page set clean_rules = null where id in (select page_id from sitedex.sketch);
