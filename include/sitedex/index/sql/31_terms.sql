-- From a query's words to the terms that they may mean, in each language of the sites searched.

drop type if exists sitedex.query_term cascade;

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

-- For an index that ends in `site_id`. It passes over other sites' entries if one site is searched, in a single scan.
create or replace function sitedex.is_searched(site_id integer, site_ids integer[]) returns boolean
language sql immutable parallel safe as $$
    select site_id + 0 = any(site_ids)
        and site_id >= case cardinality(site_ids) when 1 then site_ids[1] else 0 end
        and site_id <= case cardinality(site_ids) when 1 then site_ids[1] else 2147483647 end
$$;

create or replace function sitedex.term_statistics(term_id bigint, site_ids integer[])
returns table (documents bigint, tiers bigint)
language sql stable parallel safe rows 1 as $$
    select coalesce(sum(documents), 0), coalesce(bit_or(tiers), 0)
    from sitedex.term where id = term_id and sitedex.is_searched(site_id, site_ids)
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
        ) as known on true,
        sitedex.stem(coalesce(sitedex.joined(spelling), (typed).word), stemmer) as stemmed, lateral (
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

-- From 0 for a term of up to 3 documents, one step for each factor of 4. It is coarse, so that it seldom changes.
create or replace function sitedex.commonness(documents integer) returns smallint
language sql immutable parallel safe as $$
    select least(floor(ln(greatest(documents, 1) + 0.5::float8) / ln(4::float8)), 10)::smallint
$$;

-- The commonest words that begin with an unfinished one, out of the 100 spellings with the highest `commonness`.
create or replace function sitedex.completions(words sitedex.query_word[], site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable as $$
begin
    return array(
        select (typed, stemmer, lexeme, term_id, sitedex.completion_factor(), is_noise, false, documents, tiers)
            ::sitedex.query_term
        from unnest(words) as typed, sitedex.unaccented(word) as prefix, lateral (
            select * from (
                select term_id, min(stemmer) as stemmer, min(lexeme) as lexeme, bool_and(is_noise) as is_noise
                from (
                    select common.* from generate_series(10, 1, -1) as step, lateral (
                        select term_id, stemmer, lexeme, is_noise from sitedex.word
                        where commonness = step and commonness > 0 and sitedex.is_searched(site_id, site_ids)
                            and lookup > prefix collate "C" and lookup < prefix collate "C" || U&'\+10FFFF'
                        order by lookup limit 100
                    ) as common
                    union all (
                        select term_id, stemmer, lexeme, is_noise from sitedex.word
                        where commonness = 0 and site_id = any(site_ids)
                            and lookup > prefix collate "C" and lookup < prefix collate "C" || U&'\+10FFFF'
                        order by lookup limit 100
                    )
                    limit 100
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

-- Pairs of Vietnamese syllables, and triples of Thai letters, where documents have them. See analysis/neighbours.py.
create or replace function sitedex.neighbour_terms(terms sitedex.query_term[], site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable as $$
declare
    letter_pair constant text := '^[' || sitedex.south_east_asian_letters() || ']{2}$';
begin
    return array(
        select (
            (20000 + place, 'joined', together, '', clause, place, place + reach, false, false, false, false)
                ::sitedex.query_word,
            stemmer, together, id, sitedex.neighbours_factor(), false, false, documents, tiers
        )::sitedex.query_term
        from (
            select (word).clause, (word).first_place as place, stemmer, lexeme,
                lead(lexeme) over in_order as second, lead(lexeme, 2) over in_order as third
            from unnest(terms) where (word).kind = 'word' and not (word).is_excluded
            window in_order as (partition by stemmer order by (word).first_place)
        ) as words, lateral (
            select 2, lexeme || right(third, 1) where lexeme ~ letter_pair and third ~ letter_pair and third ^@ second
            union all
            select 1, lexeme || second where stemmer = 'simple' and lexeme || ' ' || second ~ '^[a-z]+ [a-z]+$'
            offset 0
        ) as span (reach, together), sitedex.term_id(stemmer, together) as id, sitedex.term_statistics(id, site_ids)
        where documents > 0
    );
end
$$;

create or replace function sitedex.compounding_stemmers() returns text[]
language sql immutable parallel safe as $$
    select '{
        german_stem, dutch_stem, danish_stem, norwegian_stem, swedish_stem, finnish_stem, estonian_stem, hungarian_stem
    }'::text[]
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
                and stemmer = any(sitedex.compounding_stemmers())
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

-- A step that can add nothing is skipped, since starting its query takes longer than running it. So does starting a
-- cache of rows. A bitmap scan would read all the words of a prefix, whatever the limit.
create or replace function sitedex.query_terms(query text, typing boolean, site_ids integer[])
returns sitedex.query_term[]
language plpgsql stable set enable_bitmapscan = off set enable_memoize = off as $$
declare
    words constant sitedex.query_word[] := sitedex.query_words(query, typing, site_ids);
    stemmers constant text[] := array(select distinct stemmer from sitedex.collection where site_id = any(site_ids));
    exact constant sitedex.query_term[] := sitedex.exact_terms(words, stemmers, site_ids);
    others sitedex.query_term[] := '{}';
begin
    if stemmers && sitedex.compounding_stemmers() then
        others := sitedex.compounds(exact, site_ids);
    end if;
    if 'simple' = any(stemmers) or query collate "C" ~ ('[' || sitedex.south_east_asian_letters() || ']') then
        others := others || sitedex.neighbour_terms(exact, site_ids);
    end if;
    if exists (select from sitedex.word where lookup ^@ sitedex.synonym_lookup('') and site_id + 0 = any(site_ids)) then
        others := others || sitedex.synonyms(exact, site_ids);
    end if;
    if typing then
        others := others || sitedex.completions(words, site_ids);
    end if;
    if others = '{}' then
        return exact;
    end if;
    return array(
        select distinct on ((word).slot, id) term from unnest(exact || others) as term
        order by (word).slot, id, factor desc
    );
end
$$;
