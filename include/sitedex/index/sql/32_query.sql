-- From a query's terms to what a document must hold, and what each term is worth.

drop type if exists sitedex.scored_term, sitedex.query cascade;

-- A term, or a pair of neighbouring ones.
create type sitedex.scored_term as (
    slot bigint,
    id bigint,
    second_id bigint,  -- The same as `id`, unless it is a pair.
    needle text collate "C",  -- As it stands in a lexeme sequence.
    weight double precision,
    tiers bigint  -- A bit for each impact tier that has it. 0 for a term that only adds to a score, and makes no match.
);

create type sitedex.query as (
    text text,
    searched_for text,  -- The same, if it is not what the user typed; else null.
    terms sitedex.query_term[],
    scored sitedex.scored_term[],
    word_count bigint,  -- Of the words and operators that are searched for.
    -- Conditions on `sitedex.document`. Each is empty, or begins with " and ".
    required text,
    checks text,  -- Exclusions and phrases, which the index alone cannot tell.
    has_phrases boolean
);

create or replace function sitedex.impact_keys(id bigint, tiers bigint) returns table (impact bigint, tier integer)
language sql immutable parallel safe rows 8 as $$
    select id + tier, tier from generate_series(0, 31) as tier where (tiers >> tier) & 1 = 1
$$;

-- A term's weight is its inverse document frequency. A noise word weighs little, and matches only where the query
-- has nothing else, or quotes it. Neighbours count again as a pair, so the words of "group by" belong together.
-- A nested loop would compare each term with each.
create or replace function sitedex.scored_terms(terms sitedex.query_term[], site_ids integer[])
returns sitedex.scored_term[]
language plpgsql stable set enable_nestloop = off as $$
begin
    return array(
        with sizes as materialized (
            select stemmer, sum(documents) as size, sum(sum(documents)) over () as total
            from sitedex.collection where site_id = any(site_ids) group by stemmer
        ), wanted as materialized (
            select (word).*, stemmer, lexeme, id, factor, is_noise, documents, tiers, size, total
            from unnest(terms) join sizes using (stemmer)
            where not (word).is_excluded and not (word).is_in_pair
        ), rarities as (
            select slot, ln((total + 1) / (sum(holders) + 0.5))::float8 as idf
            from (
                select slot, total,
                    case when bool_and(is_noise) then size * sitedex.noise_word_share()
                        else least(size, sum(documents)) end as holders
                from wanted group by slot, stemmer, size, total
            ) as in_each_language
            group by slot, total
        ), weighed as materialized (
            select wanted.*, idf * factor * case
                    when kind in ('mark', 'synonym') then sitedex.alias_factor()
                    when kind = 'word' and piece ~ '[._:]'
                        and bool_or(kind = 'joined' and documents > 0) over (partition by clause, piece)
                        then sitedex.name_part_factor()
                    else 1
                end as weight,
                not is_noise or is_quoted
                    or not bool_or(not is_noise and (kind = 'word' or documents > 0)) over (partition by stemmer)
                    as is_enough
            from wanted join rarities using (slot)
        )
        select (min(slot), id, id, ' ' || lexeme || ' ', sum(weight), bit_or(tiers * is_enough::integer))
            ::sitedex.scored_term
        from weighed where documents > 0 group by id, lexeme
        union all
        select (
            min(one.slot) + 10000, one.id, other.id, ' ' || one.lexeme || '  ' || other.lexeme || ' ',
            max(one.weight + other.weight)
                * case when one.is_noise or other.is_noise then sitedex.noise_pair_factor() else sitedex.pair_factor() end
                / greatest(1, (select max(first_place) from wanted) / sitedex.pair_query_words()) ^ 2,
            0
        )::sitedex.scored_term
        from weighed as one
        join weighed as other on (other.stemmer, other.first_place) = (one.stemmer, one.first_place + 1)
        where one.kind = 'word' and other.kind = 'word' and one.factor = 1 and one.documents > 0 and other.documents > 0
        group by one.id, other.id, one.lexeme, other.lexeme, one.is_noise, other.is_noise
    );
end
$$;

-- Each required word: a document must have it, or something that stands for it.
create or replace function sitedex.required_words(terms sitedex.query_term[], needs_all boolean) returns text
language plpgsql stable as $$
begin
    return (
        with words as (
            select (word).first_place as place, stemmer, is_noise and case
                when (word).is_quoted then bool_or(not is_noise) over (partition by stemmer, (word).clause)
                else bool_or(not is_noise) over (partition by stemmer)
            end as is_optional
            from unnest(terms)
            where (word).kind = 'word' and factor = 1 and (needs_all or (word).is_quoted)
                and not ((word).is_excluded or (word).is_in_pair)
        )
        select coalesce(string_agg(distinct format(' and impacts && %L::bigint[]', coalesce(keys, '{}')), ''), '')
        from (
            select array_agg(key order by key) filter (where key is not null)
            from (
                -- In a language where the word is noise, every document will do.
                select place, not is_optional, case when is_optional then sitedex.label('stemmer', stemmer) end
                from words
                union all
                select generate_series((word).first_place, (word).last_place), false, impact
                from unnest(terms), sitedex.impact_keys(id, tiers)
            ) as alternative (place, is_required, key)
            group by place having bool_or(is_required)
        ) as alternatives (keys)
    );
end
$$;

