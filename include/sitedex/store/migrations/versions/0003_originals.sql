-- Without the duplicates and the staged pages, of which a site may have thousands with one text.
create index page_originals on sitedex.page (site_id, text_hash)
where text_hash is not null and duplicate_of_id is null and coalesce(stage, 'fetch') = 'fetch';
