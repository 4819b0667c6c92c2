create index page_by_size on sitedex.page (site_id, size_bytes, content_type)
where role = 'page' and size_bytes is not null and status not in ('gone', 'failed');

-- A page that links have given a name is no orphan.
create index page_unnamed_in_sitemap on sitedex.page (site_id) where in_sitemap and link_texts = '{}';