-- The ways in which a phrase may stand in a lexeme sequence. A body has gaps for a site's own noise words, and for
-- all of them with `clean.strict`. A document that was indexed without noise words has ? in their place.
create or replace function sitedex.phrase_needles(phrase sitedex.query_term[]) returns text[]
language sql immutable as $$
    select array_agg(distinct needle)
    from (
        select string_agg(case when is_gap then gap else ' ' || lexeme || ' ' end, '' order by place), gap,
            bool_and(is_gap) or gap = '  ' and bool_or(is_gap and place in (1, cardinality(phrase)))
        from unnest(phrase) with ordinality
            as term (word, stemmer, lexeme, id, factor, is_noise, is_hidden, documents, tiers, place),
            lateral (
                values (1, false, ''), (2, is_hidden, '  '),
                    (3, is_noise or is_hidden, '  '), (4, is_noise or is_hidden, ' ? ')
            ) as variant (number, is_gap, gap)
        group by number, gap
    ) as variants (needle, gap, is_too_loose)
    where not is_too_loose
$$;

create or replace function sitedex.may_hold_pair(bloom bytea, pair bigint) returns boolean
language sql immutable parallel safe as $$
    select get_bit(bloom, pair % (8 * length(bloom))) = 1 and get_bit(bloom, (pair >> 13) % (8 * length(bloom))) = 1
        and get_bit(bloom, (pair >> 26) % (8 * length(bloom))) = 1
$$;

-- A condition on `word_pairs.bloom` that every document with this needle meets. It checks only the first five pairs.
-- It names the stemmer too, or each further language would let more wrong documents through.
create or replace function sitedex.pairs_condition(stemmer text, needle text) returns text
language sql stable parallel safe as $$
    select concat_ws(
        ' and ', format('stemmer = %L', stemmer), string_agg(format('sitedex.may_hold_pair(bloom, %s)', pair), ' and ')
    )
    from (
        select (id >> 5) # (lead(id) over (order by place) >> 7)
        from unnest((array_remove(string_to_array(needle, ' '), ''))[:6]) with ordinality as word (lexeme, place),
            sitedex.term_id(stemmer, lexeme) as id
    ) as neighbours (pair)
    where pair is not null
$$;

-- The quoted phrases that a document must have, and the excluded ones that it must lack.
create or replace function sitedex.phrase_conditions(terms sitedex.query_term[]) returns text
language plpgsql stable as $$
begin
    return (
        select coalesce(string_agg(distinct condition, ''), '')
        from (
            select case when count(needle) = 0 then case when not is_excluded then ' and false' end else format(
                ' and %s case when exists ('
                    'select from sitedex.word_pairs where page_id = document.page_id and not (%s) offset 0'
                ') then false else exists ('
                    'select from sitedex.section where page_id = document.page_id and (%s) offset 0'
                ') end',
                case when is_excluded then 'not' end,
                string_agg(sitedex.pairs_condition(stemmer, needle), ' or ') filter (where needle is not null),
                string_agg(format(
                    'stemmer = %L and (strpos(body, %2$L) > 0 or strpos(heading, %2$L) > 0)', stemmer, needle
                ), ' or ') filter (where needle is not null)
            ) end
            from (
                -- A phrase is not looked for in a language that lacks one of its words.
                select (word).clause, (word).is_excluded, stemmer,
                    case when bool_and(documents > 0 or is_noise or is_hidden) then
                        sitedex.phrase_needles(array_agg(term order by (word).slot))
                    end as needles
                from unnest(terms) as term
                where (word).kind = 'word' and ((word).is_quoted or (word).is_excluded)
                group by 1, 2, 3 having count(*) > 1
            ) as phrases left join unnest(needles) as needle on true
            group by clause, is_excluded
        ) as conditions (condition)
    );
end
$$;

-- Single words and operators. A noise word is excluded only in quotes.
create or replace function sitedex.excluded_words(terms sitedex.query_term[]) returns text
language plpgsql stable as $$
begin
    return (
        select coalesce(' and page_id not in (select page_id from sitedex.document where impacts && '
            || quote_literal(array_agg(impact)) || '::bigint[])', '')
        from (
            select min(id) as id, min(tiers) as tiers from unnest(terms)
            where (word).is_excluded and ((word).kind = 'word' or (word).first_place is null)
            group by (word).clause, stemmer
            having count(*) = 1 and bool_and((word).is_quoted or not is_noise)
        ) as single, sitedex.impact_keys(id, tiers)
    );
end
$$;

create or replace function sitedex.parsed_query(query text, match text, typing boolean, site_ids integer[])
returns sitedex.query
language plpgsql stable as $$
declare
    needs_all constant boolean := lower(match) is not distinct from 'all';
    terms constant sitedex.query_term[] := sitedex.query_terms(query, typing, site_ids);
    parsed sitedex.query := (query, null, terms, sitedex.scored_terms(terms, site_ids), 0, '', '', false);
    has_quotes boolean;
    has_exclusions boolean;
begin
    if lower(match) not in ('any', 'all') then
        raise invalid_parameter_value using message = 'match is either ''any'' or ''all''';
    end if;
    select count(distinct (word).slot) filter (where not (word).is_excluded),
        bool_or((word).is_quoted), bool_or((word).is_excluded)
    into parsed.word_count, has_quotes, has_exclusions
    from unnest(terms);
    if needs_all or has_quotes then
        parsed.required := sitedex.required_words(terms, needs_all);
    end if;
    if has_quotes or has_exclusions then
        parsed.checks := sitedex.phrase_conditions(terms);
        parsed.has_phrases := parsed.checks <> '';
        parsed.checks := sitedex.excluded_words(terms) || parsed.checks;
    end if;
    return parsed;
end
$$;
