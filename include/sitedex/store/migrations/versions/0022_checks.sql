-- What one of a site's `checks` gave at the end of a crawl.
create table sitedex.check_result (
    crawl_id bigint not null references sitedex.crawl on delete cascade,
    position integer not null,  -- In the site's settings, from 1.
    query text not null,
    expected text not null,  -- The check's `url` and `text`, as a phrase. With the query, it identifies the check.
    passed boolean not null,
    place integer,
    url text,  -- The page that answered, or that should have.
    detail text,  -- Why it missed.
    primary key (crawl_id, position)
);

alter table sitedex.crawl add words bigint, add self_queries integer, add self_found integer;
alter table sitedex.page add lost_bytes integer, add indexed_rules_version smallint;
create index document_sample on sitedex.document (site_id, hashtext(url)) include (word_count);
