-- From a query's text to the terms and phrases to look for, in each collection.

drop type if exists sitedex.query_word, sitedex.query_term, sitedex.query_phrase, sitedex.query cascade;

create type sitedex.query_word as (
    site_id integer,
    stemmer text collate "C",
    clause bigint,
    place bigint,
    word text,
    lexeme text,
    term_id bigint,
    is_quoted boolean,
    is_excluded boolean,
    is_number boolean,
    is_gap boolean
);

create type sitedex.query_term as (
    id bigint,
    site_id integer,
    stemmer text collate "C",
    tiers bigint,
    weight double precision,  -- Inverse document frequency, times the number of times that the query has the word.
    average_length double precision,
    is_required boolean
);

create type sitedex.query_phrase as (
    site_id integer,
    stemmer text collate "C",
    pattern text collate "C",  -- Matches `document.wording`.
    outline text collate "C",  -- A looser pattern, for LIKE.
    effect text  -- required, excluded or preferred
);

create type sitedex.query as (
    word_count integer,  -- Of those that are searched for.
    terms sitedex.query_term[],
    excluded_impacts bigint[],
    phrases sitedex.query_phrase[]
);

-- A clause is a quoted phrase or a run without spaces. One dash before it excludes it; "--verbose" is a word.
create or replace function sitedex.clauses(query text)
returns table (clause bigint, body text, is_quoted boolean, is_excluded boolean)
language sql immutable parallel safe rows 3 as $$
    select clause, trim(parts[2], '"'), parts[2] like '"%', parts[1] = '-' and parts[2] not like '-%'
    from regexp_matches(
        translate(left(query, 2000), '“”„«»＂', '""""""') collate "und-x-icu", '(-?)("[^"]*"?|[^\s"]+)', 'g'
    ) with ordinality as found (parts, clause)
$$;

-- A word as one collection knows it. Its own vocabulary comes first: that holds the site's noise words, and the
-- accents that the stemmer needs and the user did not type.
create or replace function sitedex.look_up(typed text, collection sitedex.collection)
returns table (lexeme text, is_noise boolean)
language sql stable parallel safe rows 1 as $$
    select coalesce(known.lexeme, stemmed.lexeme), coalesce(known.is_noise, stemmed.is_stop_word)
    from sitedex.stem(typed, collection.stemmer) as stemmed
    left join (
        select lexeme, is_noise from sitedex.word
        where unaccented = sitedex.unaccented(typed) collate "C"
            and (site_id, stemmer) = (collection.site_id, collection.stemmer)
        order by word <> typed collate "C", word
        limit 1
    ) as known on true
$$;

create or replace function sitedex.query_words(query text, site_ids integer[]) returns sitedex.query_word[]
language plpgsql stable as $$
begin
    return array(
        with typed as materialized (
            select clause, place, word, is_quoted, is_excluded,
                -- In a script without spaces, the pairs say all that the single letters between them do.
                length(word) = 1 and word collate "C" ~ ('[' || sitedex.unspaced_letters() || ']')
                    and (lag(word) over run like '_' || word or lead(word) over run like word || '_') is true
                    as is_in_pair
            from sitedex.clauses(query), sitedex.words(body) with ordinality as words (word, place)
            window run as (partition by clause order by place)
        )
        select (
            site_id, stemmer, clause, place, word, lexeme, sitedex.term_id(site_id, stemmer, lexeme),
            is_quoted, is_excluded, word collate "C" ~ '^[0-9.,]+$',
            is_in_pair or is_noise and case
                when is_quoted then bool_or(not is_noise) over (partition by site_id, stemmer, clause)
                else bool_or(not is_noise and not is_excluded) over (partition by site_id, stemmer)
            end
        )::sitedex.query_word
        from sitedex.collection, typed, sitedex.look_up(word, collection)
        where site_id = any(site_ids)
    );
end
$$;

-- Bodies keep their numbers only in `wording`. So a number beside other words is required as a phrase, not as a term.
create or replace function sitedex.query_terms(words sitedex.query_word[], needs_all boolean)
returns sitedex.query_term[]
language plpgsql stable as $$
begin
    return array(
        with wanted as (
            select word.*, collection.documents as collection_size, term.tiers,
                greatest(total_length / collection.documents, 1) as average_length,
                -- Where a word is noise, nearly every document has it, though only titles show that.
                case when is_gap then collection.documents else coalesce(term.documents, 0) end as documents,
                (is_quoted or needs_all) and not (is_number and case
                    when needs_all then bool_or(not is_gap and not is_number) over (partition by site_id, stemmer)
                    else bool_or(not is_gap and not is_number) over (partition by site_id, stemmer, clause)
                end) as is_required
            from unnest(words) as word
            join sitedex.collection using (site_id, stemmer)
            left join lateral (select * from sitedex.term where id = word.term_id offset 0) as term on true
            where not is_excluded
        ),
        weighed as (
            select *,
                ln((sum(collection_size) over everywhere + 1)::float8 / (sum(documents) over everywhere + 0.5)) as idf
            from wanted
            window everywhere as (partition by clause, place)
        )
        select (term_id, site_id, stemmer, tiers, sum(idf), average_length, bool_or(is_required))::sitedex.query_term
        from weighed
        where not is_gap
        group by term_id, site_id, stemmer, tiers, average_length
    );
end
$$;

-- Words typed as one, such as os.path.join, are a preferred phrase.
create or replace function sitedex.query_phrases(words sitedex.query_word[], needs_all boolean)
returns sitedex.query_phrase[]
language plpgsql stable as $$
begin
    return array(
        select distinct (
            site_id, stemmer,
            string_agg(repeat(' [^ \n]*', gaps) || ' ' || sitedex.literal_pattern(lexeme), '' order by place) || ' ',
            '%' || string_agg(repeat(' %', gaps) || ' ' || lexeme, '' order by place) || ' %',
            case
                when is_excluded then 'excluded'
                when is_quoted or needs_all and bool_or(is_number) then 'required'
                else 'preferred'
            end
        )::sitedex.query_phrase
        from (
            select *, coalesce(place - lag(place) over run - 1, 0)::integer as gaps
            from unnest(words) where not is_gap
            window run as (partition by site_id, stemmer, clause order by place)
        ) as word
        group by site_id, stemmer, clause, is_quoted, is_excluded
        having count(*) > 1 or bool_or(is_number) and (needs_all or is_excluded)
    );
end
$$;

create or replace function sitedex.parsed_query(query text, match text, site_ids integer[]) returns sitedex.query
language plpgsql stable as $$
declare
    needs_all constant boolean := lower(match) is not distinct from 'all';
    words constant sitedex.query_word[] := sitedex.query_words(query, site_ids);
begin
    if lower(match) not in ('any', 'all') then
        raise invalid_parameter_value using message = 'match is either ''any'' or ''all''';
    end if;
    return (
        (select count(distinct word) from unnest(words) where not is_gap and not is_excluded)::integer,
        sitedex.query_terms(words, needs_all),
        array(
            select term_id + tier
            from (
                select min(term_id) from unnest(words) where is_excluded and not is_gap
                group by site_id, stemmer, clause having count(*) = 1
            ) as excluded (term_id), generate_series(0, 31) as tier
        ),
        sitedex.query_phrases(words, needs_all)
    );
end
$$;
