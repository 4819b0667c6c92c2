-- A term is now a lexeme of one stemmer, whatever the site, so that a search of many sites costs what one does.
-- Stored documents are filed under the new keys from their lexemes, each as one section. Searches go on meanwhile:
-- the tables that they read are only locked at the end.

alter table sitedex.document disable trigger user;

-- The lexeme sequences of a document; see index/entry.py. Position 0 has those of the whole page, separated by tabs.
-- Rows stay in the table while they fit a page, since a search reads hundreds of them.
create table sitedex.section (
    page_id bigint not null,
    position integer not null,
    start integer not null,  -- Where its text stands in the document's content, in characters.
    length integer not null,
    word_count integer not null,
    anchor text,
    headings text[] not null,
    heading text collate "C" not null,
    context text collate "C" not null,
    body text collate "C" not null,
    primary key (page_id, position)
);

alter table sitedex.section
    alter body set storage main,
    alter heading set storage main,
    alter context set storage main,
    alter anchor set statistics 0,
    alter headings set statistics 0,
    alter heading set statistics 0,
    alter context set statistics 0,
    alter body set statistics 0;

do $$
begin
    alter table sitedex.section alter body set compression lz4;
exception when feature_not_supported then
    null;  -- A server built without lz4 keeps its slower default.
end
$$;

-- See index/word_pairs.py. A document without a row may hold any phrase.
create table sitedex.word_pairs (page_id bigint primary key, bloom bytea not null);
alter table sitedex.word_pairs alter bloom set storage main, alter bloom set statistics 0;

create table sitedex.new_term (
    id bigint not null,
    site_id integer not null,
    documents integer not null,
    tiers bigint not null,  -- A bit for each impact tier in which the term has been seen.
    constraint term_of_a_site primary key (id, site_id)
) with (fillfactor = 85);

-- The words as they are written, for completions, corrections, snippets, and queries typed without accents.
create table sitedex.new_word (
    term_id bigint not null,
    site_id integer not null,
    is_noise boolean not null,
    stemmer text collate "C" not null,
    word text collate "C" not null,
    lookup text collate "C" not null,  -- Without accents and separators.
    lexeme text collate "C" not null,
    constraint word_of_a_site primary key (term_id, site_id, word)
);

