-- The full-text index.
--
-- Words are in lower case. A word's lexeme is its stem, without accents. A term is a lexeme of one stemmer.
-- index/entry.py explains lexeme sequences, and docs/ranking.md explains impact tiers.
--
-- Storage `main` keeps a value in its row, for what a search reads of many rows.
-- Statistics are off where a sample would be slow to take, or would tell a reader about other sites.
-- A server that was built without lz4 uses its default compression.

-- A page that can be found.
create table sitedex.document (
    page_id bigint primary key references sitedex.page on delete cascade,
    site_id integer not null,

    -- What apps read, through the view `documents`. Swear words are masked.
    url text collate "C" not null,
    title text,
    description text,
    keywords text[] not null,
    tags text[] not null,
    author text,
    published_at timestamptz,
    language text,
    content_type text not null,
    file_type text not null,
    latitude double precision,
    longitude double precision,
    metadata jsonb not null,  -- Further searchable facts, such as a camera's model.
    fields jsonb not null default '{}',  -- The site's custom fields.
    content text compression lz4 not null,  -- The main text.
    clean_text text compression lz4 not null,  -- The words that the cleaning rules have left.
    search_vector tsvector compression lz4 not null,  -- For users' own queries. sitedex's search does not read it.
    indexed_at timestamptz not null default now(),

    -- What sections and passages are made from. See index/markdown.py.
    markdown text compression lz4,  -- A delta against `content`. Null if the two are the same.
    passages jsonb compression lz4,  -- Where each passage lies. Null if an older release stored the document.

    stemmer text collate "C" not null,
    word_count real not null,
    digest bigint not null default 0,  -- Of what apps can read. The change feed and the embed stage compare it.

    -- Prevents a latitude without a longitude, and the reverse.
    constraint a_position_is_whole check ((latitude is null) = (longitude is null))
) with (toast_tuple_target = 256);  -- Many queries visit all of a site's rows, so long values are stored outside them.
alter table sitedex.document
    alter url set storage main,
    alter keywords set storage main,
    alter tags set storage main,
    alter content_type set storage main,
    alter fields set storage main,
    alter url set statistics 0,
    alter title set statistics 0,
    alter description set statistics 0,
    alter keywords set statistics 0,
    alter tags set statistics 0,
    alter author set statistics 0,
    alter metadata set statistics 0,
    alter fields set statistics 0,
    alter content set statistics 0,
    alter clean_text set statistics 0,
    alter search_vector set statistics 0,
    alter markdown set statistics 0,
    alter passages set statistics 0;
create index on sitedex.document (site_id, url);
-- The first rows are a steady sample. The site's words are summed from this index alone.
create index document_sample on sitedex.document (site_id, hashtext(url)) include (word_count);
create index document_search_vector on sitedex.document using gin (search_vector);

-- All that a search reads of a document before it shows it. The rows are short, because a search visits thousands.
create table sitedex.index_entry (
    page_id bigint primary key,
    site_id integer not null,
    boost real not null,  -- The factor for its scores.
    facet_key bigint not null,  -- A hash of its facet values, so that documents with the same are counted together.
    load_digest bigint,  -- Of all that load was given; see clean/same_documents.py. Null if a migration or an edit made it.

    -- Copies of the document's columns, for filters and sorting.
    published_at timestamptz,
    latitude double precision,
    longitude double precision,
    own_length integer not null,  -- How many lexemes of `wording` come before those of the title and the link texts.
    stemmer text collate "C" not null,
    url text collate "C" not null,

    -- From index/postings.py. The index keys, in rising order. A negative key is a value to filter by, or a sample
    -- that holds the document. A positive one is a term's id plus its impact tier; tier 0 marks a name.
    impacts bigint[] not null,
    -- For each key: where its term's mentions end, times 256, plus the term's score in the whole page.
    term_scores integer[] not null,
    mentions integer[] not null,  -- For each passage that has a term: its number, times 256, plus its score there.

    -- From index/wording.py.
    wording bytea not null,
    passage_starts integer[] not null,  -- The lexemes before each passage, and then before the end of the last.
    pairs smallint[] not null,

    -- Lexeme sequences, which index/link_words.sql needs to take a removed page's words back.
    title_lexemes text collate "C" not null,
    link_lexemes text collate "C" not null
) with (toast_tuple_target = 256);
-- `not valid` only spared an upgrade the check of the rows that it had just made. New rows are checked.
alter table sitedex.index_entry add foreign key (page_id) references sitedex.document on delete cascade not valid;
alter table sitedex.index_entry
    alter url set storage main,
    alter impacts set storage external,  -- Hashes do not compress.
    alter term_scores set storage external,
    alter mentions set storage external,
    alter wording set storage external,
    alter pairs set storage external,
    alter url set statistics 0,
    alter impacts set statistics 0,
    alter term_scores set statistics 0,
    alter mentions set statistics 0,
    alter wording set statistics 0,
    alter passage_starts set statistics 0,
    alter pairs set statistics 0,
    alter title_lexemes set statistics 0,
    alter link_lexemes set statistics 0;
create index on sitedex.index_entry (latitude) where latitude is not null;
-- The pending list is kept short, because each look-up reads all of it, and a search makes dozens.
create index index_entry_keys on sitedex.index_entry using gin (impacts, pairs) with (gin_pending_list_limit = 2048);

-- A document that mostly names or quotes other pages. See report/lists.py.
create table sitedex.list_page (
    page_id bigint primary key references sitedex.document on delete cascade,
    own_share real not null,  -- Of its text. The rest comes from the pages that it lists.
    title_terms bigint[] not null  -- A query with these names the list itself.
);
alter table sitedex.list_page alter title_terms set statistics 0;

