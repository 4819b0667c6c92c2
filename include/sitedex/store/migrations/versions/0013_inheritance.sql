-- Of a site that no sites file lists: the settings under `defaults` that shaped what it stores, and their file.
create table sitedex.inheritance (
    site_id integer primary key references sitedex.site on delete cascade,
    settings text[] not null,
    sites_file text  -- Null if it is not known.
);

-- Earlier releases kept no such record. The digests are those of their built-in rules.
insert into sitedex.inheritance (site_id, settings)
select id, settings
from sitedex.site, lateral (
    select array_remove(array[
        case when exists (select from sitedex.embedding_model where site_id = site.id) then 'embeddings' end,
        case when bool_or(
            clean_rules not in ('6dd543e99ab77aac024c60d8b45bd79d', 'f50dd22b9b80bd8f8d72b5ceba93a0ed', 'other stemmers')
        ) then 'cleaning rules' end,
        case when bool_or(
            extract_rules not in ('1a56eb6ce8add78af18440f082a024d8', 'b5e91fd993955afc30778c5fcf18790e', 'refused')
        ) then 'extraction rules' end
    ], null)
    from sitedex.page join sitedex.document on page_id = page.id
    where not is_configured and page.site_id = site.id
) as found (settings)
where not is_configured and settings <> '{}';

-- The site's newest change in the feed when this crawl updated the site's Asset.
create table sitedex.publication (
    crawl_id bigint primary key references sitedex.crawl on delete cascade,
    change_id bigint not null
);
