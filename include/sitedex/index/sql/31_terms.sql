-- From a query's text to the terms that its words may mean, in each language of the sites searched.

drop type if exists sitedex.query_word, sitedex.query_term cascade;

-- Beside its words, a piece such as os.path.join or --force has aliases: its joined form, and its marks.
create type sitedex.query_word as (
    slot bigint,  -- Its number. The terms of one slot are alternatives, of which a document's best one counts.
    kind text,  -- word, joined, mark or synonym
    word text,
    piece text,  -- As it was typed, but cut: each of its words has a copy.
    clause bigint,
    first_place bigint,  -- The words that it stands for. Null for an operator.
    last_place bigint,
    is_quoted boolean,
    is_excluded boolean,
    is_in_pair boolean,  -- A single letter of a script without spaces. It is not scored, since its pairs cover it.
    is_unfinished boolean
);

create type sitedex.query_term as (
    word sitedex.query_word,
    stemmer text collate "C",
    lexeme text collate "C",
    id bigint,
    factor double precision,  -- 1 for the word itself; less for a completion or a compound.
    is_noise boolean,
    is_hidden boolean,  -- Some site has it as a noise word of its own, so it is a gap in that site's bodies.
    documents bigint,
    tiers bigint
);

create or replace function sitedex.synonym_lookup(lexemes text) returns text
language sql immutable parallel safe as $$
    select ' ' || lexemes
$$;

-- The part of a query that counts, with one kind of quotation mark.
create or replace function sitedex.plain_quotes(query text) returns text
language sql immutable parallel safe as $$
    select translate(left(query, 2000), '“”„«»＂', '""""""')
$$;

-- A clause is a quoted phrase or a run without spaces. A hyphen before it excludes it, unless that makes a flag.
create or replace function sitedex.clauses(query text, site_ids integer[])
returns table (clause bigint, body text, is_quoted boolean, is_excluded boolean)
language sql stable parallel safe rows 3 as $$
    select clause, case when is_flag then '-' else '' end || trim(parts[2], '"'), parts[2] like '"%',
        parts[1] = '-' and not is_flag
    from regexp_matches(
        sitedex.plain_quotes(query) collate "und-x-icu", '(-?)("[^"]*"?|[^\s"]+)', 'g'
    ) with ordinality as found (parts, clause), lateral (
        select parts[1] = '-' and parts[2] not like '"%' and (
            parts[2] ~ '^([^[:alnum:]]|[A-Za-z][A-Za-z0-9]?(?![[:alnum:]]))' or exists (
                select from sitedex.word
                where lookup = '-' || lower(substring(parts[2] from '^[\w.-]*\w')) collate "C"
                    and site_id = any(site_ids)
            )
        )
        offset 0
    ) as hyphen (is_flag)
$$;

-- The planner takes every query for a short one, and would join its words by comparing each with each.
create or replace function sitedex.query_words(query text, typing boolean, site_ids integer[])
returns sitedex.query_word[]
language plpgsql stable set enable_nestloop = off as $$
begin
    return array(
        with pieces as materialized (
            select clause, is_quoted, is_excluded, parts[1] collate "default" as piece,
                left(parts[1], 100) collate "default" as short_piece,
                row_number() over (order by clause, ordinality) as number,
                typing and not is_quoted and not is_excluded and right(left(query, 2000), length(parts[1])) = parts[1]
                    and parts[1] not like '%(' and lead(clause) over (order by clause, ordinality) is null
                    as is_unfinished
            from sitedex.clauses(query, site_ids),
                regexp_matches(body collate "C", sitedex.piece_pattern(), 'g') with ordinality as matches (parts)
        ), words as materialized (
            select number, word, row_number() over in_order as place,
                length(word) = 1 and word collate "C" ~ ('[' || sitedex.unspaced_letters() || ']')
                    and (lag(word) over in_order like '_' || word or lead(word) over in_order like word || '_') is true
                    as is_in_pair,
                lead(number) over in_order is null as is_last
            from pieces, sitedex.words(piece) with ordinality as words (word, ordinality)
            window in_order as (order by number, ordinality)
            order by place
            limit 4000  -- Two for each character. Only ligatures make more: one of them stands for 18 letters.
        ), all_kinds as (
            select number, 'word' as kind, word, place as first_place, place as last_place, is_in_pair, is_last
            from words
            union all
            select number, kind, word, first_place, last_place, false, true
            from pieces
            left join (
                select number, min(place) as first_place, max(place) as last_place from words group by number
            ) as places using (number), lateral (
                select 'joined', min(word) from sitedex.words(sitedex.joined(piece)) as word
                having count(*) = 1 and last_place > first_place
                union all
                select 'mark', lower(mark[1] collate "und-x-icu") collate "default"
                from regexp_matches(piece collate "C", sitedex.mark_pattern(), 'g') with ordinality as marks (mark)
                where ordinality <= 8  -- Each stands for all the words of its piece.
            ) as alias (kind, word)
            where piece collate "C" !~ '^[A-Za-z0-9]+$'
        )
        select (
            row_number() over (order by number, kind desc, first_place), kind, word, short_piece, clause, first_place,
            last_place, is_quoted, is_excluded, is_in_pair, is_unfinished and is_last
        )::sitedex.query_word
        from all_kinds join pieces using (number)
    );
