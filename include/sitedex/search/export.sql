-- name: documents
select site, url, title, description, keywords, tags, author, published_at, language, content_type, file_type,
    latitude, longitude, metadata, content, indexed_at, fields
from sitedex.documents where site = %(site)s
order by url

-- The rest is for SQLite.

-- name: create_catalogue
create table documents (
    id integer primary key, site text, url text, title text, description text, keywords text, tags text, author text,
    published_at text, language text, content_type text, file_type text, latitude real, longitude real,
    metadata text, content text, indexed_at text, fields text
);
create virtual table search using fts5 (
    url unindexed, title, description, keywords, tags, author, metadata, content,
    content = documents, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
);

-- name: add_to_catalogue
insert into documents values (
    null, :site, :url, :title, :description, :keywords, :tags, :author, :published_at, :language, :content_type,
    :file_type, :latitude, :longitude, :metadata, :content, :indexed_at, :fields
)

-- name: index_catalogue
-- The weights are those of sitedex.search.
insert into search (search) values ('rebuild');
insert into search (search, rank) values ('rank', 'bm25(0, 2, 1.5, 1.5, 1.5, 1, 1, 1)');