-- A family is a page with its older versions, its talk page and the like. See report/families.py.
create table sitedex.family_member (
    page_id bigint primary key references sitedex.document on delete cascade,
    site_id integer not null,
    head_id bigint not null,  -- The page that the others stand behind.
    place integer not null,  -- 0 for the head. Newer versions come before older ones.
    versions text[] not null  -- The ways in which a query may name its version.
);
alter table sitedex.family_member alter versions set statistics 0;
create index on sitedex.family_member (site_id);

-- A section of a document.
create table sitedex.section (
    page_id bigint not null,
    position integer not null,  -- From 1.
    anchor text,  -- The URL fragment that opens the document here.
    headings text[] not null,  -- The headings that lead to it, outermost first.
    constraint section_of_a_document primary key (page_id, position)
);
alter table sitedex.section add foreign key (page_id) references sitedex.document on delete cascade not valid;
alter table sitedex.section alter anchor set statistics 0, alter headings set statistics 0;

-- Where a passage stands in its document.
create table sitedex.passage_place (
    page_id bigint not null,
    number integer not null,  -- From 1.
    section integer not null,
    start integer not null,  -- Of its text in `document.content`, in bytes. Its section's heading is left out.
    length integer not null,
    is_only_heading boolean not null,
    primary key (page_id, number)
);
alter table sitedex.passage_place add foreign key (page_id) references sitedex.document on delete cascade not valid;

-- The size of one site's documents that share a stemmer. index/sql/15_statistics.sql keeps this and `term` up to date.
-- Sites share no row, so their loads never wait for each other.
create table sitedex.collection (
    site_id integer not null,
    stemmer text collate "C" not null,
    documents integer not null,
    constraint collection_of_a_site primary key (site_id, stemmer)
);

-- How many of a site's documents have a term.
create table sitedex.term (
    id bigint not null,  -- A hash of the stemmer and the lexeme; see sitedex.term_id().
    site_id integer not null,
    documents integer not null,
    tiers bigint not null,  -- One bit for each impact tier in which the term has been seen.
    constraint term_of_a_site primary key (id, site_id)
) with (fillfactor = 85);

-- The words as a site writes them, for completions, corrections, snippets, and queries typed without accents.
create table sitedex.word (
    term_id bigint not null,
    site_id integer not null,
    word text collate "C" not null,
    lookup text collate "C" not null,  -- The word without accents and separators.
    lexeme text collate "C" not null,
    stemmer text collate "C" not null,
    is_noise boolean not null,
    commonness smallint not null default 0,  -- Of its term, when the word was last loaded; see sitedex.commonness().
    constraint word_of_a_site primary key (term_id, site_id, word)
);
create index word_by_beginning on sitedex.word (lookup) include (site_id);
create index word_by_commonness on sitedex.word (commonness, lookup, site_id) where commonness > 0;
-- Numbers, and calls such as now(, are never looked up by their endings.
create index word_by_ending on sitedex.word (reverse(lookup)) include (lookup, site_id) where lookup !~ '[0-9(]$';

-- The commonest words of a language, which tell a word that is spelt right from a slip. See index/word_lists.py.
create table sitedex.word_list (
    language text collate "C" not null,
    bucket smallint not null,  -- With the fingerprint, a hash of the word; see sitedex.listed_key().
    fingerprints integer[] not null,
    frequencies smallint[] not null,  -- One for each fingerprint, in hundredths; see index/sql/37_spelling.sql.
    primary key (language, bucket)
);
alter table sitedex.word_list alter fingerprints set storage main, alter frequencies set storage main;

-- The lists that count for a site, so that its results do not depend on what other sites have loaded.
create table sitedex.site_language (
    site_id integer not null references sitedex.site on delete cascade,
    language text collate "C" not null,
    primary key (site_id, language)
);

-- What an open transaction will add to `collection` and `term`, or take from them. Its commit deletes the rows.
create unlogged table sitedex.pending_statistics (
    id bigint generated always as identity primary key,
    site_id integer not null,
    stemmer text collate "C" not null,
    documents integer not null,
    term_ids bigint[],  -- These three have one item for each term.
    term_documents integer[],
    term_tiers bigint[]
);
alter table sitedex.pending_statistics
    alter term_ids set storage external,
    alter term_documents set storage external,
    alter term_tiers set storage external;

-- A URL that the sites file puts first for a query.
create table sitedex.pin (
    query text collate "C" not null,  -- As sitedex.pin_key() gives it.
    site_id integer not null references sitedex.site on delete cascade,
    url text collate "C" not null,
    position integer not null,  -- Its place among the query's pinned URLs.
    primary key (query, site_id, url)
);
create index on sitedex.pin (site_id);

-- A row of sitedex.find; docs/search.md explains it. Users' views survive `alter type … add attribute`.
create type sitedex.hit as (
    url text,
    title text,
    snippet text,
    score double precision,
    site text,
    content_type text,
    file_type text,
    description text,
    author text,
    language text,
    keywords text[],
    tags text[],
    published_at timestamptz,
    latitude double precision,
    longitude double precision,
    distance_km double precision,
    anchor text,
    link text,
    section text[],
    fields jsonb,
    total bigint,
    total_is_exact boolean,
    searched_for text
);

-- A row of sitedex.passages. It can grow in the same way.
create type sitedex.passage as (
    site text,
    url text,
    link text,
    title text,
    section text[],
    markdown text,
    score double precision,
    searched_for text
);
