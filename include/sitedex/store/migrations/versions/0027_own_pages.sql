alter table sitedex.crawl add judged_by text;
create index page_of_a_crawl on sitedex.page (site_id, crawl_id);
create index page_to_review on sitedex.page (site_id, id)
where status = 'duplicate' or reason in ('left_out', 'transform_failed') or reason is not null and body_hash is not null
    or clean_rules is null and tags <> '{}' or status = 'redirected' and added_by is not null;
alter table sitedex.run add links_read_to bigint, add has_read_all_links boolean not null default false;