end
$$;

create or replace function sitedex.term_statistics(term_id bigint, site_ids integer[])
returns table (documents bigint, tiers bigint)
language sql stable parallel safe rows 1 as $$
    select coalesce(sum(documents), 0), coalesce(bit_or(tiers), 0)
    from sitedex.term where id = term_id and site_id + 0 = any(site_ids)
$$;

-- Each word itself. The sites' vocabulary comes before the stemmer: it holds their noise words, and the accents
-- that the stemmer needs and the user did not type.
create or replace function sitedex.exact_terms(words sitedex.query_word[], stemmers text[], site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable as $$
begin
    return array(
        select (typed, stemmer, meant.lexeme, id, 1, meant.is_noise, meant.is_hidden, documents, tiers)
            ::sitedex.query_term
        from (select typed, sitedex.unaccented(word) from unnest(words) as typed offset 0) as given (typed, bare)
        cross join unnest(stemmers) as stemmer
        left join lateral (
            select known.word collate "default" as spelling, bool_and(is_noise) as is_always_noise,
                bool_or(is_noise) as is_ever_noise
            from sitedex.word as known
            where lookup = bare collate "C" and site_id = any(site_ids)
                and known.stemmer = any(array[stemmer.stemmer collate "C"]) and (typed).kind = 'word'
            group by known.word
            order by known.word <> (typed).word collate "C", known.word
            limit 1
        ) as known on true, sitedex.stem(coalesce(sitedex.joined(spelling), (typed).word), stemmer) as stemmed, lateral (
            select case (typed).kind when 'mark' then (typed).word else stemmed.lexeme end,
                (typed).kind <> 'mark' and coalesce(is_always_noise, is_stop_word),
                coalesce(is_ever_noise and not is_stop_word, false)
            offset 0
        ) as meant (lexeme, is_noise, is_hidden), sitedex.term_id(stemmer, meant.lexeme) as id,
        sitedex.term_statistics(id, site_ids)
        where not ((typed).kind = 'joined' and meant.is_noise)
    );
end
$$;

-- The commonest words that begin with an unfinished one. A bitmap scan would read them all, whatever the limit.
create or replace function sitedex.completions(words sitedex.query_word[], site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable set enable_bitmapscan = off as $$
begin
    return array(
        select (typed, stemmer, lexeme, term_id, sitedex.completion_factor(), is_noise, false, documents, tiers)
            ::sitedex.query_term
        from unnest(words) as typed, sitedex.unaccented(word) as prefix, lateral (
            select * from (
                select term_id, min(stemmer) as stemmer, min(lexeme) as lexeme, bool_and(is_noise) as is_noise
                from (
                    select * from sitedex.word as known
                    where lookup > prefix collate "C" and lookup < prefix collate "C" || U&'\+10FFFF'
                        and site_id = any(site_ids)
                    order by lookup
                    limit 5000
                ) as longer
                group by term_id
            ) as longer, sitedex.term_statistics(term_id, site_ids)
            where documents > 0
            order by is_noise, documents desc, lexeme
            limit 10
        ) as commonest
        where is_unfinished and first_place is not null and not is_in_pair
    );
end
$$;

-- In the languages that write compounds as one word: the commonest that end or begin with a word of the query.
create or replace function sitedex.compounds(terms sitedex.query_term[], site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable as $$
begin
    return array(
        select (
            part.word, part.stemmer, compound.lexeme, term_id, sitedex.compound_factor(), false, false,
            compound.documents, compound.tiers
        )::sitedex.query_term
        from (
            select *, sitedex.unaccented((word).word) collate "C" as typed from unnest(terms)
            where (word).kind = 'word' and not ((word).is_quoted or (word).is_excluded or is_noise)
                and length((word).word) >= 4
                and stemmer ~ '^(german|dutch|danish|norwegian|swedish|finnish|estonian|hungarian)_'
            order by (word).slot
            limit 8
        ) as part, lateral (
            select * from (
                select term_id, lexeme
                from unnest(array[typed, part.lexeme]) as base,
                    unnest('{"",e,en,er,n,s,es,et,ar}'::text[]) as inflection,
                    reverse(base || inflection) as ending, lateral (
                        select * from sitedex.word as known
                        where reverse(lookup) > ending collate "C" and lookup !~ '[0-9(]$'
                            and reverse(lookup) < ending collate "C" || U&'\+10FFFF'
                            and known.stemmer = part.stemmer and site_id = any(site_ids)
                            and length(lookup) >= length(ending) + 3 and length(base) >= 4
                        limit 1000
                    ) as ends_with_it
                union (
                    select term_id, lexeme from sitedex.word as known
                    where lookup > typed and lookup < typed || U&'\+10FFFF'
                        and known.stemmer = part.stemmer and site_id = any(site_ids)
                        and length(lookup) >= length(typed) + 4 and length(typed) >= 5
                    limit 1000
                )
            ) as longer, sitedex.term_statistics(term_id, site_ids)
            where documents > 0 and lexeme not like '=%'
            order by documents desc, lexeme
            limit 30
        ) as compound
    );
end
$$;

-- The groups of synonyms that a run of up to six of the query's words belongs to.
create or replace function sitedex.synonyms(terms sitedex.query_term[], site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable as $$
begin
    if not exists (
        select from sitedex.word where lookup ^@ sitedex.synonym_lookup('') and site_id + 0 = any(site_ids)
    ) then
        return '{}';
    end if;
    return array(
        with words as (
            select word, stemmer, (word).first_place as place,
                array_agg(lexeme) over (
                    partition by stemmer order by (word).first_place rows between current row and 5 following
                ) as following
            from unnest(terms) where (word).kind = 'word' and not ((word).is_quoted or (word).is_excluded)
        )
        select (
            (
                -(place * 8 + size), 'synonym', lexeme, (word).piece, (word).clause, place, place + size - 1,
                false, false, false, false
            )::sitedex.query_word,
            stemmer, lexeme, term_id, 1, false, false, documents, tiers
        )::sitedex.query_term
        from words, generate_series(1, cardinality(following)) as size, lateral (
            select distinct term_id, lexeme from sitedex.word as known
            where lookup = sitedex.synonym_lookup(array_to_string(following[:size], ' '))
                and known.stemmer = words.stemmer and site_id = any(site_ids)
        ) as found, sitedex.term_statistics(term_id, site_ids)
    );
end
$$;

create or replace function sitedex.query_terms(query text, typing boolean, site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable as $$
declare
    words constant sitedex.query_word[] := sitedex.query_words(query, typing, site_ids);
    stemmers constant text[] := array(select distinct stemmer from sitedex.collection where site_id = any(site_ids));
    exact constant sitedex.query_term[] := sitedex.exact_terms(words, stemmers, site_ids);
begin
    return array(
        select distinct on ((word).slot, id) term
        from unnest(
            exact || sitedex.compounds(exact, site_ids) || sitedex.synonyms(exact, site_ids)
                || case when typing then sitedex.completions(words, site_ids) end
        ) as term
        order by (word).slot, id, factor desc
    );
end
$$;
