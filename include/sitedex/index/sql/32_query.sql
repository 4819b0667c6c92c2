-- From a query's terms to what a document must hold, and what each term is worth.

drop type if exists sitedex.scored_term, sitedex.scored_phrase, sitedex.probe, sitedex.query cascade;

-- A lexeme; or a name, which is two neighbours or the whole query as a title, a heading or a link's text may hold it.
create type sitedex.scored_term as (
    slot bigint,
    id bigint,
    weight double precision,
    tiers bigint,  -- A bit for each impact tier that has it. Names are all in tier 0.
    most double precision  -- The highest score of a name.
);

-- Two neighbours, or a quoted phrase, as the text may hold them. A passage that has it gains its weight.
create type sitedex.scored_phrase as (
    slot bigint,
    wording bytea,
    weight double precision,
    bucket smallint,  -- These two are null for a quoted phrase, which every match has.
    keys bigint[]  -- Those of the rarer word.
);

-- One look-up in the index. Each document that it finds may gain so much.
create type sitedex.probe as (slot bigint, gain double precision, keys bigint[], bucket smallint);

create type sitedex.query as (
    text text,
    searched_for text,  -- The same, if it is not what the user typed; else null.
    terms sitedex.query_term[],
    scored sitedex.scored_term[],
    phrases sitedex.scored_phrase[],
    word_count bigint,  -- Of the words and operators that are searched for.
    -- Conditions on `sitedex.index_entry`. Each is empty, or begins with " and ".
    required text,
    excluded text,
    checks text  -- Those that read a document's long values, as a phrase does.
);

create or replace function sitedex.impact_keys(id bigint, tiers bigint) returns table (impact bigint, tier integer)
language sql immutable parallel safe rows 8 as $$
    select id + tier, tier from generate_series(0, 31) as tier where (tiers >> tier) & 1 = 1
$$;

-- Pairs and phrases take a word's slot plus a multiple of this: 1 in a title or a link, 2 in a heading, 3 in the text,
-- and 4 in quotes. The whole name has slot 0.
create or replace function sitedex.pair_slots() returns integer
language sql immutable parallel safe return 100000;

-- The lexeme of a whole title or heading. index/postings.py writes it the same way.
create or replace function sitedex.whole_name(lexemes text) returns text
language sql immutable parallel safe as $$
    select '= ' || regexp_replace(lexemes collate "C", '^(?:[0-9.]+ )+', '')
$$;

-- The inverse document frequency of a word that so many of `total` documents hold. On a small site an everyday word
-- such as "get" is rare by chance, so the site is padded with documents of ordinary language.
create or replace function sitedex.rarity(holders float8, total float8, frequency float8) returns double precision
language sql immutable parallel safe as $$
    select -ln(greatest(
        (holders + 0.5) / (total + 1),
        (holders + sitedex.ordinary_documents() * (1 - exp(-sitedex.ordinary_words() * 10 ^ (frequency - 9))))
            / (total + sitedex.ordinary_documents())
    ))
$$;

-- A term's weight is its rarity. A noise word is scored only in pairs, unless the query or its
-- phrase has nothing else. A nested loop would compare each term with each.
create or replace function sitedex.weighted_terms(
    terms sitedex.query_term[], site_ids integer[],
    out scored sitedex.scored_term[], out phrases sitedex.scored_phrase[]
)
language plpgsql stable set enable_nestloop = off as $$
declare
    pair_slots constant integer := sitedex.pair_slots();