create function sitedex.new_term_id(stemmer text, lexeme text) returns bigint language sql stable as $$
    select ('x' || encode(substr(sha256(convert_to(stemmer || ' ' || lexeme, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint
        & 9223372036854775776
$$;

create function sitedex.new_spelling(lexemes text) returns text language sql immutable as $$
    select case when octet_length(lexemes) = length(lexemes) then lexemes else
        translate(lexemes, 'کیى۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩', 'كيي01234567890123456789')
    end
$$;

-- Each word gets two spaces of its own, and each gap becomes ?.
create function sitedex.new_sequence(wording text) returns text language sql immutable as $$
    select replace(replace(replace(sitedex.new_spelling(wording), '  ', ' ? '), '  ', ' ? '), ' ', '  ')
$$;

-- A new database has no documents, and not yet the function sitedex.fold.
do $$
begin
    if not exists (select from sitedex.document) then
        return;
    end if;

    insert into sitedex.section (page_id, position, start, length, word_count, headings, heading, context, body)
    select page_id, position, 0, position * length(content), position * round(length), '{}', '',
        case position when 1 then title_lexemes else '' end,
        case position
            when 0 then title_lexemes || E'\t\t\t'
            else sitedex.new_sequence(substr(wording, strpos(wording, E'\n') + 1))
        end
    from sitedex.document, sitedex.new_sequence(split_part(wording, E'\n', 1)) as title_lexemes,
        generate_series(0, 1) as position;

    update sitedex.document set impacts = array(
        select distinct sitedex.new_term_id(filter, sitedex.fold(trim(value))) | (1::bigint << 63)
        from (
            values ('site', site_id::text), ('stemmer', stemmer), ('language', language),
                ('content_type', content_type), ('file_type', file_type)
            union all select 'tag', unnest(tags || keywords)
        ) as label (filter, value)
        where value is not null
    ) || array(
        select sitedex.new_term_id(stemmer, lexeme) + greatest(1, round(20 * count(*) / (count(*) + damping)))::integer
        from string_to_table(translate(sitedex.new_spelling(wording), E'\n', ' '), ' ') as lexeme, (
            select 1.2 * (0.25 + 0.75 * document.length * documents / greatest(total_length, 1))
            from sitedex.collection
            where (collection.site_id, collection.stemmer) = (document.site_id, document.stemmer)
        ) as bm25 (damping)
        where lexeme <> ''
        group by lexeme, damping
        order by 1
    );

    insert into sitedex.new_term
    select impact & -32, site_id, count(*), bit_or(1::bigint << (impact & 31)::integer)
    from sitedex.document, unnest(impacts) as impact
    group by 1, 2;

    insert into sitedex.new_word
    select sitedex.new_term_id(stemmer, sitedex.new_spelling(lexeme)), site_id, is_noise, stemmer, word,
        sitedex.new_spelling(unaccented), sitedex.new_spelling(lexeme)
    from sitedex.word
    on conflict do nothing;
end
$$;

create index word_by_beginning on sitedex.new_word (lookup) include (site_id);
-- Numbers and calls such as now( are never looked up by their ends.
create index word_by_ending on sitedex.new_word (reverse(lookup)) include (lookup, site_id) where lookup !~ '[0-9(]$';

-- What the sites file pins to a query, which is written as sitedex.pin_key() gives it.
create table sitedex.pin (
    query text collate "C" not null,
    site_id integer not null references sitedex.site on delete cascade,
    url text collate "C" not null,
    position integer not null,
    primary key (query, site_id, url)
);
create index on sitedex.pin (site_id);

-- A row of sitedex.find. It grows by `alter type … add attribute`, which users' views survive.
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

-- What the other pages call it.
alter table sitedex.page add link_texts text[] collate "C" not null default '{}';

-- On a site with selectors: the texts of those of a page's links that stand in its indexed text.
alter table sitedex.content add selected_link_texts text[];

-- What an open crawl has cleaned is in the old form.
update sitedex.page set stage = 'clean', worker_id = null, claims = 0 where stage = 'load';
update sitedex.content set cleaned = null where cleaned is not null;

create table sitedex.new_collection (
    site_id integer not null,
    stemmer text collate "C" not null,
    documents integer not null,
    sections bigint not null,
    words bigint not null,
    constraint collection_of_a_site primary key (site_id, stemmer)
);
insert into sitedex.new_collection
select site_id, stemmer, count(*), count(*), sum(round(length)::bigint) from sitedex.document group by 1, 2;

-- What a statement on `document` adds to the statistics, or takes from them. No row outlives its transaction.
create unlogged table sitedex.pending_statistics (
    id bigint generated always as identity primary key,
    site_id integer not null,
    stemmer text collate "C" not null,
    documents integer not null,
    sections bigint not null,
    words bigint not null,
    term_ids bigint[],
    term_documents integer[],
    term_tiers bigint[]
);
alter table sitedex.pending_statistics
    alter term_ids set storage external,
    alter term_documents set storage external,
    alter term_tiers set storage external;

-- From here on, searches wait. The locks are given up and asked for again well before PostgreSQL would look for a
-- deadlock, so no search is cancelled for them, and none queues for long behind an open transaction.
do $$
declare
    usual_timeout text := current_setting('lock_timeout');
    relations text := (
        select string_agg(oid::regclass::text, ', ' order by relname <> 'site', relkind desc, oid)
        from pg_class where relnamespace = 'sitedex'::regnamespace and relkind in ('r', 'v')
    );
begin
    set local lock_timeout = '150ms';
    loop
        begin
            execute 'lock table ' || relations;
            exit;
        exception when lock_not_available then
            perform pg_sleep(0.5);
        end;
    end loop;
    perform set_config('lock_timeout', usual_timeout, true);
end
$$;

drop function sitedex.new_term_id, sitedex.new_sequence, sitedex.new_spelling;
drop type if exists
    sitedex.filters, sitedex.query_word, sitedex.query_term, sitedex.query_phrase, sitedex.query cascade;
drop function if exists sitedex.look_up, sitedex.term_id, sitedex.clauses, sitedex.readable_site_ids, sitedex.has_label,
    sitedex.highlight_pattern, sitedex.snippet, sitedex.correction;
drop function if exists sitedex.count_documents, sitedex.discount_documents cascade;
drop table sitedex.term, sitedex.word, sitedex.collection;
alter table sitedex.new_term rename to term;
alter table sitedex.new_word rename to word;
alter table sitedex.new_collection rename to collection;

alter table sitedex.document rename length to word_count;
alter table sitedex.document
    drop frequencies,
    drop wording,
    add section_count integer not null default 1,
    add facet_key bigint,  -- A hash of its values for facets but the site, so documents alike are counted together.
    add boost real not null default 1,
    add fields jsonb not null default '{}',
    alter fields set storage main,
    alter fields set statistics 0,
    add markdown text,  -- Of all its sections, as a delta against `content`. Null where they are the same.
    alter markdown set statistics 0,
    add passages jsonb,  -- See index/markdown.py. Null for a document that was stored before passages were.
    alter passages set statistics 0,
    add digest bigint not null default 0,  -- Of what apps can read of it.
    enable trigger user;

do $$
begin
    alter table sitedex.document alter markdown set compression lz4, alter passages set compression lz4;
exception when feature_not_supported then
    null;  -- A server built without lz4 keeps its slower default.
end
$$;

alter table sitedex.site
    -- A fingerprint of the server's stemmers at the site's latest run. Null where they are not known: the database may
    -- have been restored into another major version before this migration.
    add stemmers text,
    add field_names text[] not null default '{}',  -- Those in the site's settings. A transform may set others.
    add landings jsonb not null default '{}',  -- For each start URL that redirects on its host, the URL where it ends.
    add rejected_entries integer not null default 0;  -- Rows made for rejected URLs of sitemaps, feeds and folders.

alter table sitedex.section add foreign key (page_id) references sitedex.document on delete cascade not valid;
alter table sitedex.word_pairs add foreign key (page_id) references sitedex.document on delete cascade not valid;
