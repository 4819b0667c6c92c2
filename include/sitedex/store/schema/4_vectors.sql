-- Which documents have vectors, and from which model.
-- The vectors are in `passage_vector`. That table needs pgvector, so the embed stage makes it: see embed/vectors.sql.

-- The model that made a site's vectors. Another model gets a new row, and the old vectors go with the old row.
create table sitedex.embedding_model (
    id integer generated always as identity primary key,
    site_id integer not null unique references sitedex.site on delete cascade,  -- Prevents two models in one site.
    dimensions integer not null,
    fingerprint text not null,  -- Equal for two sites whose vectors can be compared.
    settings jsonb not null  -- A client reads them, to embed a query with the same model.
);

-- A document whose passages have their vectors.
create table sitedex.embedded_document (
    page_id bigint primary key references sitedex.document on delete cascade,
    model_id integer not null references sitedex.embedding_model on delete cascade,
    digest bigint not null,  -- The document's digest at the time. If that has changed since, the vectors are stale.
    text_hashes bigint[] not null,  -- For each passage in order, the key of its vector.
    redo text check (redo in ('missing', 'all'))  -- Which passages the next embed stage tries again, if any.
);
create index on sitedex.embedded_document (model_id);
