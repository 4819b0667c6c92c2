-- Stored documents are filed in the new tables from their lexemes, so nothing is fetched. Searches go on meanwhile: the
-- tables that they read are only locked at the end. store/schema/3_index.sql explains the tables.
--
-- It does in SQL what index/postings.py and index/wording.py do. But it can only estimate where a section's passages
-- begin among its words, and it knows only a page's whole title. The next crawl or reindex makes that exact.

lock table sitedex.document in share row exclusive mode;
set constraints all immediate;  -- A table cannot be altered while its triggers wait for the commit.

create table sitedex.index_entry (
    page_id bigint primary key,
    site_id integer not null,
    boost real not null,
    facet_key bigint not null,
    published_at timestamptz,
    latitude double precision,
    longitude double precision,
    own_length integer not null,
    stemmer text collate "C" not null,
    url text collate "C" not null,
    impacts bigint[] not null,
    term_scores integer[] not null,
    mentions integer[] not null,
    wording bytea not null,
    passage_starts integer[] not null,
    pairs smallint[] not null,
    title_lexemes text collate "C" not null,
    link_lexemes text collate "C" not null
) with (toast_tuple_target = 256);
alter table sitedex.index_entry
    alter url set storage main,
    alter impacts set storage external,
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
create table sitedex.new_section (
    page_id bigint not null,
    position integer not null,
    anchor text,
    headings text[] not null,
    constraint section_of_a_document primary key (page_id, position)
);
alter table sitedex.new_section alter anchor set statistics 0, alter headings set statistics 0;
create table sitedex.passage_place (
    page_id bigint not null,
    number integer not null,
    section integer not null,
    start integer not null,
    length integer not null,
    is_only_heading boolean not null,
    primary key (page_id, number)
);


