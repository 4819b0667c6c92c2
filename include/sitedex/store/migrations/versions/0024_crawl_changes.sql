alter table sitedex.change add crawl_id bigint;
alter table sitedex.pending_change add crawl_id bigint;
create index change_of_a_crawl on sitedex.change (crawl_id, change, id) where crawl_id is not null;

alter table sitedex.page add staged_rules text;