begin
    with sizes as materialized (
        select stemmer, sum(documents)::float8 as size, sum(sum(documents)) over ()::float8 as total
        from sitedex.collection where site_id = any(site_ids) group by stemmer
    ), wanted as materialized (
        select (word).*, stemmer, lexeme, id, factor, is_noise, documents, tiers, size, total
        from unnest(terms) join sizes using (stemmer)
        where not (word).is_excluded
    ), rarities as (
        select slot, sitedex.rarity(sum(holders), total, sitedex.word_frequency(min(spelling), site_ids)) as idf
        from (
            select slot, total, min(sitedex.unaccented(word)) filter (where kind = 'word' and not is_noise) as spelling,
                case when bool_and(is_noise) then size * sitedex.noise_word_share()
                    else least(size, sum(documents)) end as holders
            from wanted group by slot, stemmer, size, total
        ) as in_each_language
        group by slot, total
    ), weighed as materialized (
        select wanted.*, idf * factor * case
                when is_in_pair then 0
                when kind in ('mark', 'synonym') then sitedex.alias_factor()
                when kind = 'word' and piece ~ '[._:]'
                    and bool_or(kind = 'joined' and documents > 0) over of_clause then sitedex.name_part_factor()
                else 1
            end as weight,
            documents > 0 and not is_in_pair and (
                not is_noise or is_quoted and bool_and(is_noise) over of_clause
                or not bool_or(not is_noise and (kind = 'word' or documents > 0)) over (partition by stemmer)
            ) as is_scored,
            max(last_place) over (partition by stemmer) as length
        from wanted join rarities using (slot)
        window of_clause as (partition by stemmer, clause)
    ), pair as materialized (
        select min(one.slot) + pair_slots as slot, one.stemmer, one.lexeme || ' ' || other.lexeme as lexemes,
            one.id as first_id, other.id as second_id,
            -- The text is not searched for the many completions of a few letters, nor twice for a phrase.
            bool_or(
                (other.factor = 1 or length(other.word) > 3) and not (one.is_quoted and one.clause = other.clause)
            ) as is_sought_in_text,
            max(one.weight + other.weight) * sitedex.pair_factor()
                / greatest(1, min(one.length) / sitedex.pair_query_words()) ^ sitedex.pair_decline() as weight,
            min(case when one.is_scored and (not other.is_scored or one.documents <= other.documents)
                then array[one.id, one.tiers] else array[other.id, other.tiers] end) as rarer
        from weighed as one
        join weighed as other on (other.stemmer, other.first_place) = (one.stemmer, one.first_place + 1)
        where one.kind = 'word' and other.kind = 'word' and one.factor = 1 and one.documents > 0 and other.documents > 0
            and (one.is_scored or other.is_scored) and not (one.is_in_pair or other.is_in_pair)
        group by one.stemmer, one.id, other.id, one.lexeme, other.lexeme
    ), beginning as (
        select stemmer, string_agg(lexeme || ' ', '' order by first_place) as lexemes, sum(weight) as weight
        from weighed where kind = 'word' and factor = 1 and first_place < length group by stemmer
    )
    select array(
        select (min(slot), id, sum(weight), bit_or(tiers), null)::sitedex.scored_term
        from weighed where is_scored group by id
        union all
        select (slot + shift, sitedex.term_id(stemmer, prefix || lexemes), weight, 1, most)::sitedex.scored_term
        from pair, (
            values (0, '', sitedex.most_title_pair_score()), (pair_slots, '# ', sitedex.most_heading_pair_score())
        ) as kind (shift, prefix, most)
        union all
        select (
            0, sitedex.term_id(stemmer, sitedex.whole_name(concat(lexemes, lexeme))),
            last.weight + coalesce(beginning.weight, 0), 1, sitedex.most_whole_name_score()
        )::sitedex.scored_term
        from weighed as last left join beginning using (stemmer)
        where kind = 'word' and first_place = length and documents > 0 and factor > sitedex.compound_factor()
    ), array(
        select (
            slot + 2 * pair_slots, sitedex.wording_of(first_id) || sitedex.wording_of(second_id), weight,
            sitedex.pair_bucket(first_id, second_id), array(select impact from sitedex.impact_keys(rarer[1], rarer[2]))
        )::sitedex.scored_phrase
        from pair where is_sought_in_text
        union all
        select (
            clause + 4 * pair_slots, string_agg(sitedex.wording_of(id), '' order by slot), sum(weight), null, null
        )::sitedex.scored_phrase
        from weighed where is_quoted and kind = 'word' group by clause, stemmer having count(*) > 1
    )
    into scored, phrases;
end
$$;

-- The most valuable first. A word's completions have one weight, so they share a probe for each tier.
create or replace function sitedex.probes(query sitedex.query) returns sitedex.probe[]
language plpgsql stable as $$
begin
    return array(
        select (slot, gain, keys, bucket)::sitedex.probe
        from (
            select slot, weight * coalesce(most, tier / sitedex.tiers_per_point()), array_agg(impact), null::smallint
            from unnest(query.scored), sitedex.impact_keys(id, tiers) group by 1, 2
            union all
            select slot, weight, keys, bucket from unnest(query.phrases) where bucket is not null
        ) as probe (slot, gain, keys, bucket)
        order by gain desc, slot, bucket
    );
end
$$;

-- Each required word: a document must have it, or something that stands for it.
create or replace function sitedex.required_words(terms sitedex.query_term[], needs_all boolean) returns text
language plpgsql stable as $$
begin
    return (
        with words as (
            select (word).first_place as place, stemmer, (word).is_quoted, is_noise and case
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
                -- That is a long list to read, and a phrase's own check covers its noise words.
                where place not in (select place from words where is_quoted and is_optional)
                union all
                select generate_series((word).first_place, (word).last_place), false, impact
                from unnest(terms), sitedex.impact_keys(id, tiers)
            ) as alternative (place, is_required, key)
            group by place having bool_or(is_required)
        ) as alternatives (keys)
    );
end
$$;