create function sitedex.new_term_id(stemmer text, lexeme text) returns bigint language sql stable as $$
    select ('x' || encode(substr(sha256(convert_to(stemmer || ' ' || lexeme, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint
        & 9223372036854775776
$$;

-- The lexemes of one line of a sequence. Two further spaces were a noise word's gap.
create function sitedex.new_lexemes(line text) returns text[] language sql immutable as $$
    select array_replace(string_to_array(btrim(line), '  '), '', '?')
$$;

create function sitedex.new_saturated(mentions float8, k1 float8 default 0.8) returns float8 language sql immutable as $$
    select (k1 + 1) * mentions / (mentions + k1)
$$;

-- A place in a text, moved on to the next word, or at least to the next character.
create function sitedex.new_cut(text bytea, place integer) returns integer language sql immutable as $$
    select coalesce(
        nullif(position(' '::bytea in substr(text, place + 1, 40)), 0) + place,
        (select min(next) from generate_series(place, least(place + 3, length(text) - 1)) as next
            where get_byte(text, next) & 192 <> 128),
        length(text)
    )
$$;

-- A document's passages. Each takes the same share of its section's text and lexemes as it has of its Markdown.
create function sitedex.new_passages(document_id bigint)
returns table (number integer, section integer, start integer, length integer, lexemes text[], aliases text[])
language plpgsql stable as $$
#variable_conflict use_column
begin
    return query
    with stored as materialized (
        select content || '' as content, convert_to(content, 'UTF8') as bytes, title, passages
        from sitedex.document where page_id = document_id
    ), line as (
        select sum(length(text) + 1) over earlier - length(text) - 1 as start, text,
            sum(octet_length(text) + 1) over earlier - octet_length(text) - 1 as byte_start
        from stored, string_to_table(content, E'\n') with ordinality as lines (text, place)
        window earlier as (order by place)
    ), part as materialized (
        select position, coalesce(byte_start, 0)::integer as byte_start,
            coalesce(lead(byte_start) over (order by position) - 1, (select length(bytes) from stored))::integer
                as byte_end,
            case when line.text = headings[cardinality(headings)]
                or line.text = (select title from stored) and length(line.text) < own.length
                then octet_length(line.text) + 1 else 0 end as heading_bytes,
            sitedex.new_lexemes(split_part(body, E'\n', 1)) as lexemes,
            array_remove(regexp_split_to_array(coalesce(substring(body from '\n.*'), ''), '\s+'), '') as aliases
        from (
            -- What the first release stored has several lines, and no aliases.
            select position, start, length, headings,
                case when passages is null then regexp_replace(body, '\s*\n\s*', '  ,  ', 'g') else body end as body
            from stored, sitedex.section where page_id = document_id and position > 0
        ) as own left join line using (start)
    ), span as (
        select number, (span -> 0)::integer as position, (span -> 2)::float8 as size
        from stored, jsonb_array_elements(passages) with ordinality as spans (span, number)
        union all
        select (place + 4) / 5, 1, sum(octet_length(piece[1]))
        from stored, regexp_matches(content collate "C", '.{1,200}\S{0,50}\s?', 'g') with ordinality as pieces (piece, place)
        where passages is null
        group by 1
    ), share as (
        select number, position, (sum(size) over earlier - size) / sum(size) over whole as first,
            sum(size) over earlier / sum(size) over whole as last
        from span window whole as (partition by position), earlier as (whole order by number)
    )
    select number::integer, position, text_start, greatest(text_end - text_start, 0),
        lexemes[round(first * cardinality(lexemes)) + 1 : round(last * cardinality(lexemes))],
        case first when 0 then aliases else '{}' end
    from stored, share join part using (position), lateral (
        select greatest(byte_start + heading_bytes, case when first > 0 then
                sitedex.new_cut(bytes, byte_start + (first * (byte_end - byte_start))::integer)
            end),
            least(byte_end, case when last < 1 then
                sitedex.new_cut(bytes, byte_start + (last * (byte_end - byte_start))::integer)
            end)
    ) as text (text_start, text_end);
end
$$;

create function sitedex.new_entry(document_id bigint, stemmer_name text, labels bigint[], old_boost real) returns void
language plpgsql set jit = off set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
    with passage as materialized (
        select *, row_number() over (partition by section order by number) = 1 as is_first
        from sitedex.new_passages(document_id)
    ), places as (
        insert into sitedex.passage_place
        select document_id, number, section, start, length, is_first and length = 0 from passage
    ), field as materialized (
        -- 1 title, 2 summary, 3 links, 4 margins. Each further line was an alias, or another text.
        select place::integer, line_number, sitedex.new_lexemes(line) as lexemes
        from sitedex.section, string_to_table(body, E'\t') with ordinality as fields (text, place),
            string_to_table(text, E'\n') with ordinality as lines (line, line_number)
        where page_id = document_id and position = 0
        union all
        -- The first release kept a photo's keywords in a body without any text.
        select 2, 0, sitedex.new_lexemes(line) from sitedex.section, string_to_table(body, E'\n') as line
        where page_id = document_id and position > 0 and not exists (select from passage)
    ), title as materialized (
        select coalesce(min(lexemes) filter (where line_number = 1), '{}') as lexemes, count(*) as lines
        from field where place = 1
    ), heading as materialized (
        select position as section, sitedex.new_lexemes(split_part(heading, E'\n', 1)) as lexemes,
            regexp_split_to_array(heading, '\s+') as with_aliases,
            regexp_split_to_array(
                array_to_string((string_to_array(context, E'\n'))[(select greatest(lines, 1) from title) + 1:], ' '), '\s+'
            ) as context
        from sitedex.section where page_id = document_id and position > 0
    ), name as materialized (
        select place, 0 as number, true as is_first, lexemes from field where place = 3 or (place, line_number) = (1, 1)
        union all select 8, number, is_first, heading.lexemes from passage join heading using (section)
    ), occurrence as (
        -- 5 whole title, 6 whole link text, 7 body, 8 heading, 9 context, 10 whole heading.
        select unnest(lexemes) as lexeme, place, 0 as number from field
        union all select unnest(lexemes || aliases), 7, number from passage
        union all select unnest(with_aliases), 8, number from passage join heading using (section)
        union all select unnest(context), 9, number from passage join heading using (section)
        union all
        select case place when 8 then '# ' else '' end || lexemes[i] || ' ' || lexemes[i + 1], place, number
        from name, generate_series(1, cardinality(lexemes) - 1) as i where not lexemes[i : i + 1] && '{",",?}'
        union all
        select '= ' || regexp_replace(words, '^(?:[0-9.]+ )+', ''), case place when 1 then 5 when 3 then 6 else 10 end, number
        from name, array_to_string(array_remove(array_remove(lexemes, ','), '?'), ' ') as words
        where is_first and words <> ''
    ), counted as materialized (
        select lexeme, number, count(*) filter (where place = 1) as title, count(*) filter (where place = 2) as summary,
            count(*) filter (where place = 3) as links, count(*) filter (where place = 4) as margins,
            count(*) filter (where place = 5) as whole_title, count(*) filter (where place = 6) as whole_links,
            count(*) filter (where place = 7) as body, bool_or(place = 8) as is_in_heading,
            bool_or(place = 9) as is_in_context, bool_or(place = 10) as is_whole_heading
        from occurrence group by lexeme, number
    ), size as materialized (
        select coalesce(array_agg(cardinality(passage.lexemes) order by number), '{}') as words,
            array_agg(cardinality(heading.lexemes) order by number) as heading_words,
            greatest(sum(cardinality(passage.lexemes)), 10) as page_words
        from passage join heading using (section)
    ), mention as (
        select counted.*, case when number = 0 then null when is_whole_heading then 160 else least(round(40 * (
            sitedex.new_saturated(
                body / (greatest(words[number], 10) / 130::float8) ^ 0.4 + (is_in_title or is_in_context)::integer
            ) - is_in_title::integer
            + 0.8 * sitedex.new_saturated(is_in_heading::integer / (0.25 + 0.075 * heading_words[number]::float8))
        ) * (1 - 0.2 * passages::float8 / cardinality(words))), 255) end::integer as score
        from size, (
            select *, bool_or(title > 0) over of_term as is_in_title, count(nullif(number, 0)) over of_term as passages
            from counted window of_term as (partition by lexeme)
        ) as counted
    ), term as materialized (
        select lexeme, sitedex.new_term_id(stemmer_name, lexeme) as id, count(score) as passages,
            coalesce(max(score), 0) as best,
            array_agg(number << 8 | score order by number) filter (where number > 0) as mentions,
            least(round(40 * (
                0.5 * sitedex.new_saturated(
                    (sum(body) + 4 * sum(title) + 1.5 * sum(summary) + 0.25 * sum(margins))::float8
                        / ((select page_words from size) / 120::float8) ^ 0.6, 3
                ) + sign(max(title)) * (1 + 0.4 * sitedex.new_saturated(
                    1 / (0.25 + 0.75 * (select cardinality(lexemes) from title) / 8::float8)
                )) + 0.4 * sitedex.new_saturated(max(links)) + 5 * sign(max(whole_title))
                + 0.5 * sitedex.new_saturated(max(whole_links))
            )), 255)::integer as score
        from mention where lexeme not in ('', ',') group by lexeme
    ), text as materialized (
        select row_number() over (order by part, number) as place, part, lexemes
        from (
            select 1, number, case when is_first and number > 1 then ','::text || lexemes else lexemes end from passage
            union all select 2, section, ','::text || lexemes from heading
            union all select case place when 1 then 5 when 3 then 6 else 3 end, line_number, ','::text || lexemes
            from field where place > 1 or line_number = 1
        ) as texts (part, number, lexemes)
    ), token as materialized (
        select array_agg(coalesce(id, sitedex.new_term_id(stemmer_name, lexeme)) order by place, ordinality) as ids
        from text cross join unnest(lexemes) with ordinality as each (lexeme) left join term using (lexeme)
    )
    insert into sitedex.index_entry
    select page_id, site_id, old_boost, hash_record_extended((file_type, language, tags, keywords, fields), 0),
        published_at, latitude, longitude,
        (select coalesce(sum(cardinality(lexemes)), 0) from text where part < 5), stemmer, url,
        labels || array(
            select id + case when lexeme like '% %' then 0 else least(greatest((score + best + 9) / 10, 1), 31) end
            from term order by id
        ),
        array_fill(0, array[cardinality(labels)])
            || array(select (sum(passages) over (order by id))::integer << 8 | score from term order by id),
        array(select unnest(mentions) from (select mentions from term order by id) as in_order),
        (select coalesce(string_agg(substr(int8send(id), 2, 3), ''), '') from token, unnest(ids) as id),
        0 || array(select (sum(cardinality(lexemes)) over (order by place))::integer from text where part = 1 order by place),
        array(
            select distinct ((one >> 5) # (other >> 7)) % 16384 from token, unnest(ids, ids[2:]) as pair (one, other)
            where other is not null order by 1
        ),
        (select coalesce(string_agg(' ' || array_to_string(lexemes, '  ') || ' ', E'\n' order by line_number), '')
            from field where place = 1),
        (select coalesce(string_agg(' ' || array_to_string(lexemes, '  ') || ' ', ' , ' order by line_number), '')
            from field where place = 3)
    from sitedex.document where page_id = document_id;
end
$$;

do $$
begin
    perform sitedex.new_entry(page_id, stemmer, impacts[:width_bucket(-1::bigint, impacts)] || array(
        select -32::bigint * rate from unnest('{512,64,8}'::integer[]) as rate where hashint8(page_id) % rate = 0
    ), boost)
    from sitedex.document;
end
$$;

insert into sitedex.new_section select page_id, position, anchor, headings from sitedex.section where position > 0;

create table sitedex.new_term (
    id bigint not null,
    site_id integer not null,
    documents integer not null,
    tiers bigint not null
) with (fillfactor = 85);
insert into sitedex.new_term
select impact & -32, site_id, count(*), bit_or(1::bigint << (impact & 31)::integer)
from sitedex.index_entry, unnest(impacts) as impact where impact < 0 or impact & 31 > 0
group by 1, 2;
create unique index new_term_key on sitedex.new_term (id, site_id);

create table sitedex.new_word (like sitedex.word, commonness smallint not null default 0);
insert into sitedex.new_word
select word.*, least(floor(ln(coalesce(documents, 1) + 0.5) / ln(4)), 10)
from sitedex.word left join sitedex.new_term as term on (term.id, term.site_id) = (word.term_id, word.site_id);
create unique index new_word_key on sitedex.new_word (term_id, site_id, word);
create index new_word_by_beginning on sitedex.new_word (lookup) include (site_id);
create index new_word_by_ending on sitedex.new_word (reverse(lookup)) include (lookup, site_id) where lookup !~ '[0-9(]$';
create index word_by_commonness on sitedex.new_word (commonness, lookup, site_id) where commonness > 0;

alter table sitedex.index_entry add foreign key (page_id) references sitedex.document on delete cascade not valid;
create index on sitedex.index_entry (latitude) where latitude is not null;
create index index_entry_keys on sitedex.index_entry using gin (impacts, pairs) with (gin_pending_list_limit = 2048);
alter table sitedex.new_section add constraint section_page_id_fkey
    foreign key (page_id) references sitedex.document on delete cascade not valid;
alter table sitedex.passage_place add foreign key (page_id) references sitedex.document on delete cascade not valid;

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

drop function sitedex.new_entry, sitedex.new_passages, sitedex.new_cut, sitedex.new_saturated, sitedex.new_lexemes,
    sitedex.new_term_id;
drop function if exists sitedex.note_statistics, sitedex.likely_part, sitedex.best_passage, sitedex.may_hold_pair,
    sitedex.pairs_condition, sitedex.occurrences, sitedex.tier_in, sitedex.saturated, sitedex.comparable_forms,
    sitedex.passages_of, sitedex.some_documents cascade;
drop table sitedex.section, sitedex.word_pairs, sitedex.term, sitedex.word;
alter table sitedex.new_section rename to section;
alter table sitedex.new_term rename to term;
alter table sitedex.term add constraint term_of_a_site primary key using index new_term_key;
alter table sitedex.new_word rename to word;
alter table sitedex.word add constraint word_of_a_site primary key using index new_word_key;
alter index sitedex.new_word_by_beginning rename to word_by_beginning;
alter index sitedex.new_word_by_ending rename to word_by_ending;

drop index sitedex.document_latitude_idx;
alter table sitedex.document drop impacts, drop section_count, drop boost, drop facet_key;
alter table sitedex.collection drop sections, drop words;
alter table sitedex.pending_statistics drop sections, drop words;
alter table sitedex.embedded_document drop sections;

-- What an open crawl has cleaned is in the old form.
update sitedex.page set stage = 'clean', worker_id = null, claims = 0 where stage = 'load';
update sitedex.content set cleaned = null where cleaned is not null;
