-- A word is a lower-cased word of a text, and its lexeme is its stem without accents.
-- A collection is one site's documents that share a stemmer, and a term is a lexeme in one collection.

create table sitedex.document (
    page_id bigint primary key references sitedex.page on delete cascade,
    site_id integer not null,
    length real not null,  -- The sum of `frequencies`.
    latitude double precision,
    longitude double precision,
    published_at timestamptz,
    indexed_at timestamptz not null default now(),
    stemmer text collate "C" not null,
    language text,
    content_type text not null,
    file_type text not null,
    url text collate "C" not null,
    keywords text[] not null,
    tags text[] not null,
    title text,
    description text,
    author text,
    metadata jsonb not null,
    content text not null,
    clean_text text not null,
    search_vector tsvector not null,  -- For users' own queries. sitedex.search needs more than a tsvector holds.
    -- For each term, its id plus its impact tier (0 to 31), in rising order; and its weighted frequency.
    impacts bigint[] not null,
    frequencies real[] not null,
    -- For phrases: the lexemes in order, each between spaces. A gap is an empty one, and a line is a field.
    wording text collate "C" not null,
    constraint a_position_is_whole check ((latitude is null) = (longitude is null))
) with (toast_tuple_target = 256);

-- A search visits thousands of rows, so they hold what it filters by, and the long values lie elsewhere.
alter table sitedex.document
    alter url set storage main,
    alter keywords set storage main,
    alter tags set storage main,
    alter content_type set storage main,
    alter impacts set storage external;

-- Samples of these would be slow to take, and the planner would use them for a reader of other sites.
alter table sitedex.document
    alter url set statistics 0,
    alter keywords set statistics 0,
    alter tags set statistics 0,
    alter title set statistics 0,
    alter description set statistics 0,
    alter author set statistics 0,
    alter metadata set statistics 0,
    alter content set statistics 0,
    alter clean_text set statistics 0,
    alter search_vector set statistics 0,
    alter impacts set statistics 0,
    alter frequencies set statistics 0,
    alter wording set statistics 0;

do $$
begin
    alter table sitedex.document
        alter content set compression lz4,
        alter clean_text set compression lz4,
        alter search_vector set compression lz4,
        alter frequencies set compression lz4,
        alter wording set compression lz4;
exception when feature_not_supported then
    null;  -- A server built without lz4 keeps its slower default.
end
$$;

create index on sitedex.document (site_id, url);
create index on sitedex.document (latitude) where latitude is not null;
create index document_search_vector on sitedex.document using gin (search_vector);
-- Every look-up reads the whole pending list, and a search makes dozens.
create index document_impacts on sitedex.document using gin (impacts) with (gin_pending_list_limit = 1024);

-- Triggers keep the next two tables true. No row is shared by two sites, so their loads never wait for each other.
create table sitedex.collection (
    site_id integer not null,
    stemmer text collate "C" not null,
    documents integer not null,
    total_length numeric not null,
    primary key (site_id, stemmer)
);

create table sitedex.term (
    id bigint primary key,
    documents integer not null,
    tiers bigint not null  -- A bit for each impact tier in which the term has been seen.
) with (fillfactor = 70);

-- The words as they are written, for suggestions, snippets, and queries typed without accents.
create table sitedex.word (
    term_id bigint not null,
    site_id integer not null,
    is_noise boolean not null,
    stemmer text collate "C" not null,
    word text collate "C" not null,
    unaccented text collate "C" not null,
    lexeme text collate "C" not null,
    primary key (term_id, word)
);
create index on sitedex.word (unaccented);
create index on sitedex.word (reverse(unaccented));

-- Roles that `sitedex db grant` has let in. Sites go by name, since they may not have been crawled yet; null is all.
create table sitedex.reader (
    role regrole primary key,
    sites text[]
);
