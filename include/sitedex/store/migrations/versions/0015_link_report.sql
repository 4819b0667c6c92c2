-- What a #fragment can name in a web page, and the fragments with which a page links to a URL. One on each line.
alter table sitedex.content add anchors text;
alter table sitedex.link add fragments text;
create index link_with_fragments on sitedex.link (source_id) where fragments is not null;

alter table sitedex.page add sitemap_id bigint;  -- The first sitemap that listed it, while `in_sitemap` holds.

alter table sitedex.crawl add checks_assets boolean not null default false;
update sitedex.crawl set checks_assets = true
where site_id in (select site_id from sitedex.page where is_asset and role = 'check' and checked_in = crawl_id);
