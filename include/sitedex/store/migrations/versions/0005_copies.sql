-- The URL that the page's hreflang links name for the language of its text.
alter table sitedex.page add hreflang_url text;

-- The pages that name another. A whole URL may be too long for a key.
create index page_names_as_canonical on sitedex.page (site_id, left(canonical_url, 500)) where canonical_url <> url;
create index page_names_by_hreflang on sitedex.page (site_id, left(hreflang_url, 500)) where hreflang_url <> url;
create index page_duplicates on sitedex.page (duplicate_of_id) where duplicate_of_id is not null;

-- A page that was taken down may have come back with another scheme, or with or without www.
with doomed as (
    select page.id
    from sitedex.takedown
    join sitedex.page on page.url <> takedown.url
        and regexp_replace(page.url, '^https?://(www\.)?', '') = regexp_replace(takedown.url, '^https?://(www\.)?', '')
    join sitedex.site on site.id = page.site_id and site.name = coalesce(takedown.site, site.name)
), documents as (
    delete from sitedex.document where page_id in (select id from doomed)
), contents as (
    delete from sitedex.content where page_id in (select id from doomed)
), sketches as (
    delete from sitedex.sketch where page_id in (select id from doomed)
), links as (
    delete from sitedex.link where source_id in (select id from doomed)
)
update sitedex.page set
    status = 'skipped', reason = 'removed', detail = null, stage = null, worker_id = null,
    extract_rules = null, clean_rules = null, text_hash = null, body_reason = null, duplicate_of_id = null,
    indexed_likeness = null, indexed_text_likeness = null
where id in (select id from doomed);

-- The next crawl or reindex compares these again: the folded copies, and the twins that both have a document.
update sitedex.page set clean_rules = null, duplicate_of_hash = null
where duplicate_of_id is not null or id in (
    select unnest(array_agg(page_id)) from sitedex.document
    group by site_id, regexp_replace(url, '^https?://(www\.)?', '') having count(*) > 1
);

-- The next crawl reads folded web pages and their originals again, for their hreflang links.
update sitedex.page set survey_rules = null
where content_type like '%html%' and id in (
    select unnest(array[id, duplicate_of_id]) from sitedex.page where duplicate_of_id is not null
);

-- The keys under which the page's near duplicates look for it; see load/sketches.py.
alter table sitedex.sketch add keys bigint[] not null default '{}', alter keys set statistics 0;
drop index sitedex.sketch_hashes_idx;
create index on sitedex.sketch using gin (keys) with (fastupdate = off);

-- The next crawl or reindex loads these again, which gives them their keys.
update sitedex.page set clean_rules = null where id in (select page_id from sitedex.sketch);