-- The ways in which a phrase may stand in a document, as term ids. The text has gaps for a site's own noise words, and
-- for all noise words with `clean.strict`. Such a gap is the term ?, so the statistics tell whether there is any.
create or replace function sitedex.phrase_variants(phrase sitedex.query_term[], site_ids integer[])
returns table (ids bigint[])
language sql stable rows 2 as $$
    select distinct array_agg(case when is_gap then sitedex.term_id(stemmer, '?') else id end order by place)
    from unnest(phrase) with ordinality
        as term (word, stemmer, lexeme, id, factor, is_noise, is_hidden, documents, tiers, place),
        lateral (values (1, false), (2, is_hidden), (3, is_noise or is_hidden)) as variant (number, is_gap)
    where number = 1 or (
        select documents > 0 from sitedex.term_statistics(sitedex.term_id(phrase[1].stemmer, '?'), site_ids)
    )
    group by number having not bool_and(is_gap)
$$;

-- For the quoted phrases that a document must have, and the excluded ones that it must lack. `required` asks the index
-- for the first five pairs of each.
create or replace function sitedex.phrase_conditions(
    terms sitedex.query_term[], site_ids integer[], out required text, out checks text
)
language plpgsql stable as $$
begin
    with variant as (
        select clause, is_excluded, ids
        from (
            -- A phrase is not looked for in a language that lacks one of its words.
            select (word).clause, (word).is_excluded,
                case when bool_and(documents > 0 or is_noise or is_hidden) then array_agg(term order by (word).slot) end
            from unnest(terms) as term
            where (word).kind = 'word' and ((word).is_quoted or (word).is_excluded)
            group by 1, 2, stemmer having count(*) > 1
        ) as phrases (clause, is_excluded, phrase) left join sitedex.phrase_variants(phrase, site_ids) on true
    )
    select (
        select coalesce(string_agg(distinct format(' and pairs && %L::smallint[]', buckets), ''), '')
        from (
            select array_agg(distinct sitedex.pair_bucket(ids[place], ids[place + 1]))
            from variant, generate_series(1, least(cardinality(ids) - 1, 5)) as place
            where ids is not null and not is_excluded group by clause, place
        ) as of_places (buckets)
    ), (
        select coalesce(string_agg(distinct condition, ''), '')
        from (
            select format(' and %s(%s)', case when is_excluded then 'not ' end, coalesce(
                string_agg(format('position(%L in wording) > 0', sought), ' or ') filter (where ids is not null),
                'false'
            ))
            from variant,
                lateral (select string_agg(sitedex.wording_of(id), '') from unnest(ids) as id) as phrase (sought)
            group by clause, is_excluded
        ) as conditions (condition)
    )
    into required, checks;
end
$$;

-- Single words and operators. A noise word is excluded only in quotes.
create or replace function sitedex.excluded_terms(terms sitedex.query_term[])
returns table (id bigint, tiers bigint, documents bigint)
language sql immutable parallel safe rows 2 as $$
    select min(id), min(tiers), min(documents) from unnest(terms)
    where (word).is_excluded and ((word).kind = 'word' or (word).first_place is null)
    group by (word).clause, stemmer
    having count(*) = 1 and bool_and((word).is_quoted or not is_noise)
$$;

-- The same query, for work that visits few of its matches. `excluded` lists all the documents that have an excluded
-- word. If those are many, it is quicker to look into each visited one.
create or replace function sitedex.for_few_matches(parsed sitedex.query) returns sitedex.query
language plpgsql stable as $$
declare
    checks text;
begin
    if parsed.excluded <> '' then
        select string_agg(format(' and impacts[width_bucket(%s, impacts)] < %s', id + 31, id), '') into checks
        from sitedex.excluded_terms(parsed.terms) where documents > 0 having avg(documents) > 2000;
    end if;
    if checks is not null then
        parsed.checks := parsed.checks || checks;
        parsed.excluded := '';
    end if;
    return parsed;
end
$$;

create or replace function sitedex.parsed_query(query text, match text, typing boolean, site_ids integer[])
returns sitedex.query
language plpgsql stable as $$
declare
    needs_all constant boolean := lower(match) is not distinct from 'all';
    terms constant sitedex.query_term[] := sitedex.query_terms(query, typing, site_ids);
    weighted constant record := sitedex.weighted_terms(terms, site_ids);
    parsed sitedex.query := (query, null, terms, weighted.scored, weighted.phrases, 0, '', '', '');
    has_quotes boolean;
    has_exclusions boolean;
    phrases record;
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
        phrases := sitedex.phrase_conditions(terms, site_ids);
        parsed.required := parsed.required || phrases.required;
        parsed.checks := phrases.checks;
        select coalesce(' and page_id not in (select page_id from sitedex.index_entry where impacts && '
            || quote_literal(array_agg(impact)) || '::bigint[])', '')
        into parsed.excluded from sitedex.excluded_terms(terms), sitedex.impact_keys(id, tiers);
    end if;
    return parsed;
end
$$;
