-- The public view of the documents.

create or replace view sitedex.all_documents as
select
    site.name as site, url collate "default" as url, title, description, keywords, tags, author, published_at,
    language, content_type, file_type, latitude, longitude, metadata, content, clean_text, search_vector, indexed_at,
    fields
from sitedex.document join sitedex.site on site.id = document.site_id;

call sitedex.create_reader_view('documents');

-- For older stored data: up to schema 0003, `documents` was built on this view.
drop view if exists sitedex.granted_documents;
