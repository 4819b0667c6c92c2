--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: sitedex; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA sitedex;


--
-- Name: filters; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.filters AS (
	site_ids integer[],
	condition text,
	is_by_site_only boolean,
	reads_rows boolean,
	near_lat double precision,
	near_lon double precision
);


--
-- Name: hit; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.hit AS (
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
	published_at timestamp with time zone,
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


--
-- Name: neighbour; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.neighbour AS (
	page_id bigint,
	similarity double precision,
	section integer
);


--
-- Name: passage; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.passage AS (
	site text,
	url text,
	link text,
	title text,
	section text[],
	markdown text,
	score double precision
);


--
-- Name: passage_share; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.passage_share AS (
	page_id bigint,
	number integer,
	share double precision
);


--
-- Name: query_word; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.query_word AS (
	slot bigint,
	kind text,
	word text,
	piece text,
	clause bigint,
	first_place bigint,
	last_place bigint,
	is_quoted boolean,
	is_excluded boolean,
	is_in_pair boolean,
	is_unfinished boolean
);


--
-- Name: query_term; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.query_term AS (
	word sitedex.query_word,
	stemmer text COLLATE pg_catalog."C",
	lexeme text COLLATE pg_catalog."C",
	id bigint,
	factor double precision,
	is_noise boolean,
	is_hidden boolean,
	documents bigint,
	tiers bigint
);


--
-- Name: scored_term; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.scored_term AS (
	slot bigint,
	id bigint,
	second_id bigint,
	needle text COLLATE pg_catalog."C",
	weight double precision,
	tiers bigint
);


--
-- Name: query; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.query AS (
	terms sitedex.query_term[],
	scored sitedex.scored_term[],
	word_count bigint,
	required text,
	checks text,
	has_phrases boolean
);


--
-- Name: ranked; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.ranked AS (
	page_id bigint,
	score double precision,
	section integer
);


--
-- Name: analysis(json, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.analysis(texts json, stemmer text) RETURNS json
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    AS $$
begin
    return (
        select coalesce(json_agg(json_build_array(place - 1, word, lexeme, is_stop_word)), '[]')
        from (
            select place, sitedex.words(piece)
            from json_array_elements_text(texts) with ordinality as pieces (piece, place)
        ) as words (place, word), sitedex.stem(word, stemmer)
    );
end
$$;


--
-- Name: apply_statistics(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.apply_statistics() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    SET enable_seqscan TO 'off'
    AS $$
declare
    unused bigint[];
    remaining integer;
begin
    perform pg_advisory_xact_lock(hashtext('sitedex.statistics'), new.site_id);

    with counted as (
        insert into sitedex.term as known (id, site_id, documents, tiers)
        select id, new.site_id, documents, tiers
        from unnest(new.term_ids, new.term_documents, new.term_tiers) as change (id, documents, tiers)
        order by id
        on conflict (id, site_id) do update
        set documents = known.documents + excluded.documents, tiers = known.tiers | excluded.tiers
        returning id, documents
    )
    select array_agg(id) into unused from counted where documents = 0;
    delete from sitedex.term where id = any (unused) and site_id = new.site_id;
    -- A noise word may be in no document's terms, and queries must still know it.
    delete from sitedex.word where term_id = any (unused) and site_id = new.site_id and not is_noise;

    insert into sitedex.collection as known (site_id, stemmer, documents, sections, words)
    values (new.site_id, new.stemmer, new.documents, new.sections, new.words)
    on conflict (site_id, stemmer) do update
    set documents = known.documents + excluded.documents, sections = known.sections + excluded.sections,
        words = known.words + excluded.words
    returning documents into remaining;
    if remaining = 0 then
        delete from sitedex.collection where (site_id, stemmer) = (new.site_id, new.stemmer);
        delete from sitedex.word where (site_id, stemmer) = (new.site_id, new.stemmer);
    end if;

    delete from sitedex.pending_statistics where id = new.id;
    return null;
end
$$;


--
-- Name: as_fragment(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.as_fragment(anchor text) RETURNS text
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $_$
declare
    safe constant text := '^[A-Za-z0-9._~!$&()*+,;=:@/?-]*$';
begin
    if anchor collate "C" ~ safe then
        return anchor;
    end if;
    return (
        select string_agg(case when letter collate "C" ~ safe then letter else
            regexp_replace(upper(encode(convert_to(letter, 'UTF8'), 'hex')), '..', '%\&', 'g')
        end, '')
        from string_to_table(anchor, null) as letter
    );
end
$_$;


--
-- Name: best_matches(sitedex.query, sitedex.filters, bigint[], bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.best_matches(query sitedex.query, filters sitedex.filters, candidates bigint[], wanted bigint) RETURNS sitedex.ranked[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    shortlist constant bigint[] := sitedex.shortlist(query, candidates);
    best constant sitedex.ranked[] := sitedex.in_order(sitedex.scores(query, filters, shortlist));
    rest bigint[];
begin
    if wanted <= cardinality(shortlist) or cardinality(shortlist) = cardinality(candidates) then
        return best;
    end if;
    rest := (sitedex.promising_matches(query, filters, null, wanted + cardinality(shortlist))).page_ids;
    return best || array(
        select (page_id, best[cardinality(best)].score, null)::sitedex.ranked
        from unnest(rest) as page_id where page_id <> all(shortlist)
    );
end
$$;


--
-- Name: best_passage(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.best_passage(marked text) RETURNS integer
    LANGUAGE plpgsql IMMUTABLE
    AS $$
begin
    return (
        select min(start)
        from (
            select lower(split_part(part, E'\x02', 1)) as match, place,
                sum(length(part) + 1) over (order by place) - length(part) - 1 as start
            from string_to_table(marked collate "C", E'\x01') with ordinality as parts (part, place)
        ) as matches
        where place > 1
        group by start / 160
        order by length(string_agg(distinct match, '')) desc, count(*) desc, 1
        limit 1
    );
end
$$;


--
-- Name: best_passages(text, sitedex.filters, real[], integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.best_passages(given text, filters sitedex.filters, embedding real[], wanted integer) RETURNS SETOF sitedex.passage
    LANGUAGE plpgsql STABLE
    AS $$
#variable_conflict use_column
declare
    documents sitedex.ranked[];
    typed text;
    query sitedex.query;
    weight double precision := 0;
    by_meaning sitedex.passage_share[];
begin
    select array_agg((page_id, coalesce(score, 0), null)::sitedex.ranked order by ordinality),
        coalesce(min(searched_for), given, '')
    into documents, typed
    from sitedex.forgiving_hits(given, filters, false, 'any', 'relevance', embedding, wanted, 0) with ordinality as hit,
        lateral (
            select page_id from sitedex.document
            where site_id = (select id from sitedex.site where name = hit.site) and url = hit.url collate "C"
            offset 0
        ) as document;
    query := sitedex.parsed_query(typed, 'any', false, filters.site_ids);
    if embedding is not null then
        weight := sitedex.weight_of_meaning(query);
        by_meaning := sitedex.shares_by_meaning(embedding, documents);
    end if;

    return query
    with share as (
        select page_id, number, sum(share) as share
        from (
            select page_id, number, (1 - weight) * share as share
            from unnest(sitedex.shares_by_words(query, documents, filters.site_ids, 3 * wanted::bigint))
            union all select page_id, number, weight * share from unnest(by_meaning)
        ) as part
        where share > 1e-9
        group by page_id, number
    ), best as (
        -- A document that was found by its title or by links alone gives its first passage.
        select page_id, coalesce(number, 1) as number, place,
            score * coalesce(share / max(share) over (partition by page_id), 1) as score
        from unnest(documents) with ordinality as document (page_id, score, section, place)
        left join share using (page_id)
        order by score desc, place, number
    )
    select (select name from sitedex.site where id = site_id), url collate "default",
        url collate "default" || coalesce('#' || sitedex.as_fragment(anchor), ''),
        title, headings, passage.markdown, score
    from (
        select page_id, array_agg(number) as numbers, array_agg(score) as scores, min(place) as place
        from (select * from best limit 2 * wanted::bigint) as best group by page_id
    ) as chosen, sitedex.passages_of(page_id, null) as passage, lateral (
        select site_id, url, title, anchor, headings, scores[array_position(numbers, number)] as score
        from sitedex.document join sitedex.section using (page_id)
        where page_id = chosen.page_id and position = passage.section
        offset 0
    ) as document
    where number = any(numbers)
    order by score desc, place, number
    limit wanted;
end
$$;


--
-- Name: blended(sitedex.ranked[], sitedex.neighbour[], double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.blended(by_words sitedex.ranked[], by_meaning sitedex.neighbour[], weight double precision) RETURNS sitedex.ranked[]
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return array(
        with raw as (
            select page_id, coalesce(score, 0) as score, match.section as matching_section,
                near.section as near_section,
                (similarity - min(similarity) over ())
                    * (select boost from sitedex.document where page_id = near.page_id) as closeness
            from unnest(by_words) as match full join unnest(by_meaning) as near using (page_id)
        ), standard as (
            select *, sitedex.standardised(score, avg(score) over (), stddev_pop(score) over ()) as words,
                sitedex.standardised(closeness, avg(closeness) over (), stddev_pop(closeness) over ()) as meaning
            from raw
        ), blend as (
            -- A document without vectors goes by its words alone. The last term orders those that reach the cap.
            select page_id, (1 - weight) * words + weight * coalesce(meaning, words)
                    + 1e-6 * (score + coalesce(closeness, 0)) as score,
                case when (1 - weight) * words < weight * meaning and meaning > 0 then near_section
                    else coalesce(matching_section, near_section) end as section
            from standard
        )
        select (
            page_id, (score - min(score) over () + 0.1) / (max(score) over () - min(score) over () + 0.1), section
        )::sitedex.ranked
        from blend
    );
end
$$;


--
-- Name: candidates(sitedex.query, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.candidates(query sitedex.query, filters sitedex.filters, OUT page_ids bigint[], OUT total bigint, OUT at_least bigint) RETURNS record
    LANGUAGE plpgsql STABLE
    AS $$
declare
    few constant integer := 1000;
    is_one_word constant boolean := (select count(*) from unnest(query.scored) where tiers <> 0) = 1;
    promising record;
begin
    -- Where most postings would be read in vain, it is quicker to ask for the matches themselves.
    if query.required <> '' or filters.reads_rows then
        page_ids := sitedex.some_documents(sitedex.match_condition(query, filters), few + 1);
        if cardinality(page_ids) <= few then
            total := cardinality(page_ids);
            return;
        end if;
    end if;
    promising := sitedex.promising_matches(query, filters, greatest(300 * query.word_count, case
        -- One word's best documents are in its top tiers. Those of several words may be in none of theirs.
        when is_one_word or query.has_phrases then 1500
        when query.required <> '' then 4000
        else 10000
    end), 300);
    at_least := greatest(promising.seen, cardinality(page_ids));
    page_ids := promising.page_ids;
    total := case when promising.saw_all then promising.seen end;
end
$$;


--
-- Name: checked_embedding(real[], integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.checked_embedding(given real[], site_ids integer[]) RETURNS real[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    models record;
    norm double precision;
begin
    if given is null then
        return null;
    end if;
    select count(distinct fingerprint) as kinds, min(dimensions) as dimensions into models
    from sitedex.embedding_model where site_id = any(site_ids);
    if models.kinds = 0 then
        return null;
    elsif models.kinds > 1 then
        raise invalid_parameter_value using message =
            'these sites are embedded with different models: with an embedding, search the sites of one model';
    elsif cardinality(given) <> models.dimensions then
        raise invalid_parameter_value using message = format(
            'the embedding has %s numbers, and the sites'' model gives %s', cardinality(given), models.dimensions
        );
    end if;
    select sqrt(sum(coalesce(number::float8, 'NaN') ^ 2)) into norm from unnest(given) as number;
    if norm = 0 or norm >= 'Infinity' then
        raise invalid_parameter_value using message = 'an embedding is finite numbers, not all of them 0';
    end if;
    return array(select (number / norm)::real from unnest(given) as number);
end
$$;


--
-- Name: checked_filters(text, jsonb); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.checked_filters(site text, given jsonb) RETURNS sitedex.filters
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    readable constant integer[] := sitedex.readable_site_ids(null);
    filters sitedex.filters := (sitedex.readable_site_ids(nullif(array[site], '{null}')), '', true, false, null, null);
    filter record;
    condition text;
begin
    if jsonb_typeof(given) <> 'object' then
        raise invalid_parameter_value using message = 'filters is a JSON object, such as {"file_type": "pdf"}';
    end if;
    for filter in
        select key as name, value, array(select jsonb_path_query(value, 'lax $[*]') #>> '{}') as texts
        from jsonb_each(given) where value <> 'null'
    loop
        condition := null;
        if filter.name <> 'near' and filter.value @? 'lax $[*] ? (@.type() == "object")' then
            raise invalid_parameter_value using message = format(
                'filter "%s" takes a value, or a list of values', left(filter.name, 100)
            );
        end if;
        case filter.name
            when 'site' then
                filters.site_ids := array(
                    select unnest(filters.site_ids) intersect select unnest(sitedex.readable_site_ids(filter.texts))
                );
                continue;
            when 'near' then
                condition := sitedex.place_condition(filter.value);
                filters.near_lat := filter.value ->> 'lat';
                filters.near_lon := filter.value ->> 'lon';
            when 'published_from', 'published_to' then
                select string_agg(sitedex.date_condition(filter.name, moment), ' or ') into condition
                from unnest(filter.texts) as moment;
            when 'url_prefix' then
                condition := format('url ^@ any(%L::text[])', filter.texts);
            when 'content_type', 'language', 'tag' then
                null;
            when 'file_type' then
                filter.texts := array(select ltrim(unnest(filter.texts), '.'));
            else
                if not sitedex.is_a_field(filter.name, readable) then
                    raise invalid_parameter_value using message = format(
                        'unknown filter "%s": it is none of site, content_type, file_type, language, tag, url_prefix, '
                        'published_from, published_to and near, and no site has such a field', left(filter.name, 100)
                    );
                end if;
                filter.name := 'field.' || filter.name;
        end case;
        filters.is_by_site_only := false;
        filters.reads_rows := filters.reads_rows or condition is not null;
        filters.condition := filters.condition || format(' and (%s)', coalesce(condition, format(
            'impacts && %L::bigint[]', array(select sitedex.label(filter.name, unnest(filter.texts)))
        )));
    end loop;
    filters.condition := (sitedex.site_filter(filters.site_ids)).condition || filters.condition;
    return filters;
end
$_$;


--
-- Name: clauses(text, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.clauses(query text, site_ids integer[]) RETURNS TABLE(clause bigint, body text, is_quoted boolean, is_excluded boolean)
    LANGUAGE sql STABLE ROWS 3 PARALLEL SAFE
    AS $$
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


--
-- Name: comparable_forms(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.comparable_forms(markdown text, OUT folded text, OUT spaced text) RETURNS record
    LANGUAGE plpgsql IMMUTABLE
    AS $$
begin
    folded := sitedex.fold(sitedex.without_link_targets(markdown));
    spaced := regexp_replace(' ' || folded collate "C" || ' ', '[\u0001-/:-@[-`{-\u00bf\u2000-\u206f]+', '  ', 'g');
end
$$;


--
-- Name: completions(sitedex.query_word[], integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.completions(words sitedex.query_word[], site_ids integer[]) RETURNS sitedex.query_term[]
    LANGUAGE plpgsql STABLE
    SET enable_bitmapscan TO 'off'
    AS $$
begin
    return array(
        select (typed, stemmer, lexeme, term_id, 0.8, is_noise, false, documents, tiers)::sitedex.query_term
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


--
-- Name: compounds(sitedex.query_term[], integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.compounds(terms sitedex.query_term[], site_ids integer[]) RETURNS sitedex.query_term[]
    LANGUAGE plpgsql STABLE
    AS $_$
begin
    return array(
        select (
            part.word, part.stemmer, compound.lexeme, term_id, 0.5, false, false, compound.documents, compound.tiers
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
$_$;


--
-- Name: corrected(text, sitedex.query_term[], boolean, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.corrected(typed text, terms sitedex.query_term[], also_excluded boolean, site_ids integer[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    corrected text collate "und-x-icu" := typed;
    unknown record;
    whole_word text;
    mended text;
begin
    for unknown in
        select (word).word, btrim(min((word).piece), '-_(') as name
        from unnest(terms)
        where (word).kind = 'word' and (also_excluded or not (word).is_excluded) and length((word).word) >= 3
            and (word).first_place not in (
                select generate_series((word).first_place, (word).last_place) from unnest(terms)
                where documents > 0 or is_noise
            )
        group by 1
        order by min((word).slot)
        limit 8
    loop
        -- In os.path.jion, the rest of the name tells join from json.
        if sitedex.joined(unknown.name) <> unknown.name and unknown.word !~ '^[0-9.,]+$' then
            mended := sitedex.correction(sitedex.unaccented(sitedex.fold(sitedex.joined(unknown.name))), 1, site_ids);
            if mended is not null then
                corrected := replace(corrected, unknown.name, mended);
                continue;
            end if;
        end if;
        whole_word := '(?<![[:alnum:]])' || sitedex.literal_pattern(unknown.word) || '(?![[:alnum:]])';
        mended := case when unknown.word collate "und-x-icu" ~ '^[[:alpha:]]+$|[[:alpha:]]{6}' then
            sitedex.correction(sitedex.unaccented(unknown.word), 1 + (length(unknown.word) >= 6)::integer, site_ids)
        end;
        if mended is null and unknown.word collate "C" ~ '^[a-z0-9.]+$' then
            select string_agg(part[1], ' ') into mended
            from regexp_matches((regexp_match(corrected, whole_word, 'i'))[1] collate "C", sitedex.part_pattern(), 'g')
                as part
            having count(*) > 1 and bool_and(exists (
                select from sitedex.word where lookup = lower(part[1]) and site_id = any(site_ids)
            ));
        end if;
        corrected := coalesce(regexp_replace(corrected, whole_word, mended, 'gi'), corrected);
    end loop;
    return corrected;
end
$_$;


--
-- Name: correction(text, integer, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.correction(typo text, slips integer, site_ids integer[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    intact constant integer := least((length(typo) - 1) / 2, greatest(3, length(typo) / 3));
    beginning constant text collate "C" := left(typo, intact);
    ending constant text collate "C" := left(reverse(typo), intact);
begin
    return (
        with alike as materialized (
            select lookup from sitedex.word
            where lookup between beginning and beginning || U&'\+10FFFF'
                and abs(length(lookup) - length(typo)) <= slips and site_id = any(site_ids)
            union
            select lookup from sitedex.word
            where reverse(lookup) between ending and ending || U&'\+10FFFF' and lookup !~ '[0-9(]$'
                and abs(length(lookup) - length(typo)) <= slips and site_id = any(site_ids)
        ), nearest as materialized (
            -- Letters that one has and the other lacks are a cheap first measure.
            select lookup, sitedex.edit_distance(typo, lookup collate "default") as distance, difference
            from (
                select lookup, lacking + extra + abs(length(lookup) - length(typo)) as difference
                from alike, lateral (
                    select length(translate(typo, lookup, '')), length(translate(lookup, typo, '')) offset 0
                ) as letters (lacking, extra)
                where lacking <= slips and extra <= slips and lookup ~ '^[^-_ ].*[^(]$'
                order by left(lookup, intact) = beginning and left(reverse(lookup), intact) = ending desc,
                    difference, lookup
                limit 40
            ) as candidate
        )
        select word
        from (select * from nearest where distance = (select min(distance) from nearest where distance > 0)) as best,
            lateral (
                select word, bool_or(is_noise) as is_noise, sum(coalesce(
                    (select documents from sitedex.term where (id, site_id) = (term_id, known.site_id)), 0
                )) as documents
                from sitedex.word as known where known.lookup = best.lookup and site_id = any(site_ids)
                group by word
            ) as spelt
        where distance <= slips
        order by difference > 0, is_noise desc, documents desc, length(word), word
        limit 1
    );
end
$_$;


--
-- Name: crawl_outcomes(bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.crawl_outcomes(wanted_id bigint) RETURNS TABLE(id bigint, url text, status text, reason text, http_status smallint, detail text, found_on_id bigint, is_counted boolean)
    LANGUAGE sql STABLE
    AS $$
    with workers as (
        select array_agg(worker.id) as ids
        from sitedex.run join sitedex.worker on run_id = run.id where crawl_id = wanted_id
    ), outcomes as (
        select id, url, status, reason, http_status, detail, found_on_id, role, found_via from sitedex.page
        where site_id = (select site_id from sitedex.crawl where id = wanted_id) and crawl_id = wanted_id
            and reason is not null and stage is null
        union all
        select distinct on (page.id, event.reason)
            page.id, url, outcome, event.reason, event.http_status, event.detail, found_on_id, role, found_via
        -- The limit keeps the planner from reading all pages to join them.
        from sitedex.event, lateral (select * from sitedex.page where id = page_id limit 1) as page
        where event.worker_id = any ((select ids from workers)::bigint[]) and event.reason is not null and (
            outcome = 'warning'
            or page.crawl_id <> wanted_id and outcome not in ('retry', 'held', 'removed') and not exists (
                select from sitedex.event as later
                where later.page_id = event.page_id and later.id > event.id
                    and later.worker_id + 0 = any ((select ids from workers)::bigint[])
                    and later.outcome not in ('warning', 'held', 'removed')
            )
        )
    )
    select id, url, status, reason, http_status, detail, found_on_id, role = 'page' and status <> 'warning'
    from outcomes where role = 'page' or reason <> 'listing' and found_via <> 'guess'
$$;


--
-- Name: create_reader_view(text, text); Type: PROCEDURE; Schema: sitedex; Owner: -
--

CREATE PROCEDURE sitedex.create_reader_view(IN view_name text, IN selection text DEFAULT NULL::text)
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
declare
    is_new constant boolean := to_regclass(format('sitedex.%I', view_name)) is null;
    readable constant text := format(
        'select * from sitedex.%1$I where %2$s
        union all
        select * from sitedex.granted_rows(null::sitedex.%1$I) where not (%2$s)',
        'all_' || view_name,
        'sitedex.is_planned_for_all_sites() and (select sitedex.granted_sites()) is null'
    );
    grantee regrole;
begin
    execute format(
        'create or replace view sitedex.%I as %s',
        view_name, coalesce(format(selection, '(' || readable || ')'), readable)
    );
    -- Earlier grants cover a new view too, unless their role has since been dropped or shut out by hand.
    for grantee in
        select role from sitedex.reader join pg_roles on pg_roles.oid = role
        where is_new and has_table_privilege(role::oid, 'sitedex.documents', 'select')
    loop
        execute format('grant select on sitedex.%I to %s', view_name, grantee);
    end loop;
end
$_$;


--
-- Name: date_condition(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.date_condition(filter text, moment text) RETURNS text
    LANGUAGE plpgsql STABLE
    SET "TimeZone" TO 'UTC'
    AS $$
begin
    if moment is null or moment !~ '^\s*\d{4}\D' then
        raise invalid_datetime_format;  -- 01/02/2024 means different days to different people.
    elsif filter = 'published_from' then
        return format('published_at >= %L', to_json(moment::timestamptz) #>> '{}');
    elsif moment like '%:%' then
        return format('published_at <= %L', to_json(moment::timestamptz) #>> '{}');
    end if;
    return format('published_at < %L', to_json((moment::date + 1)::timestamptz) #>> '{}');
exception when data_exception then
    raise invalid_parameter_value using message = filter || ' is a date such as 2024-03-05, with an optional time';
end
$$;


--
-- Name: described(sitedex.ranked[], text, sitedex.query, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.described(matches sitedex.ranked[], typed text, query sitedex.query, filters sitedex.filters) RETURNS SETOF sitedex.hit
    LANGUAGE plpgsql STABLE
    AS $$
#variable_conflict use_column
declare
    spellings constant text[] := sitedex.spellings(typed, query, filters.site_ids);
    patterns constant text[] := sitedex.highlight_patterns(spellings);
    anchors constant text[] := sitedex.fold(left(typed, 200)) || spellings;
    unscored constant bigint[] := array(select page_id from unnest(matches) where section is null);
    scores sitedex.ranked[];
begin
    if unscored <> '{}' then
        scores := sitedex.scores(query, filters, unscored);
    end if;
    return query
    select
        url collate "default", title,
        sitedex.snippet(patterns, sitedex.likely_part(passage, anchors), passage, description, title),
        coalesce(hit.score, late.score), (select name from sitedex.site where id = site_id), content_type, file_type,
        description, author, language, keywords, tags, published_at, latitude, longitude,
        sitedex.distance_km(filters.near_lat, filters.near_lon, latitude, longitude),
        anchor, url collate "default" || coalesce('#' || sitedex.as_fragment(anchor), ''), headings, fields,
        null::bigint, null::boolean, null::text
    from unnest(matches) with ordinality as hit
    left join unnest(scores) as late using (page_id), lateral (
        select document.*, anchor, headings, substr(content, start + 1, length) as passage
        from sitedex.document join sitedex.section using (page_id)
        where page_id = hit.page_id and position = coalesce(hit.section, late.section)
        offset 0
    ) as document
    order by ordinality;
end
$$;


--
-- Name: distance_km(double precision, double precision, double precision, double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.distance_km(lat1 double precision, lon1 double precision, lat2 double precision, lon2 double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    AS $$
    select 2 * 6371.0088 * asin(sqrt(least(
        1, sind((lat2 - lat1) / 2) ^ 2 + cosd(lat1) * cosd(lat2) * sind((lon2 - lon1) / 2) ^ 2
    )))
$$;


--
-- Name: edit_distance(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.edit_distance(one text, other text) RETURNS integer
    LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
    AS $$
declare
    a constant text[] := string_to_array(one, null);
    b constant text[] := string_to_array(other, null);
    cost integer[] := array_fill(0, array[length(one) + 1, length(other) + 1], array[0, 0]);
begin
    for i in 0 .. length(one) loop
        for j in 0 .. length(other) loop
            cost[i][j] := case when i = 0 or j = 0 then i + j else least(
                cost[i - 1][j] + 1,
                cost[i][j - 1] + 1,
                cost[i - 1][j - 1] + (a[i] <> b[j])::integer,
                case when a[i] = b[j - 1] and a[i - 1] = b[j] then cost[i - 2][j - 2] + 1 end
            ) end;
        end loop;
    end loop;
    return cost[length(one)][length(other)];
end
$$;


--
-- Name: escaped(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.escaped(plain text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select replace(replace(replace(replace(replace(
        plain, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), '"', '&quot;'), '''', '&#39;')
$$;


--
-- Name: exact_terms(sitedex.query_word[], text[], integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.exact_terms(words sitedex.query_word[], stemmers text[], site_ids integer[]) RETURNS sitedex.query_term[]
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return array(
        select (typed, stemmer, meant.lexeme, id, 1, meant.is_noise, meant.is_hidden, documents, tiers)
            ::sitedex.query_term
        from unnest(words) as typed cross join unnest(stemmers) as stemmer
        left join lateral (
            select known.word collate "default" as spelling, bool_and(is_noise) as is_always_noise,
                bool_or(is_noise) as is_ever_noise
            from sitedex.word as known
            where lookup = sitedex.unaccented(typed.word) collate "C" and site_id = any(site_ids)
                and known.stemmer = any(array[stemmer.stemmer collate "C"]) and kind = 'word'
            group by known.word
            order by known.word <> typed.word collate "C", known.word
            limit 1
        ) as known on true, sitedex.stem(coalesce(sitedex.joined(spelling), typed.word), stemmer) as stemmed, lateral (
            select case kind when 'mark' then typed.word else stemmed.lexeme end,
                kind <> 'mark' and coalesce(is_always_noise, is_stop_word),
                coalesce(is_ever_noise and not is_stop_word, false)
        ) as meant (lexeme, is_noise, is_hidden), sitedex.term_id(stemmer, meant.lexeme) as id,
        sitedex.term_statistics(id, site_ids)
        where not (kind = 'joined' and meant.is_noise)
    );
end
$$;


--
-- Name: excerpt(text, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.excerpt(marked text, start integer) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
declare
    first constant integer := greatest(start - 60, 1);
    excerpt text collate "C" := substr(marked, first, 241);
    is_cut constant boolean := length(excerpt) = 241;
begin
    if first > 1 then
        excerpt := '…' || regexp_replace(excerpt, '^[^\s\u0001]*\s', '');
    end if;
    if is_cut then
        excerpt := regexp_replace(excerpt, '\s[^\s\u0002]*$', '') || '…';
    end if;
    -- Either cut may have gone through a match.
    excerpt := regexp_replace(excerpt, '^([^\u0001]*)\u0002', '\1');
    excerpt := regexp_replace(excerpt, '\u0001([^\u0002]*)$', '\1');
    return trim(regexp_replace(excerpt, '\s+', ' ', 'g'));
end
$_$;


--
-- Name: excluded_words(sitedex.query_term[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.excluded_words(terms sitedex.query_term[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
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


--
-- Name: facet_counts(sitedex.query, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.facet_counts(query sitedex.query, filters sitedex.filters) RETURNS TABLE(facet text, value text, documents bigint)
    LANGUAGE plpgsql STABLE
    SET enable_sort TO 'off'
    AS $_$
begin
    return query execute format($sql$
        with alike as (
            select site_id, coalesce(facet_key, page_id) as key, min(page_id) as example_id, count(*) as size
            from sitedex.document where %s group by 1, 2
        ), kinds as (
            select kind.*, size
            from (select min(example_id) as example_id, sum(size) as size from alike group by key) as of_all_sites,
                lateral (
                    select file_type, language, tags, keywords, fields from sitedex.document
                    where page_id = example_id offset 0
                ) as kind
        ), counted as (
            select facet, min(value) as value, sum(size)::bigint as documents,
                row_number() over (partition by facet order by sum(size) desc, min(value)) as place
            from kinds, lateral (
                values ('file_type', file_type), ('language', language)
                union select 'keyword', sitedex.fold(unnest(tags || keywords))
                union select name, min(value) from sitedex.field_values(fields) group by name, sitedex.fold(value)
            ) as label (facet, value)
            where value is not null
            group by facet, sitedex.fold(value)  -- As a filter compares them.
        )
        select facet, value, documents from counted where place <= 100
        union all
        select 'site', (select name from sitedex.site where id = site_id), sum(size)::bigint from alike group by site_id
        order by facet, documents desc, value
    $sql$, sitedex.match_condition(query, filters));
end
$_$;


--
-- Name: facets(text, jsonb, boolean, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.facets(query text, filters jsonb, typing boolean DEFAULT false, match text DEFAULT 'any'::text) RETURNS TABLE(facet text, value text, documents bigint)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    SET max_parallel_workers_per_gather TO '0'
    AS $$
declare
    checked constant sitedex.filters := sitedex.checked_filters(null, filters);
    understood record := sitedex.understood(query, match, coalesce(typing, false), checked.site_ids);
begin
    if lower(match) is distinct from 'all' and (understood.query).required <> '' then
        query := sitedex.without_vain_quotes(understood.typed, checked.site_ids);
        understood := sitedex.understood(query, match, coalesce(typing, false), checked.site_ids);
    end if;
    return query select * from sitedex.facet_counts(understood.query, checked);
end
$$;


--
-- Name: facets(text, text, text, text, text, text, text, double precision, double precision, double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.facets(query text, match text DEFAULT 'any'::text, site text DEFAULT NULL::text, content_type text DEFAULT NULL::text, file_type text DEFAULT NULL::text, language text DEFAULT NULL::text, tag text DEFAULT NULL::text, near_lat double precision DEFAULT NULL::double precision, near_lon double precision DEFAULT NULL::double precision, radius_km double precision DEFAULT NULL::double precision) RETURNS TABLE(facet text, value text, documents bigint)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    SET max_parallel_workers_per_gather TO '0'
    AS $$
declare
    filters constant sitedex.filters := sitedex.checked_filters(
        null, sitedex.filters_of_arguments(site, content_type, file_type, language, tag, near_lat, near_lon, radius_km)
    );
begin
    return query select * from sitedex.facet_counts(sitedex.literal_query(query, match, filters), filters);
end
$$;


--
-- Name: field_values(jsonb); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.field_values(fields jsonb) RETURNS TABLE(name text, value text)
    LANGUAGE sql IMMUTABLE ROWS 2 PARALLEL SAFE
    AS $_$
    select key, item #>> '{}' from jsonb_each(fields), jsonb_path_query(value, 'lax $[*]') as item
$_$;


--
-- Name: filters_of_arguments(text, text, text, text, text, double precision, double precision, double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.filters_of_arguments(site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision) RETURNS jsonb
    LANGUAGE sql STABLE
    AS $$
    select jsonb_build_object(
        'site', site, 'content_type', content_type, 'file_type', file_type, 'language', language, 'tag', tag,
        'near', case when num_nonnulls(near_lat, near_lon, radius_km) > 0 then
            jsonb_build_object('lat', near_lat, 'lon', near_lon, 'radius_km', radius_km)
        end
    )
$$;


--
-- Name: find(text, text, jsonb, boolean, text, text, real[], integer, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.find(query text DEFAULT ''::text, site text DEFAULT NULL::text, filters jsonb DEFAULT '{}'::jsonb, typing boolean DEFAULT false, match text DEFAULT 'any'::text, sort text DEFAULT 'relevance'::text, embedding real[] DEFAULT NULL::real[], max_results integer DEFAULT 10, skip integer DEFAULT 0) RETURNS SETOF sitedex.hit
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    SET max_parallel_workers_per_gather TO '0'
    AS $$
declare
    checked constant sitedex.filters := sitedex.checked_filters(site, filters);
begin
    return query select * from sitedex.forgiving_hits(
        query, checked, coalesce(typing, false), match, coalesce(lower(sort), 'relevance'),
        sitedex.checked_embedding(embedding, checked.site_ids), coalesce(max_results, 10), coalesce(skip, 0)
    );
end
$$;


--
-- Name: fold(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.fold(raw text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select case when octet_length(raw) = length(raw) then lower(raw collate "C") collate "default" else
        lower(normalize(
            regexp_replace(
                raw collate "C",
                '[\u00ad\u034f\u061c\u0640\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]', '', 'g'
            ),
            nfkc
        ) collate "und-x-icu") collate "default"
    end
$$;


--
-- Name: forgiving_hits(text, sitedex.filters, boolean, text, text, real[], integer, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.forgiving_hits(given text, filters sitedex.filters, typing boolean, match text, sort text, embedding real[], max_results integer, skip integer) RETURNS SETOF sitedex.hit
    LANGUAGE plpgsql STABLE
    AS $$
declare
    understood constant record := sitedex.understood(given, match, typing, filters.site_ids);
    unquoted text;
    hit sitedex.hit;
begin
    for hit in
        select * from sitedex.hits(
            understood.typed, understood.query, filters, sort, max_results, skip, true, embedding
        )
    loop
        hit.searched_for := understood.searched_for;
        return next hit;
    end loop;
    if found or lower(match) = 'all' or (understood.query).required = '' then
        return;
    end if;
    unquoted := sitedex.without_vain_quotes(understood.typed, filters.site_ids);
    if unquoted <> understood.typed then
        for hit in
            select * from sitedex.forgiving_hits(unquoted, filters, typing, match, sort, embedding, max_results, skip)
        loop
            hit.searched_for := coalesce(hit.searched_for, unquoted);
            return next hit;
        end loop;
    end if;
end
$$;


--
-- Name: fused(sitedex.query, sitedex.filters, real[], sitedex.ranked[], integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.fused(query sitedex.query, filters sitedex.filters, embedding real[], by_words sitedex.ranked[], page_size integer, OUT matches sitedex.ranked[], OUT added bigint[]) RETURNS record
    LANGUAGE plpgsql STABLE
    AS $$
declare
    depth constant integer := least(greatest(page_size, 50), 1000);
    nearest constant sitedex.neighbour[] := sitedex.nearest_documents(query, filters, embedding, depth);
    scored constant sitedex.ranked[] := array(select match from unnest(by_words) as match where section is not null);
    only_near constant bigint[] := array(select page_id from unnest(nearest) except select page_id from unnest(scored));
    not_near constant bigint[] := array(select page_id from unnest(scored) except select page_id from unnest(nearest));
    near_matches bigint[] := '{}';
begin
    if query.word_count > 0 and only_near <> '{}' then
        near_matches := sitedex.passing(only_near, sitedex.match_condition(query, filters));
    end if;
    added := array(select unnest(only_near) except select unnest(near_matches));
    matches := sitedex.in_order(sitedex.blended(
        sitedex.scores_of_both(query, filters, scored, near_matches),
        nearest || sitedex.nearest_by_scan(embedding, not_near, cardinality(not_near)),
        sitedex.weight_of_meaning(query)
    )) || array(
        select (page_id, 0, null)::sitedex.ranked from unnest(by_words)
        where section is null and page_id <> all(only_near)
    );
end
$$;


--
-- Name: grant_sites(text, text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.grant_sites(role_name text, sites text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    grantee constant regrole := (select oid from pg_roles where rolname = role_name);
    reader_views constant text := (
        select string_agg(format('sitedex.%I', substr(viewname, length('all_') + 1)), ', ')
        from pg_views where schemaname = 'sitedex' and starts_with(viewname, 'all_')
    );
    -- Only these run with their owner's rights, and each checks the caller's sites.
    entry_points constant text := (
        select string_agg(oid::regprocedure::text, ', ') from pg_proc
        where pronamespace = 'sitedex'::regnamespace and prosecdef
    );
begin
    if grantee is null then
        raise invalid_parameter_value using message = format('the database has no role %I: create it first', role_name);
    elsif sites is not null and has_table_privilege(role_name, 'sitedex.document', 'select') then
        raise invalid_parameter_value using message = format(
            'the role %I can read sitedex''s own tables, so it cannot be confined to some sites', role_name
        );
    end if;
    insert into sitedex.reader values (grantee, sites) on conflict (role) do update set sites = excluded.sites;
    execute format('grant usage on schema sitedex to %I', role_name);
    execute format('grant select on %s, sitedex.alembic_version to %I', reader_views, role_name);
    execute format('grant execute on function %s to %I', entry_points, role_name);
end
$$;


--
-- Name: granted_rows(anyelement); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.granted_rows(row_type anyelement) RETURNS SETOF anyelement
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET debug_print_plan TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_material TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_bitmapscan TO 'on'
    SET enable_nestloop TO 'on'
    AS $_$
declare
    source constant regclass := (
        select oid from pg_class
        where reltype = pg_typeof(row_type) and relnamespace = 'sitedex'::regnamespace
            and relkind = 'v' and starts_with(relname, 'all_')
    );
    site_name text;
begin
    if source is null then
        raise insufficient_privilege using message = format('permission denied for %s', pg_typeof(row_type));
    end if;
    for site_name in
        select distinct unnest(coalesce(sitedex.granted_sites(), array(select name from sitedex.site)))
    loop
        return query execute format('select * from %s where site = $1', source) using site_name;
    end loop;
end
$_$;


--
-- Name: granted_sites(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.granted_sites() RETURNS text[]
    LANGUAGE plpgsql STABLE SECURITY DEFINER PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    -- In here current_user is the function's owner.
    caller constant name := coalesce(nullif(current_setting('role'), 'none'), session_user);
begin
    if has_table_privilege(caller, 'sitedex.document', 'select') then
        return null;
    end if;
    return (
        select case
            -- A role that an administrator has let into the view by hand is not confined.
            when count(*) = 0 and has_table_privilege(caller, 'sitedex.documents', 'select') then null
            when bool_or(reader.sites is null) then null
            else coalesce(array_agg(site) filter (where site is not null), '{}')
        end
        from sitedex.reader left join unnest(reader.sites) as site on true
        where pg_has_role(caller, reader.role::oid, 'usage')
    );
end
$$;


--
-- Name: highlight_patterns(text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.highlight_patterns(spellings text[]) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
begin
    return (
        select array_remove(array[
            string_agg(concat(start, '(?:', alternatives, ')', finish), '|'), string_agg(long_ones, '|')
        ], null)
        from (
            -- To a regular expression, though not to the index, an underscore is part of a word.
            select case when is_spaced and spelling collate "und-x-icu" ~ '^\w' then '(?:\m|_)' end as start,
                case when is_spaced and spelling collate "und-x-icu" ~ '\w$' then '(?:\M|(?=_))' end as finish,
                string_agg(pattern, '|') as alternatives,
                string_agg(pattern, '|') filter (where length(spelling) > 2) as long_ones
            from unnest(spellings) as spelling, sitedex.literal_pattern(spelling) as pattern,
                lateral (select spelling collate "C" !~ ('[' || sitedex.unspaced_letters() || ']'))
                    as script (is_spaced)
            group by 1, 2
        ) as kinds
    );
end
$_$;


--
-- Name: hits(text, sitedex.query, sitedex.filters, text, integer, integer, boolean, real[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.hits(typed text, query sitedex.query, filters sitedex.filters, sort text, max_results integer, skip integer, wants_total boolean, embedding real[] DEFAULT NULL::real[]) RETURNS SETOF sitedex.hit
    LANGUAGE plpgsql STABLE
    AS $$
declare
    wanted constant bigint := skip::bigint + max_results;
    pinned bigint[] := '{}';
    candidates record;
    matches sitedex.ranked[];
    fused record;
    total bigint;
    is_exact boolean := true;
    hit sitedex.hit;
begin
    if max_results < 0 or skip < 0 then
        raise invalid_parameter_value using message = 'max_results and skip are 0 or more';
    elsif sort not in ('relevance', 'newest', 'oldest', 'nearest') then
        raise invalid_parameter_value using message = 'sort is ''relevance'', ''newest'', ''oldest'' or ''nearest''';
    elsif sort = 'nearest' and filters.near_lat is null then
        raise invalid_parameter_value using message = 'sorting by nearest needs the filter near';
    end if;

    if sort <> 'relevance' or query.word_count = 0 and embedding is null then
        select * into candidates from sitedex.sorted_matches(query, filters, sort, wanted);
        matches := candidates.matches;
        total := candidates.total;
    elsif query.word_count > 0 then
        candidates := sitedex.candidates(query, filters);
        matches := sitedex.best_matches(query, filters, candidates.page_ids, wanted);
        total := candidates.total;
        if total is null and wants_total then
            select * into total, is_exact from sitedex.total(query, filters, candidates.at_least);
        end if;
        pinned := sitedex.pinned(typed, filters);
    end if;

    if sort = 'relevance' and embedding is not null then
        fused := sitedex.fused(query, filters, embedding, matches, max_results);
        matches := fused.matches;
        total := coalesce(total, 0) + cardinality(array(select unnest(fused.added) except select unnest(pinned)));
    end if;

    if pinned <> '{}' then
        total := total + cardinality(pinned) - cardinality(sitedex.some_documents(
            format('page_id = any(%L::bigint[]) and %s', pinned, sitedex.match_condition(query, filters)),
            cardinality(pinned)
        ));
        matches := array(select (unnest(pinned), matches[1].score, null)::sitedex.ranked)
            || array(select match from unnest(matches) as match where page_id <> all(pinned));
    end if;

    matches := array(select match from unnest(matches) as match offset skip limit max_results);
    for hit in select * from sitedex.described(matches, typed, query, filters)
    loop
        hit.total := total;
        hit.total_is_exact := is_exact;
        return next hit;
    end loop;
end
$$;


--
-- Name: impact_keys(bigint, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.impact_keys(id bigint, tiers bigint) RETURNS TABLE(impact bigint, tier integer)
    LANGUAGE sql IMMUTABLE ROWS 8 PARALLEL SAFE
    AS $$
    select id + tier, tier from generate_series(0, 31) as tier where (tiers >> tier) & 1 = 1
$$;


--
-- Name: in_order(sitedex.ranked[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.in_order(scores sitedex.ranked[]) RETURNS sitedex.ranked[]
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return array(
        with scored as materialized (
            select page_id, score, section, site_id, url, nullif(canonical_url collate "C", url) as canonical_url
            from unnest(scores), lateral (select * from sitedex.page where id = page_id offset 0) as page
        ), raised as (
            select page_id, section, url, greatest(score, 1.001 * (
                select max(score) from scored as other
                where (other.site_id, other.canonical_url) = (scored.site_id, scored.url)
            )) as score
            from scored
        )
        select (page_id, score, section)::sitedex.ranked from raised order by score desc, url, page_id
    );
end
$$;


--
-- Name: indexed_vector(integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.indexed_vector(dimensions integer) RETURNS text
    LANGUAGE sql STABLE
    AS $$
    select format('(embedding::%s.vector(%s))', sitedex.pgvector_schema(), dimensions)
$$;


--
-- Name: is_a_field(text, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.is_a_field(name text, site_ids integer[]) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
    select exists (select from sitedex.term where id = sitedex.label('field', name) and site_id = any(site_ids))
        or exists (select from sitedex.site where id = any(site_ids) and is_a_field.name = any(field_names))
$$;


--
-- Name: is_planned_for_all_sites(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.is_planned_for_all_sites() RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE SECURITY DEFINER PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    return sitedex.granted_sites() is null;
end
$$;


--
-- Name: joined(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.joined(name text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select regexp_replace(name collate "C", '[-_:(]|\.(?![0-9])', '', 'g') collate "default"
$$;


--
-- Name: label(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.label(filter text, value text) RETURNS bigint
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select sitedex.term_id(filter, sitedex.fold(trim(value))) | (1::bigint << 63)
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: document; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.document (
    page_id bigint NOT NULL,
    site_id integer NOT NULL,
    word_count real NOT NULL,
    latitude double precision,
    longitude double precision,
    published_at timestamp with time zone,
    indexed_at timestamp with time zone DEFAULT now() NOT NULL,
    stemmer text NOT NULL COLLATE pg_catalog."C",
    language text,
    content_type text NOT NULL,
    file_type text NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    keywords text[] NOT NULL,
    tags text[] NOT NULL,
    title text,
    description text,
    author text,
    metadata jsonb NOT NULL,
    content text NOT NULL,
    clean_text text NOT NULL,
    search_vector tsvector NOT NULL,
    impacts bigint[] NOT NULL,
    section_count integer DEFAULT 1 NOT NULL,
    facet_key bigint,
    boost real DEFAULT 1 NOT NULL,
    fields jsonb DEFAULT '{}'::jsonb NOT NULL,
    markdown text,
    passages jsonb,
    digest bigint DEFAULT 0 NOT NULL,
    CONSTRAINT a_position_is_whole CHECK (((latitude IS NULL) = (longitude IS NULL)))
)
WITH (toast_tuple_target='256');
ALTER TABLE ONLY sitedex.document ALTER COLUMN content_type SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.document ALTER COLUMN url SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN url SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.document ALTER COLUMN keywords SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN keywords SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.document ALTER COLUMN tags SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN tags SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.document ALTER COLUMN title SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN description SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN author SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN metadata SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN content SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN content SET COMPRESSION lz4;
ALTER TABLE ONLY sitedex.document ALTER COLUMN clean_text SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN clean_text SET COMPRESSION lz4;
ALTER TABLE ONLY sitedex.document ALTER COLUMN search_vector SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN search_vector SET COMPRESSION lz4;
ALTER TABLE ONLY sitedex.document ALTER COLUMN impacts SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN impacts SET STORAGE EXTERNAL;
ALTER TABLE ONLY sitedex.document ALTER COLUMN fields SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN fields SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.document ALTER COLUMN markdown SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN markdown SET COMPRESSION lz4;
ALTER TABLE ONLY sitedex.document ALTER COLUMN passages SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN passages SET COMPRESSION lz4;


--
-- Name: labels(sitedex.document, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.labels(document sitedex.document, site_id integer) RETURNS bigint[]
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select array_agg(distinct sitedex.label(filter, value))
    from (
        values ('site', labels.site_id::text), ('stemmer', document.stemmer), ('language', document.language),
            ('content_type', document.content_type), ('file_type', document.file_type)
        union all select 'tag', unnest(document.tags || document.keywords)
        union all select 'field.' || name, value from sitedex.field_values(document.fields)
        union all select 'field', jsonb_object_keys(document.fields)
    ) as label (filter, value)
    where value is not null
$$;


--
-- Name: likely_part(text, text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.likely_part(plain text, anchors text[]) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
    reach constant integer := 4000;
    lowered text collate "C";
    anchor text;
    place integer;
begin
    if octet_length(plain) > 2 * reach then
        lowered := lower(plain collate "C");
        foreach anchor in array anchors[:20] loop
            place := strpos(lowered, anchor);
            if place > 0 then
                return substr(plain, greatest(place - reach, 1), 2 * reach);
            end if;
        end loop;
    end if;
    return null;
end
$$;


--
-- Name: literal_pattern(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.literal_pattern(literal text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $_$
    select regexp_replace(literal, '[][\\^$.|?*+(){}]', '\\\&', 'g')
$_$;


--
-- Name: literal_query(text, text, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.literal_query(typed text, match text, filters sitedex.filters) RETURNS sitedex.query
    LANGUAGE plpgsql STABLE
    AS $$
declare
    parsed sitedex.query := sitedex.parsed_query(typed, match, false, filters.site_ids);
begin
    if parsed.word_count = 0 and filters.near_lat is null then
        parsed.checks := ' and false';
    end if;
    return parsed;
end
$$;


--
-- Name: mark_pattern(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.mark_pattern() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select '^[-+*/<>=~!@#%^&|?:][^(]*|(?:^|(?<=\.))_[^.(]*|(?:^|(?<=[.:]))[^.:(]+\('
$$;


--
-- Name: match_condition(sitedex.query, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.match_condition(query sitedex.query, filters sitedex.filters) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return filters.condition || case
        when query.required <> '' or query.word_count = 0 then query.required
        else format(' and impacts && %L::bigint[]', array(
            select impact from unnest(query.scored), sitedex.impact_keys(id, tiers)
        ))
    end || query.checks;
end
$$;


--
-- Name: may_hold_pair(bytea, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.may_hold_pair(bloom bytea, pair bigint) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select get_bit(bloom, pair % (8 * length(bloom))) = 1 and get_bit(bloom, (pair >> 13) % (8 * length(bloom))) = 1
        and get_bit(bloom, (pair >> 26) % (8 * length(bloom))) = 1
$$;


--
-- Name: embedding_model; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.embedding_model (
    id integer NOT NULL,
    site_id integer NOT NULL,
    dimensions integer NOT NULL,
    fingerprint text NOT NULL,
    settings jsonb NOT NULL
);


--
-- Name: nearest_by_index(sitedex.embedding_model, real[], text, integer, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.nearest_by_index(model sitedex.embedding_model, embedding real[], condition text, breadth integer, wanted integer) RETURNS sitedex.neighbour[]
    LANGUAGE plpgsql STABLE
    SET enable_sort TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $_$
declare
    distance constant text := sitedex.vector_distance(sitedex.indexed_vector(model.dimensions));
    callers_breadth constant text := current_setting('hnsw.ef_search', true);
    nearest sitedex.neighbour[];
begin
    perform set_config('hnsw.ef_search', breadth::text, true);
    execute format($sql$
        select array(
            select (id, -distance, sections[array_position(text_hashes, text_hash)])::sitedex.neighbour
            from (
                select page_id as id, min(distance) as distance, (array_agg(text_hash))[1] as text_hash
                from (
                    select page_id, text_hash, %s as distance from sitedex.passage_vector where model_id = %s
                    order by distance limit %s
                ) as passage
                group by page_id
                order by distance, page_id
            ) as best, lateral (
                select sections, text_hashes from sitedex.embedded_document
                where page_id = best.id and digest = (
                    select digest from (select * from sitedex.document where page_id = best.id offset 0) as document
                    where %s
                )
                offset 0
            ) as embedded
            order by distance, id
            limit $2
        )
    $sql$, distance, model.id, breadth, coalesce(condition, 'true'))
    into nearest using embedding, wanted;
    perform set_config('hnsw.ef_search', nullif(callers_breadth, ''), true);
    return nearest;
end
$_$;


--
-- Name: nearest_by_scan(real[], bigint[], integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.nearest_by_scan(embedding real[], page_ids bigint[], wanted integer) RETURNS sitedex.neighbour[]
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    nearest sitedex.neighbour[];
begin
    execute format($sql$
        select array(
            select (id, -distance, sections[array_position(text_hashes, text_hash)])::sitedex.neighbour
            from (
                select distinct on (page_id) page_id as id, text_hash, %s as distance
                from sitedex.passage_vector where page_id = any($2)
                order by page_id, distance
            ) as best, lateral (
                select sections, text_hashes from sitedex.embedded_document
                where page_id = best.id and digest = (select digest from sitedex.document where page_id = best.id)
                offset 0
            ) as embedded
            order by distance, id
            limit $3
        )
    $sql$, sitedex.vector_distance('embedding'))
    into nearest using embedding, page_ids, wanted;
    return nearest;
end
$_$;


--
-- Name: nearest_documents(sitedex.query, sitedex.filters, real[], integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.nearest_documents(query sitedex.query, filters sitedex.filters, embedding real[], wanted integer) RETURNS sitedex.neighbour[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    condition constant text := case when not filters.is_by_site_only or query.required || query.checks <> '' then
        filters.condition || query.required || query.checks
    end;
begin
    return array(
        select neighbour
        from sitedex.embedding_model as model,
            unnest(sitedex.nearest_in_site(model, embedding, condition, wanted)) as neighbour
        where site_id = any(filters.site_ids)
        order by similarity desc, page_id
        limit wanted
    );
end
$$;


--
-- Name: nearest_in_site(sitedex.embedding_model, real[], text, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.nearest_in_site(model sitedex.embedding_model, embedding real[], condition text, wanted integer) RETURNS sitedex.neighbour[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    few constant integer := 1000;
    in_site constant text := (sitedex.site_filter(array[model.site_id])).condition || ' and ' || condition;
    has_index constant boolean := exists (
        select from pg_index where indexrelid = to_regclass('sitedex.passage_vector_hnsw_' || model.id) and indisvalid
    );
    passing bigint[];
    breadth integer;
    nearest sitedex.neighbour[];
begin
    if condition is not null then
        passing := sitedex.some_documents(in_site, few + 1);
    end if;
    if has_index and (passing is null or cardinality(passing) > few) then
        foreach breadth in array array[150, 400, 1000] loop
            continue when breadth < wanted;
            nearest := sitedex.nearest_by_index(model, embedding, condition, breadth, wanted);
            if cardinality(nearest) = wanted then
                return nearest;
            end if;
        end loop;
    end if;
    if condition is null then
        passing := array(select page_id from sitedex.embedded_document where model_id = model.id);
    elsif cardinality(passing) > few then
        passing := sitedex.some_documents(in_site, 2147483647);
    end if;
    return sitedex.nearest_by_scan(embedding, passing, wanted);
end
$$;


--
-- Name: note_changes(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.note_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    AS $$
declare
    page_ids bigint[];
begin
    if tg_op = 'UPDATE' then
        page_ids := array(
            select page_id
            from (select page_id, digest from documents except select page_id, digest from before) as changed
        );
    end if;
    insert into sitedex.pending_change (site, change, urls)
    select name, tg_argv[0], array_agg(url order by page_id)
    from documents join sitedex.site on site.id = site_id
    where page_ids is null or page_id = any(page_ids)
    group by name;
    return null;
end
$$;


--
-- Name: note_rename(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.note_rename() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    update sitedex.change set site = new.name, former_site = coalesce(former_site, site) where site = old.name;
    with moved as (delete from sitedex.change_horizon where site = old.name returning change_id)
    insert into sitedex.change_horizon as known select new.name, change_id from moved
    on conflict (site) do update set change_id = greatest(known.change_id, excluded.change_id);

    insert into sitedex.pending_change (site, former_site, change, urls)
    select new.name, former_site, change, urls
    from (select array_agg(url order by page_id) as urls from sitedex.document where site_id = new.id) as documents,
        (values (old.name, 'removed'), (null, 'added')) as steps (former_site, change)
    where urls is not null
    order by change desc;
    return null;
end
$$;


--
-- Name: note_statistics(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.note_statistics() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    AS $_$
declare
    added constant text := 'select 1 as sign, site_id, stemmer, section_count, word_count, impacts from added';
    removed constant text := 'select -1 as sign, site_id, stemmer, section_count, word_count, impacts from removed';
begin
    execute format(
        $query$
        with changed as not materialized (%s),
        postings as (
            -- What a new version of a document shares with its old one cancels out.
            select site_id, stemmer, impact, sum(sign) as documents
            from (select site_id, stemmer, sign, unnest(impacts) as impact from changed) as each
            group by impact, site_id, stemmer having sum(sign) <> 0
        ), terms as (
            select site_id, stemmer, impact & -32 as id, sum(documents) as documents,
                bit_or((documents > 0)::integer::bigint << (impact & 31)::integer) as tiers
            from postings group by 3, 1, 2
        )
        insert into sitedex.pending_statistics (
            site_id, stemmer, documents, sections, words, term_ids, term_documents, term_tiers
        )
        select *
        from (
            select site_id, stemmer, sum(sign), sum(sign * section_count), sum(sign * round(word_count)::bigint)
            from changed group by 1, 2
        ) as totals
        left join (
            select site_id, stemmer, array_agg(id), array_agg(documents), array_agg(tiers) from terms group by 1, 2
        ) as lists using (site_id, stemmer)
        order by site_id
        $query$,
        case tg_op when 'INSERT' then added when 'DELETE' then removed else added || ' union all ' || removed end
    );
    return null;
end
$_$;


--
-- Name: occurrences(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.occurrences(needle text, lexemes text) RETURNS integer
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select (octet_length(lexemes) - octet_length(replace(lexemes, needle, ''))) / octet_length(needle)
$$;


--
-- Name: pairs_condition(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.pairs_condition(stemmer text, needle text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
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


--
-- Name: parsed_query(text, text, boolean, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.parsed_query(query text, match text, typing boolean, site_ids integer[]) RETURNS sitedex.query
    LANGUAGE plpgsql STABLE
    AS $$
declare
    needs_all constant boolean := lower(match) is not distinct from 'all';
    terms constant sitedex.query_term[] := sitedex.query_terms(query, typing, site_ids);
    parsed sitedex.query := (terms, sitedex.scored_terms(terms, site_ids), 0, '', '', false);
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


--
-- Name: part_pattern(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.part_pattern() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select '[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+(?:\.[0-9]+)*'
$$;


--
-- Name: passage_spans(jsonb, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.passage_spans(passages jsonb, content text) RETURNS TABLE(number integer, section integer, start integer, length integer, opening text, closing text)
    LANGUAGE sql IMMUTABLE ROWS 10 PARALLEL SAFE
    AS $$
    select number::integer, (span -> 0)::integer, (span -> 1)::integer, (span -> 2)::integer, span ->> 3, span ->> 4
    from jsonb_array_elements(passages) with ordinality as spans (span, number)
    union all
    -- A document that was stored before passages were is plain text. It is cut after every 1,000 characters or so.
    select number::integer, 1, (sum(bytes) over (order by number) - bytes)::integer, bytes::integer, null, null
    from (
        select (place + 4) / 5 as number, sum(octet_length(piece[1])) as bytes
        from regexp_matches(content collate "C", '.{1,200}\S{0,50}\s?', 'g') with ordinality as pieces (piece, place)
        where passages is null
        group by 1
    ) as plain
$$;


--
-- Name: passages(text, text, jsonb, real[], integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.passages(query text, site text DEFAULT NULL::text, filters jsonb DEFAULT '{}'::jsonb, embedding real[] DEFAULT NULL::real[], max_results integer DEFAULT 10) RETURNS SETOF sitedex.passage
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    SET max_parallel_workers_per_gather TO '0'
    AS $$
declare
    checked constant sitedex.filters := sitedex.checked_filters(site, filters);
begin
    return query select * from sitedex.best_passages(
        query, checked, sitedex.checked_embedding(embedding, checked.site_ids), coalesce(max_results, 10)
    );
end
$$;


--
-- Name: passages_of(bigint, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.passages_of(document_id bigint, positions integer[]) RETURNS TABLE(number integer, section integer, markdown text)
    LANGUAGE plpgsql STABLE ROWS 10
    AS $$
begin
    return query
    select span.number, span.section,
        concat(opening, convert_from(substr(whole, span.start + 1, span.length), 'UTF8'), closing)
    from (
        select sitedex.whole_markdown(document.markdown, content) as whole, passages, content
        from sitedex.document where page_id = document_id
        offset 0
    ) as document, sitedex.passage_spans(passages, content) as span
    where positions is null or span.section = any(positions);
end
$$;


--
-- Name: passing(bigint[], text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.passing(page_ids bigint[], condition text) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $_$
begin
    execute format(
        'select array(
            select page_id from (select * from sitedex.document where page_id = any($1) offset 0) as document where %s
        )',
        condition
    ) into page_ids using page_ids;
    return page_ids;
end
$_$;


--
-- Name: pgvector_schema(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.pgvector_schema() RETURNS regnamespace
    LANGUAGE sql STABLE
    AS $$
    select extnamespace::regnamespace from pg_extension where extname = 'vector'
$$;


--
-- Name: phrase_conditions(sitedex.query_term[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.phrase_conditions(terms sitedex.query_term[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
begin
    return (
        select coalesce(string_agg(distinct condition, ''), '')
        from (
            select format(
                ' and %s case when exists ('
                    'select from sitedex.word_pairs where page_id = document.page_id and not (%s) offset 0'
                ') then false else exists ('
                    'select from sitedex.section where page_id = document.page_id and (%s) offset 0'
                ') end',
                case when is_excluded then 'not' end,
                string_agg(sitedex.pairs_condition(stemmer, needle), ' or '),
                string_agg(format(
                    'stemmer = %L and (strpos(body, %2$L) > 0 or strpos(heading, %2$L) > 0)', stemmer, needle
                ), ' or ')
            )
            from (
                select (word).clause, (word).is_excluded, stemmer, array_agg(term order by (word).slot) as phrase
                from unnest(terms) as term
                where (word).kind = 'word' and ((word).is_quoted or (word).is_excluded)
                group by 1, 2, 3 having count(*) > 1
            ) as phrases, unnest(sitedex.phrase_needles(phrase)) as needle
            group by clause, is_excluded
        ) as conditions (condition)
    );
end
$_$;


--
-- Name: phrase_needles(sitedex.query_term[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.phrase_needles(phrase sitedex.query_term[]) RETURNS text[]
    LANGUAGE sql IMMUTABLE
    AS $$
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


--
-- Name: piece_pattern(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.piece_pattern() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select '-{0,2}_{0,2}' || sitedex.run_pattern() || '(?:(?:-|::|[._]{1,5})' || sitedex.run_pattern() || ')*_{0,2}\(?'
        || '|[-+*/<>=~!@#%^&|?:]{1,3}-(?![-A-Za-z])|[-+*/<>=~!@#%^&|?:]{1,3}[+*/<>=~!@#%^&|?:]|[+*<>=~@#%^&|]'
$$;


--
-- Name: pin_key(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.pin_key(query text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$
    select string_agg(sitedex.unaccented(word), ' ') from sitedex.words(left(query, 2000)) as word
$$;


--
-- Name: pinned(text, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.pinned(typed text, filters sitedex.filters) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    key constant text := sitedex.pin_key(typed);
    page_ids bigint[] := array(
        select page_id from sitedex.pin, lateral (
            select page_id from sitedex.document where (site_id, url) = (pin.site_id, pin.url) offset 0
        ) as document
        where query = key and site_id = any(filters.site_ids)
        order by position, site_id
    );
    passing bigint[];
begin
    if page_ids = '{}' then
        return page_ids;
    end if;
    passing := sitedex.some_documents(
        format('page_id = any(%L::bigint[]) and %s', page_ids, filters.condition), cardinality(page_ids)
    );
    return array(select page_id from unnest(page_ids) as page_id where page_id = any(passing));
end
$$;


--
-- Name: place_condition(jsonb); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.place_condition(near jsonb) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
    lat double precision;
    lon double precision;
    radius_km double precision;
begin
    if jsonb_typeof(near) <> 'object' or near - array['lat', 'lon', 'radius_km'] <> '{}' then
        raise invalid_parameter_value using message = 'near is {"lat": …, "lon": …}, with an optional "radius_km"';
    end if;
    lat := near ->> 'lat';
    lon := near ->> 'lon';
    radius_km := coalesce(near ->> 'radius_km', 'Infinity');
    if lat is null or lon is null then
        raise invalid_parameter_value using message = 'a place needs both near_lat and near_lon';
    elsif abs(lat) > 90 or abs(lon) > 180 then
        raise invalid_parameter_value using message = 'a latitude is from -90 to 90, and a longitude from -180 to 180';
    elsif radius_km < 0 or radius_km = 'NaN' then
        raise invalid_parameter_value using message = 'radius_km is a distance of 0 or more';
    end if;
    -- No degree of latitude is shorter than 111 km.
    return format(
        'latitude between %L and %L and sitedex.distance_km(%L, %L, latitude, longitude) <= %L',
        lat - radius_km / 111, lat + radius_km / 111, lat, lon, radius_km
    );
exception when invalid_text_representation or numeric_value_out_of_range then
    raise invalid_parameter_value using message = 'near takes numbers';
end
$$;


--
-- Name: plain_quotes(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.plain_quotes(query text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select translate(left(query, 2000), '“”„«»＂', '""""""')
$$;


--
-- Name: promising_matches(sitedex.query, sitedex.filters, bigint, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.promising_matches(query sitedex.query, filters sitedex.filters, budget bigint, wanted bigint, OUT page_ids bigint[], OUT seen bigint, OUT saw_all boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    impacts bigint[];
    gains double precision[];
begin
    select array_agg(impact order by weight * tier desc, impact),
        array_agg(weight * tier order by weight * tier desc, impact)
    into impacts, gains
    from unnest(query.scored), sitedex.impact_keys(id, tiers);

    execute format($sql$
        select coalesce(array_agg(page_id order by estimate desc, page_id), '{}'), coalesce(min(seen), 0),
            min(postings) is distinct from $3
        from (
            select page_id, sum(gain) as estimate, count(*) over () as seen, sum(count(*)) over () as postings
            from (
                select page_id, gain * boost as gain
                from unnest($1, $2) as key (impact, gain), lateral (
                    select page_id, boost from sitedex.document where impacts @> array[impact] and %s offset 0
                ) as holder
                limit $3
            ) as posting
            group by page_id order by estimate desc, page_id limit $4
        ) as best
    $sql$, filters.condition || query.required || query.checks)
    into page_ids, seen, saw_all using impacts, gains, budget, wanted;
end
$_$;


--
-- Name: publish_changes(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.publish_changes() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    size constant integer := cardinality(new.urls);
    previous_id bigint;
begin
    update sitedex.change_counter
    set last_id = greatest(last_id, (extract(epoch from clock_timestamp()) * 1000000)::bigint) + size
    returning last_id - size into strict previous_id;

    insert into sitedex.change (id, changed_at, site, former_site, url, change)
    select previous_id + place, (select clock_timestamp()), new.site, new.former_site, url, new.change
    from unnest(new.urls) with ordinality as changed (url, place);
    delete from sitedex.pending_change where id = new.id;
    return null;
end
$$;


--
-- Name: query_terms(text, boolean, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.query_terms(query text, typing boolean, site_ids integer[]) RETURNS sitedex.query_term[]
    LANGUAGE plpgsql STABLE
    AS $$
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


--
-- Name: query_words(text, boolean, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.query_words(query text, typing boolean, site_ids integer[]) RETURNS sitedex.query_word[]
    LANGUAGE plpgsql STABLE
    AS $_$
begin
    return array(
        with pieces as materialized (
            select clause, is_quoted, is_excluded, parts[1] collate "default" as piece,
                row_number() over (order by clause, ordinality) as number,
                typing and not is_quoted and not is_excluded and right(left(query, 2000), length(parts[1])) = parts[1]
                    and lead(clause) over (order by clause, ordinality) is null as is_unfinished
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
                from regexp_matches(piece collate "C", sitedex.mark_pattern(), 'g') as mark
            ) as alias (kind, word)
            where piece collate "C" !~ '^[A-Za-z0-9]+$'
        )
        select (
            row_number() over (order by number, kind desc, first_place), kind, word, piece, clause, first_place,
            last_place, is_quoted, is_excluded, is_in_pair, is_unfinished and is_last and piece not like '%('
        )::sitedex.query_word
        from all_kinds join pieces using (number)
    );
end
$_$;


--
-- Name: readable_site_ids(text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.readable_site_ids(names text[]) RETURNS integer[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    granted constant text[] := sitedex.granted_sites();
begin
    return array(
        select id from sitedex.site
        where (names is null or name in (select lower(unnest(names)))) and (granted is null or name = any(granted))
    );
end
$$;


--
-- Name: required_words(sitedex.query_term[], boolean); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.required_words(terms sitedex.query_term[], needs_all boolean) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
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
        select coalesce(string_agg(distinct format(' and impacts && %L::bigint[]', keys), ''), '')
        from (
            -- In a language where the word is noise, every document will do.
            select array_agg(sitedex.label('stemmer', stemmer)) filter (where is_optional) || array(
                select impact from unnest(terms), sitedex.impact_keys(id, tiers)
                where place between (word).first_place and (word).last_place
                order by impact
            )
            from words group by place having not bool_and(is_optional)
        ) as alternatives (keys)
    );
end
$$;


--
-- Name: run_letter(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.run_letter() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select '[^\u0001-\u002f\u003a-\u0040\u005b-\u0060\u007b-\u007f\u00a0\u00b6\u2012-\u2026\u3000-\u3002]'
$$;


--
-- Name: run_pattern(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.run_pattern() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select sitedex.run_letter() || '+(?:[.,][0-9]' || sitedex.run_letter() || '*)*(?:\+\+|#)?'
$$;


--
-- Name: page; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.page (
    id bigint NOT NULL,
    site_id integer NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    found_via text NOT NULL,
    found_on_id bigint,
    link_text text,
    depth integer NOT NULL,
    is_asset boolean DEFAULT false NOT NULL,
    in_sitemap boolean DEFAULT false NOT NULL,
    added_by text,
    tags text[] DEFAULT '{}'::text[] NOT NULL,
    crawl_id bigint NOT NULL,
    stage text,
    priority real DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts smallint DEFAULT 0 NOT NULL,
    claims smallint DEFAULT 0 NOT NULL,
    worker_id bigint,
    status text NOT NULL,
    reason text,
    detail text,
    http_status smallint,
    content_type text,
    size_bytes bigint,
    viewstate_bytes integer,
    redirects text[],
    checked_at timestamp with time zone,
    checked_in bigint,
    failing_since timestamp with time zone,
    etag text,
    last_modified text,
    body_hash text,
    body_reason text,
    survey_rules text,
    extract_rules text,
    clean_rules text,
    recheck_interval interval DEFAULT '00:00:00'::interval NOT NULL,
    canonical_url text,
    text_hash text,
    duplicate_of_id bigint,
    duplicate_of_hash text,
    likeness text,
    indexed_likeness text,
    text_likeness text,
    indexed_text_likeness text,
    barren_pages integer DEFAULT 0 NOT NULL,
    script_failures text[],
    hreflang_url text,
    sitemap_id bigint,
    link_texts text[] DEFAULT '{}'::text[] NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT only_queued_pages_are_leased CHECK (((worker_id IS NULL) OR (stage IS NOT NULL))),
    CONSTRAINT page_added_by_check CHECK ((added_by = ANY (ARRAY['operator'::text, 'stranger'::text]))),
    CONSTRAINT page_role_check CHECK ((role = ANY (ARRAY['page'::text, 'listing'::text, 'check'::text]))),
    CONSTRAINT page_stage_check CHECK ((stage = ANY (ARRAY['fetch'::text, 'extract'::text, 'clean'::text, 'load'::text])))
)
WITH (fillfactor='80');


--
-- Name: sampled_pages(integer, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.sampled_pages(wanted_site integer, step integer) RETURNS SETOF sitedex.page
    LANGUAGE sql STABLE
    AS $$
    select * from sitedex.page where step = 1 and site_id = wanted_site
    union all
    select page.*
    from (select min(id), max(id) from sitedex.page where site_id = wanted_site) as ids,
        generate_series(min / step, max / step) as place,
        lateral (select * from sitedex.page where site_id = wanted_site and id = place * step limit 1) as page
    where step > 1
$$;


--
-- Name: saturated(double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.saturated(frequency double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select 2.2 - 2.64 / (frequency + 1.2)
$$;


--
-- Name: scored_terms(sitedex.query_term[], integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.scored_terms(terms sitedex.query_term[], site_ids integer[]) RETURNS sitedex.scored_term[]
    LANGUAGE plpgsql STABLE
    AS $$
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
                    case when bool_and(is_noise) then size * 0.875 else least(size, sum(documents)) end as holders
                from wanted group by slot, stemmer, size, total
            ) as in_each_language
            group by slot, total
        ), weighed as materialized (
            select wanted.*, idf * factor * case
                    when kind in ('mark', 'synonym') then 0.8
                    when kind = 'word' and piece ~ '[._:]'
                        and bool_or(kind = 'joined' and documents > 0) over (partition by clause, piece) then 0.15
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
            max(one.weight + other.weight) * case when one.is_noise or other.is_noise then 0.5 else 0.35 end
                / greatest(1, (select max(first_place) from wanted) / 3::float8) ^ 2,
            0
        )::sitedex.scored_term
        from weighed as one
        join weighed as other on (other.stemmer, other.first_place) = (one.stemmer, one.first_place + 1)
        where one.kind = 'word' and other.kind = 'word' and one.factor = 1 and one.documents > 0 and other.documents > 0
        group by one.id, other.id, one.lexeme, other.lexeme, one.is_noise, other.is_noise
    );
end
$$;


--
-- Name: scores(sitedex.query, sitedex.filters, bigint[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.scores(query sitedex.query, filters sitedex.filters, page_ids bigint[]) RETURNS sitedex.ranked[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    page_length double precision;
    section_length double precision;
begin
    select greatest(sum(words) / sum(documents), 1), greatest(sum(words) / sum(sections), 1)
    into page_length, section_length
    from sitedex.collection where site_id = any(filters.site_ids);

    return array(
        with term as materialized (select * from unnest(query.scored)),
        document as (
            select page_id, word_count, boost, impacts || '{}'::bigint[] as impacts
            from sitedex.document where page_id = any(page_ids)
            offset 0
        ), found as materialized (
            select document.page_id, boost, 0.25 + 0.75 * document.word_count / page_length as page_norm, hit.*
            from document, lateral (
                with present as materialized (
                    select slot, needle, weight from term
                    where sitedex.tier_in(impacts, id) > 0 and sitedex.tier_in(impacts, second_id) > 0
                )
                select position, slot, needle, weight, in_body, in_heading, in_context,
                    0.5 + 0.5 * word_count / section_length as section_norm,
                    octet_length(heading) as heading_length,
                    case position when 0 then body end as page_lexemes
                from (
                    select position, word_count, body || '' as body, heading, context
                    from sitedex.section where section.page_id = document.page_id
                    offset 0
                ) as section, lateral (
                    select slot, needle, weight, sitedex.occurrences(needle, body) as in_body,
                        strpos(heading, needle) > 0 as in_heading, strpos(context, needle) > 0 as in_context
                    from present
                    offset 0
                ) as counted
                where in_body > 0 or in_heading or in_context
            ) as hit
        ), in_sections as (
            select distinct on (page_id) page_id, position, sum(score) as score
            from (
                select page_id, position, max(weight * (
                    sitedex.saturated(in_body / section_norm + in_context::integer)
                    + 0.6 * sitedex.saturated(in_heading::integer / (0.25 + 0.75 * heading_length::float8 / 30))
                )) as score
                from found where position > 0
                group by page_id, position, slot
            ) as of_slots
            group by page_id, position
            order by page_id, score desc, position
        ), in_pages as (
            select page_id, sum(score) as score
            from (
                select page_id, max(weight * (
                    0.5 * sitedex.saturated((
                        in_body + 2 * in_title + 1.5 * sitedex.occurrences(needle, split_part(lexemes, E'\t', 2))
                        + 0.25 * sitedex.occurrences(needle, split_part(lexemes, E'\t', 4))
                    ) / page_norm)
                    + 0.6 * sitedex.saturated(least(in_title, 1) / (0.25 + 0.75 * strpos(lexemes, E'\t')::float8 / 60))
                    + 0.6 * sitedex.saturated(sitedex.occurrences(needle, split_part(lexemes, E'\t', 3)))
                )) as score
                from (
                    select page_id, slot, needle, weight, page_norm, coalesce(min(page_lexemes), '') as lexemes,
                        coalesce(sum(in_body) filter (where position > 0), 0)::float8 as in_body
                    from found group by page_id, slot, needle, weight, page_norm
                ) as of_terms, sitedex.occurrences(needle, split_part(lexemes, E'\t', 1)) as in_title
                group by page_id, slot
            ) as of_slots
            group by page_id
        )
        select (
            page_id, sum(score) * (select boost from sitedex.document where page_id = part.page_id),
            coalesce(max(position), 1)
        )::sitedex.ranked
        from (
            select page_id, score, position from in_sections
            union all select page_id, score, null from in_pages
            union all select unnest(page_ids), 0, null
        ) as part
        group by page_id
    );
end
$$;


--
-- Name: scores_of_both(sitedex.query, sitedex.filters, sitedex.ranked[], bigint[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.scores_of_both(query sitedex.query, filters sitedex.filters, scored sitedex.ranked[], near_matches bigint[]) RETURNS sitedex.ranked[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    promising bigint[];
begin
    if near_matches = '{}' then
        return scored;
    end if;
    promising := (sitedex.shortlist(query, near_matches))[:15];
    scored := scored || sitedex.scores(query, filters, promising);
    return scored || array(
        select (page_id, 0.7 * (select min(score) from unnest(scored)), null)::sitedex.ranked
        from unnest(near_matches) as page_id where page_id <> all(promising)
    );
end
$$;


--
-- Name: search(text, text, text, text, text, text, text, double precision, double precision, double precision, integer, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.search(query text, match text DEFAULT 'any'::text, site text DEFAULT NULL::text, content_type text DEFAULT NULL::text, file_type text DEFAULT NULL::text, language text DEFAULT NULL::text, tag text DEFAULT NULL::text, near_lat double precision DEFAULT NULL::double precision, near_lon double precision DEFAULT NULL::double precision, radius_km double precision DEFAULT NULL::double precision, max_results integer DEFAULT 10, skip integer DEFAULT 0) RETURNS TABLE(url text, title text, snippet text, score double precision, site text, content_type text, file_type text, description text, author text, language text, keywords text[], tags text[], published_at timestamp with time zone, latitude double precision, longitude double precision, distance_km double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    SET max_parallel_workers_per_gather TO '0'
    AS $$
    select url, title, snippet, score, hit.site, hit.content_type, hit.file_type, description, author, hit.language,
        keywords, tags, published_at, latitude, longitude, distance_km
    from sitedex.searched(
        query,
        match,
        sitedex.filters_of_arguments(site, content_type, file_type, language, tag, near_lat, near_lon, radius_km),
        max_results,
        skip
    ) as hit
$$;


--
-- Name: searched(text, text, jsonb, integer, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.searched(typed text, match text, given jsonb, max_results integer, skip integer) RETURNS SETOF sitedex.hit
    LANGUAGE plpgsql STABLE
    AS $$
declare
    filters constant sitedex.filters := sitedex.checked_filters(null, given);
begin
    return query select * from sitedex.hits(
        typed, sitedex.literal_query(typed, match, filters), filters,
        case when filters.near_lat is null then 'relevance' else 'nearest' end,
        coalesce(max_results, 10), coalesce(skip, 0), false
    );
end
$$;


--
-- Name: section_shares(sitedex.query, sitedex.ranked[], bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.section_shares(query sitedex.query, documents sitedex.ranked[], wanted bigint) RETURNS TABLE(page_id bigint, section integer, share double precision)
    LANGUAGE sql STABLE
    AS $$
    with term as materialized (select slot, needle, weight from unnest(query.scored))
    select page_id, position, share
    from (
        select page_id, position, score, strength / max(strength) over (partition by page_id) as share
        from unnest(documents) as document, lateral (
            select position, word_count, body || '' as body, heading, context
            from sitedex.section where section.page_id = document.page_id and position > 0
            offset 0
        ) as section, lateral (
            select sum(best) from (
                select max(weight * (
                    sitedex.saturated(
                        sitedex.occurrences(needle, body) / (0.25 + 0.75 * least(word_count, 1000) / 150.0)
                        + 0.5 * sign(strpos(context, needle))
                    ) + 0.6 * sign(strpos(heading, needle))
                )) as best
                from term group by slot
            ) as of_slots
        ) as total (strength)
        where strength > 1e-9
    ) as shares
    order by score * share desc, page_id, position
    limit wanted
$$;


--
-- Name: sections_of(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.sections_of(site_name text, document_url text) RETURNS TABLE("position" integer, anchor text, section text[], markdown text)
    LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 10
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET debug_print_plan TO 'off'
    AS $$
declare
    stored record;
begin
    if site_name <> all(sitedex.granted_sites()) then
        return;
    end if;
    for stored in
        select page_id, sitedex.whole_markdown(document.markdown, content) as whole, passages, content
        from sitedex.document
        where site_id = (select id from sitedex.site where name = site_name) and url = document_url collate "C"
    loop
        return query
        select part.position, part.anchor, part.headings,
            coalesce(convert_from(substr(stored.whole, first + 1, last - first), 'UTF8'), '')
        from sitedex.section as part left join (
            select span.section, min(start) as first, max(start + length) as last
            from sitedex.passage_spans(stored.passages, stored.content) as span group by 1
        ) as extent on extent.section = part.position
        where page_id = stored.page_id and part.position > 0
        order by 1;
    end loop;
end
$$;


--
-- Name: shares_by_meaning(real[], sitedex.ranked[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.shares_by_meaning(embedding real[], documents sitedex.ranked[]) RETURNS sitedex.passage_share[]
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    shares sitedex.passage_share[];
begin
    execute format($sql$
        select array(
            select (page_id, number, coalesce(
                (similarity - min(similarity) over ())
                    / nullif(max(similarity) over (partition by page_id) - min(similarity) over (), 0),
                1
            ) ^ 2)::sitedex.passage_share
            from (
                select page_id as id, text_hashes from sitedex.embedded_document as embedded
                where page_id = any($2)
                    and digest = (select digest from sitedex.document where page_id = embedded.page_id)
            ) as embedded, unnest(text_hashes) with ordinality as passage (hash, number), lateral (
                select page_id, -%s as similarity from sitedex.passage_vector where (page_id, text_hash) = (id, hash)
                offset 0
            ) as stored
        )
    $sql$, sitedex.vector_distance('embedding'))
    into shares using embedding, array(select page_id from unnest(documents));
    return shares;
end
$_$;


--
-- Name: shares_by_words(sitedex.query, sitedex.ranked[], integer[], bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.shares_by_words(query sitedex.query, documents sitedex.ranked[], site_ids integer[], wanted bigint) RETURNS sitedex.passage_share[]
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return array(
        with spelling as materialized (
            select distinct slot, weight, word collate "C" as word
            from unnest(query.scored) as term, lateral (
                select word from sitedex.word where term_id = term.id and site_id + 0 = any(site_ids) offset 0
            ) as known
            where tiers <> 0
        ), passage as (
            select page_id, number, section, markdown, shares[array_position(positions, section)] as section_share,
                count(*) over (partition by page_id, section) > 1 as has_rivals
            from (
                select page_id, array_agg(section) as positions, array_agg(share) as shares
                from sitedex.section_shares(query, documents, wanted) group by page_id
            ) as document, sitedex.passages_of(page_id, positions)
        ), measured as (
            select page_id, number, section, section_share, case when has_rivals then (
                select sum(best) from (
                    select max(weight * sitedex.saturated(
                        sitedex.occurrences(' ' || word || ' ', spaced collate "C")
                        + 0.2 * sitedex.occurrences(word, folded)
                    )) as best
                    from sitedex.comparable_forms(markdown), spelling
                    group by slot
                ) as of_slots
            ) end as strength
            from passage
        )
        select (
            page_id, number, section_share * case
                when max(strength) over in_section > 1e-9 then strength / max(strength) over in_section
                else (number = min(number) over in_section)::integer
            end
        )::sitedex.passage_share
        from measured
        window in_section as (partition by page_id, section)
    );
end
$$;


--
-- Name: shortlist(sitedex.query, bigint[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.shortlist(query sitedex.query, candidates bigint[]) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    terms constant sitedex.scored_term[] := array(select term from unnest(query.scored) as term where id = second_id);
begin
    return array(
        with term as materialized (select id, weight from unnest(terms))
        select page_id from (
            select page_id, row_number() over best as place, sum(word_count) over best as words
            from (
                -- Concatenation fetches the array once, rather than once for each term.
                select page_id, word_count, boost, impacts || '{}'::bigint[] as impacts
                from sitedex.document where page_id = any(candidates)
                offset 0
            ) as document, lateral (select sum(weight * sitedex.tier_in(impacts, id)) from term) as total (estimate)
            window best as (order by estimate * boost desc, page_id)
        ) as estimated
        where place <= 10 or place <= 30 and words * cardinality(query.scored) <= 10000000
    );
end
$$;


--
-- Name: site_filter(integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.site_filter(site_ids integer[]) RETURNS sitedex.filters
    LANGUAGE plpgsql STABLE
    AS $$
declare
    condition text := format('site_id + 0 = any(%L::integer[])', site_ids);
begin
    if (
        select sum(documents) filter (where site_id = any(site_ids)) * 2 > sum(documents) from sitedex.collection
    ) is not true then
        condition := condition || format(
            ' and impacts && %L::bigint[]', array(select sitedex.label('site', unnest(site_ids)::text))
        );
    end if;
    return (site_ids, condition, true, false, null, null)::sitedex.filters;
end
$$;


--
-- Name: snippet(text[], text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.snippet(patterns text[], VARIADIC texts text[]) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
    pattern text;
    plain text;
    marked text;
    start integer;
begin
    texts := array_remove(array_remove(texts, null), '');
    <<looking>>
    foreach pattern in array patterns loop
        foreach plain in array texts loop
            marked := regexp_replace(plain collate "und-x-icu", pattern, E'\x01\\&\x02', 'gi');
            start := sitedex.best_passage(marked);
            exit looking when start is not null;
        end loop;
    end loop;
    marked := case when start is null then sitedex.excerpt(texts[1], 1) else sitedex.excerpt(marked, start) end;
    marked := regexp_replace(sitedex.escaped(coalesce(marked, '')), '(?<=[[:alnum:]])\u0001_', E'_\x01', 'g');
    return replace(replace(marked, E'\x01', '<mark>'), E'\x02', '</mark>');
end
$$;


--
-- Name: some_documents(text, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.some_documents(condition text, wanted bigint) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    page_ids bigint[];
begin
    execute format('select array(select page_id from sitedex.document where %s limit %s)', condition, wanted)
    into page_ids;
    return page_ids;
end
$$;


--
-- Name: sorted_matches(sitedex.query, sitedex.filters, text, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.sorted_matches(query sitedex.query, filters sitedex.filters, sort text, wanted bigint, OUT matches sitedex.ranked[], OUT total bigint) RETURNS record
    LANGUAGE plpgsql STABLE
    AS $_$
begin
    execute format(
        $sql$
            select array_agg((page_id, null, null)::sitedex.ranked order by key, url, page_id), coalesce(min(total), 0)
            from (
                select page_id, %s as key, url, count(*) over () as total from sitedex.document where %s
                order by key, url, page_id limit %s
            ) as sorted
        $sql$,
        case sort
            when 'newest' then '-date_part(''epoch'', published_at)'
            when 'oldest' then 'published_at'
            when 'nearest' then
                format('sitedex.distance_km(%L, %L, latitude, longitude)', filters.near_lat, filters.near_lon)
            else '-boost'
        end,
        sitedex.match_condition(query, filters), wanted
    ) into matches, total;
end
$_$;


--
-- Name: spaced(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.spaced(folded text) RETURNS text
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
declare
    letter constant text collate "C" := '[' || sitedex.unspaced_letters() || ']';
begin
    return (
        select string_agg(case
            when this !~ letter then this
            when next ~ letter then ' ' || this || ' ' || this || next || ' '
            else ' ' || this || ' '
        end, '' order by place)
        from (
            select this, lead(this) over (order by place) as next, place
            from string_to_table(folded, null) with ordinality as characters (this, place)
        ) as neighbours
    );
end
$$;


--
-- Name: spellings(text, sitedex.query, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.spellings(typed text, query sitedex.query, site_ids integer[]) RETURNS text[]
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return array(
        select sitedex.fold(body) collate "default" from sitedex.clauses(typed, site_ids)
        where not is_excluded and (select count(*) from sitedex.words(body)) > 1
    ) || array(
        select distinct pair from (
            select (word).word || ' ' || lead((word).word) over in_order, is_noise or lead(is_noise) over in_order
            from unnest(query.terms) where (word).kind = 'word' and factor = 1 and not (word).is_excluded
            window in_order as (partition by stemmer order by (word).slot)
        ) as pairs (pair, has_noise)
        where has_noise and pair is not null and query.word_count <= 4
    ) || array(
        select word collate "default"
        from unnest(query.scored) as term,
            lateral (select word from sitedex.word where term_id = term.id and site_id + 0 = any(site_ids) offset 0)
                as known
        where tiers <> 0 and not exists (
            select from unnest(query.terms) as typed where typed.id = term.id and is_noise and (typed.word).is_quoted
                and query.has_phrases
        )
        group by word
        order by max(weight) desc, word
    );
end
$$;


--
-- Name: standardised(double precision, double precision, double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.standardised(value double precision, mean double precision, deviation double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select case when value is not null then least(coalesce((value - mean) / nullif(deviation, 0), 0), 3) end
$$;


--
-- Name: stem(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.stem(word text, stemmer text) RETURNS TABLE(lexeme text, is_stop_word boolean)
    LANGUAGE sql STABLE ROWS 1 PARALLEL SAFE
    AS $$
    select coalesce(nullif(sitedex.unaccented(coalesce(stems[1], word)), ''), word), stems = '{}'
    from (
        select ts_lexize(
            ('pg_catalog.' || stemmer)::regdictionary,
            case stemmer
                when 'english_stem' then sitedex.unaccented(word)
                when 'arabic_stem' then translate(word, 'کی', 'كي')
                else word
            end
        )
        offset 0
    ) as stemmed (stems)
$$;


--
-- Name: stemmer(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.stemmer(language text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select coalesce(min(dictname::text), 'simple')
    from pg_catalog.pg_ts_dict
    where dictnamespace = 'pg_catalog'::regnamespace and dictname = ('{
        "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english",
        "es": "spanish", "et": "estonian", "eu": "basque", "fi": "finnish", "fr": "french", "ga": "irish",
        "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
        "lt": "lithuanian", "nb": "norwegian", "ne": "nepali", "nl": "dutch", "nn": "norwegian",
        "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
        "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish"
    }'::jsonb ->> language) || '_stem'
$$;


--
-- Name: suggest(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.suggest(query text, site text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
declare
    site_ids constant integer[] := sitedex.readable_site_ids(nullif(array[site], '{null}'));
    typed constant text := left(query, 2000);
begin
    return nullif(sitedex.corrected(typed, sitedex.query_terms(typed, false, site_ids), true, site_ids), typed);
end
$$;


--
-- Name: synonym_lookup(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.synonym_lookup(lexemes text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select ' ' || lexemes
$$;


--
-- Name: synonyms(sitedex.query_term[], integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.synonyms(terms sitedex.query_term[], site_ids integer[]) RETURNS sitedex.query_term[]
    LANGUAGE plpgsql STABLE
    AS $$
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


--
-- Name: term_id(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.term_id(stemmer text, lexeme text) RETURNS bigint
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select ('x' || encode(substr(sha256(convert_to(stemmer || ' ' || lexeme, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint
        & 9223372036854775776
$$;


--
-- Name: term_statistics(bigint, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.term_statistics(term_id bigint, site_ids integer[]) RETURNS TABLE(documents bigint, tiers bigint)
    LANGUAGE sql STABLE ROWS 1 PARALLEL SAFE
    AS $$
    select coalesce(sum(documents), 0), coalesce(bit_or(tiers), 0)
    from sitedex.term where id = term_id and site_id + 0 = any(site_ids)
$$;


--
-- Name: tier_in(bigint[], bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.tier_in(impacts bigint[], id bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select greatest(impacts[width_bucket(id + 31, impacts)], id) - id
$$;


--
-- Name: total(sitedex.query, sitedex.filters, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.total(query sitedex.query, filters sitedex.filters, at_least bigint, OUT total bigint, OUT is_exact boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    AS $$
begin
    if at_least > 1000 and query.has_phrases then
        total := at_least;
        is_exact := false;
    elsif at_least > 1000 and filters.is_by_site_only and query.required || query.checks = '' then
        -- As if the words had nothing to do with each other.
        select greatest(at_least, max(documents),
            round(size * (1 - exp(sum(ln(greatest(1 - documents / size, 1e-9))))))),
            count(*) = 1
        into total, is_exact
        from unnest(query.scored), sitedex.term_statistics(id, filters.site_ids) as statistics, (
            select sum(documents)::float8 from sitedex.collection where site_id = any(filters.site_ids)
        ) as searched (size)
        where unnest.tiers <> 0
        group by size;
    else
        execute 'select count(*), true from sitedex.document where ' || sitedex.match_condition(query, filters)
        into total, is_exact;
    end if;
end
$$;


--
-- Name: tsquery(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.tsquery(query text, language text DEFAULT NULL::text) RETURNS tsquery
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    AS $_$
declare
    site_ids constant integer[] := sitedex.readable_site_ids(null);
    stemmers constant text[] := case
        when language is null then array(select distinct stemmer from sitedex.collection where site_id = any(site_ids))
        else array[sitedex.stemmer(lower(language))]
    end;
begin
    return (
        with words as (
            select stemmer, (word).clause, (word).is_excluded, (word).first_place as place, lexeme,
                (word).first_place - lag((word).first_place) over (
                    partition by stemmer, (word).clause order by (word).first_place
                ) as distance
            from unnest(sitedex.exact_terms(sitedex.query_words(query, false, site_ids), stemmers, site_ids))
            where (word).kind = 'word' and not is_noise
                and not (lexeme ~ '^[0-9.,]+$' and (word).piece !~ '[^\W\d]-\d|\d-[^\W\d]')
        ), clauses as (
            select stemmer, is_excluded,
                '(' || string_agg(concat('<' || distance || '>', quote_literal(lexeme)), '' order by place) || ')'
                    as phrase
            from words group by stemmer, clause, is_excluded
        )
        select concat_ws(
            '&',
            '(' || string_agg('(' || wanted || ')', '|') || ')',
            '!(' || string_agg(unwanted, '|') || ')'
        )::tsquery
        from (
            select string_agg(phrase, '&') filter (where not is_excluded) as wanted,
                string_agg(phrase, '|') filter (where is_excluded) as unwanted
            from clauses group by stemmer
        ) as in_each_language
        having count(*) > 0
    );
end
$_$;


--
-- Name: twin_urls(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.twin_urls(url text) RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select case when url ~ '^https?://' then array[
        regexp_replace(url, '^https?://(www\.)?', 'https://www.'),
        regexp_replace(url, '^https?://(www\.)?', 'https://'),
        regexp_replace(url, '^https?://(www\.)?', 'http://www.'),
        regexp_replace(url, '^https?://(www\.)?', 'http://')
    ] else array[url] end
$$;


--
-- Name: unaccented(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.unaccented(word text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select case when octet_length(word) = length(word) then word else
        replace(replace(replace(translate(
            normalize(regexp_replace(normalize(word, nfd), '[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]', '', 'g'), nfc),
            'øłđħıςکیى۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩', 'oldhiσكيي01234567890123456789'
        ), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe')
    end
$$;


--
-- Name: understood(text, text, boolean, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.understood(given text, match text, typing boolean, site_ids integer[], OUT typed text, OUT query sitedex.query, OUT searched_for text) RETURNS record
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    original text := sitedex.plain_quotes(coalesce(given, ''));
begin
    -- A phrase that is still open is taken as its words.
    if typing and (length(original) - length(replace(original, '"', ''))) % 2 = 1 then
        original := regexp_replace(original, '(?<!-)"([^"]*)$', ' \1');
    end if;
    query := sitedex.parsed_query(original, match, typing, site_ids);
    typed := sitedex.corrected(original, query.terms, false, site_ids);
    if typed <> original then
        query := sitedex.parsed_query(typed, match, typing, site_ids);
        searched_for := typed;
    end if;
    if query.terms = '{}' and trim(typed) <> '' then
        query.checks := ' and false';
    end if;
end
$_$;


--
-- Name: unspaced_letters(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.unspaced_letters() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select '\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3\u3005\u3041-\u3096\u30a1-\u30fa\u30fc'
        '\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uff66-\uff9d\U00020000-\U000323af'
$$;


--
-- Name: vector_distance(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.vector_distance(stored text) RETURNS text
    LANGUAGE sql STABLE
    AS $_$
    select format('(%s operator(%2$s.<#>) $1::%2$s.vector)', stored, sitedex.pgvector_schema())
$_$;


--
-- Name: weight_of_meaning(sitedex.query); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.weight_of_meaning(query sitedex.query) RETURNS double precision
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return (
        select 1 - (1 - least(0.125 * count(distinct clause), 0.5))
            * coalesce(avg(is_known::integer) filter (where not is_noise), sign(count(*)))
        from (
            select (word).clause, bool_or(documents > 0) as is_known, bool_or(is_noise) as is_noise
            from unnest(query.terms) where not (word).is_excluded
            group by (word).clause, (word).piece
        ) as typed
    );
end
$$;


--
-- Name: whole_markdown(text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.whole_markdown(delta text, content text) RETURNS bytea
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
declare
    plain constant bytea := convert_to(content, 'UTF8');
begin
    return coalesce((
        select string_agg(
            convert_to(step[1], 'UTF8') || coalesce(substr(plain, last - step[3]::integer + 1, step[3]::integer), ''),
            '' order by place
        )
        from (
            select place, step, (sum(step[2]::integer + step[3]::integer) over (order by place))::integer as last
            from unnest(string_to_array(delta, chr(1))) with ordinality as steps (written, place),
                string_to_array(written, chr(2)) as step
        ) as steps
    ), plain);
end
$$;


--
-- Name: without_link_targets(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.without_link_targets(markdown text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select regexp_replace(markdown collate "C", '\]\((?:<[^<>\s]+>|[^()\s]+)\)', ']', 'g') collate "default"
$$;


--
-- Name: without_vain_quotes(text, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.without_vain_quotes(typed text, site_ids integer[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $_$
declare
    by_site constant sitedex.filters := sitedex.site_filter(site_ids);
    phrase text;
begin
    typed := sitedex.plain_quotes(typed);
    for phrase in select body from sitedex.clauses(typed, site_ids) where is_quoted and not is_excluded limit 8 loop
        if sitedex.some_documents(
            sitedex.match_condition(sitedex.parsed_query('"' || phrase || '"', 'any', false, site_ids), by_site), 1
        ) = '{}' then
            typed := regexp_replace(typed, '"(' || sitedex.literal_pattern(phrase) || ')("|$)', ' \1 ');
            typed := trim(regexp_replace(typed, ' +', ' ', 'g'));
        end if;
    end loop;
    return typed;
end
$_$;


--
-- Name: word_pattern(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.word_pattern() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select replace(
        'L+(?:\+\+)?|L*[0-9](?:[.,][0-9]+)+L*|[a-z]#(?![[:alpha:]])',
        'L',
        '[[:alnum:]\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0900-\u0963\u0966-\u0dff]'
    )
$$;


--
-- Name: words(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.words(raw text) RETURNS SETOF text
    LANGUAGE plpgsql IMMUTABLE ROWS 2 PARALLEL SAFE
    AS $_$
declare
    folded text := sitedex.fold(raw);
begin
    if folded collate "C" ~ '^[a-z0-9]+$' then
        return next left(folded, 64);
        return;
    end if;
    if folded collate "C" ~ ('[' || sitedex.unspaced_letters() || ']') then
        folded := sitedex.spaced(folded);
    end if;
    return query
    select left(matched[1], 64) collate "default"
    from regexp_matches(
        folded collate "und-x-icu", sitedex.word_pattern() || '|[' || sitedex.unspaced_letters() || ']+', 'g'
    ) as matched;
end
$_$;


--
-- Name: site; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.site (
    id integer NOT NULL,
    name text NOT NULL,
    is_configured boolean DEFAULT false NOT NULL,
    stemmers text,
    field_names text[] DEFAULT '{}'::text[] NOT NULL,
    landings jsonb DEFAULT '{}'::jsonb NOT NULL,
    rejected_entries integer DEFAULT 0 NOT NULL
);


--
-- Name: all_documents; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.all_documents AS
 SELECT site.name AS site,
    (document.url COLLATE "default") AS url,
    document.title,
    document.description,
    document.keywords,
    document.tags,
    document.author,
    document.published_at,
    document.language,
    document.content_type,
    document.file_type,
    document.latitude,
    document.longitude,
    document.metadata,
    document.content,
    document.clean_text,
    document.search_vector,
    document.indexed_at,
    document.fields
   FROM (sitedex.document
     JOIN sitedex.site ON ((site.id = document.site_id)));


--
-- Name: documents; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.documents AS
 SELECT all_documents.site,
    all_documents.url,
    all_documents.title,
    all_documents.description,
    all_documents.keywords,
    all_documents.tags,
    all_documents.author,
    all_documents.published_at,
    all_documents.language,
    all_documents.content_type,
    all_documents.file_type,
    all_documents.latitude,
    all_documents.longitude,
    all_documents.metadata,
    all_documents.content,
    all_documents.clean_text,
    all_documents.search_vector,
    all_documents.indexed_at,
    all_documents.fields
   FROM sitedex.all_documents
  WHERE (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL))
UNION ALL
 SELECT granted_rows.site,
    granted_rows.url,
    granted_rows.title,
    granted_rows.description,
    granted_rows.keywords,
    granted_rows.tags,
    granted_rows.author,
    granted_rows.published_at,
    granted_rows.language,
    granted_rows.content_type,
    granted_rows.file_type,
    granted_rows.latitude,
    granted_rows.longitude,
    granted_rows.metadata,
    granted_rows.content,
    granted_rows.clean_text,
    granted_rows.search_vector,
    granted_rows.indexed_at,
    granted_rows.fields
   FROM sitedex.granted_rows(NULL::sitedex.all_documents) granted_rows(site, url, title, description, keywords, tags, author, published_at, language, content_type, file_type, latitude, longitude, metadata, content, clean_text, search_vector, indexed_at, fields)
  WHERE (NOT (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL)));


--
-- Name: app_pages; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.app_pages AS
 SELECT documents.site,
    documents.url,
    documents.title
   FROM sitedex.documents;


--
-- Name: app_pears; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.app_pears AS
 SELECT search.url,
    search.title,
    search.snippet
   FROM sitedex.search('pears'::text) search(url, title, snippet, score, site, content_type, file_type, description, author, language, keywords, tags, published_at, latitude, longitude, distance_km);


--
-- Name: alembic_version; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: change_horizon; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.change_horizon (
    site text NOT NULL,
    change_id bigint NOT NULL
);


--
-- Name: all_change_horizons; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.all_change_horizons AS
 SELECT change_horizon.site,
    change_horizon.change_id
   FROM sitedex.change_horizon;


--
-- Name: change; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.change (
    id bigint NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    site text NOT NULL,
    former_site text,
    url text NOT NULL COLLATE pg_catalog."C",
    change text NOT NULL,
    CONSTRAINT change_change_check CHECK ((change = ANY (ARRAY['added'::text, 'changed'::text, 'removed'::text])))
);


--
-- Name: all_changes; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.all_changes AS
 SELECT change.id AS change_id,
    change.site,
    change.former_site,
    (change.url COLLATE "default") AS url,
    change.change,
    change.changed_at
   FROM sitedex.change;


--
-- Name: all_embedding_models; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.all_embedding_models AS
 SELECT site.name AS site,
    (embedding_model.settings ->> 'model'::text) AS model,
    embedding_model.dimensions,
    embedding_model.fingerprint,
    embedding_model.settings
   FROM (sitedex.embedding_model
     JOIN sitedex.site ON ((site.id = embedding_model.site_id)));


--
-- Name: all_sections; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.all_sections AS
 SELECT site.name AS site,
    (document.url COLLATE "default") AS url
   FROM (sitedex.document
     JOIN sitedex.site ON ((site.id = document.site_id)));


--
-- Name: crawl; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.crawl (
    id bigint NOT NULL,
    site_id integer NOT NULL,
    kind text NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    reason text,
    message text,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    documents_before integer DEFAULT 0 NOT NULL,
    admitted integer DEFAULT 0 NOT NULL,
    requested integer DEFAULT 0 NOT NULL,
    loaded integer DEFAULT 0 NOT NULL,
    unchanged integer DEFAULT 0 NOT NULL,
    skipped integer DEFAULT 0 NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    removed integer DEFAULT 0 NOT NULL,
    held integer DEFAULT 0 NOT NULL,
    documents integer DEFAULT 0 NOT NULL,
    unstored integer DEFAULT 0 NOT NULL,
    login_worker_id bigint,
    login_failure text,
    not_due integer DEFAULT 0 NOT NULL,
    extracted integer DEFAULT 0 NOT NULL,
    cleaned integer DEFAULT 0 NOT NULL,
    other_requests integer DEFAULT 0 NOT NULL,
    checks_assets boolean DEFAULT false NOT NULL,
    CONSTRAINT crawl_status_check CHECK ((status = ANY (ARRAY['running'::text, 'succeeded'::text, 'failed'::text]))),
    CONSTRAINT only_an_open_crawl_has_no_end CHECK (((status = 'running'::text) = (finished_at IS NULL)))
);


--
-- Name: link; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.link (
    source_id bigint NOT NULL,
    target_id bigint,
    href text,
    anchor_text text NOT NULL,
    depth_step smallint DEFAULT 1,
    fragments text,
    CONSTRAINT a_link_has_a_target_or_a_bad_href CHECK (((target_id IS NULL) <> (href IS NULL)))
);


--
-- Name: link_targets; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.link_targets AS
 SELECT page.id,
    page.site_id,
    page.url,
    page.role,
    page.is_asset,
    page.found_via,
    (page.redirects || target.redirects) AS redirects,
    NULLIF(COALESCE(target.redirects[cardinality(target.redirects)], page.redirects[cardinality(page.redirects)]), page.url) AS final_url,
    page.http_status AS first_status,
    outcome.http_status,
    outcome.reason,
    outcome.detail,
    outcome.failing_since,
        CASE
            WHEN (outcome.reason = ANY (ARRAY['not_found'::text, 'soft_404'::text, 'redirect_loop'::text, 'bad_redirect'::text])) THEN 'broken'::text
            WHEN (outcome.reason = 'http_error'::text) THEN
            CASE
                WHEN ((outcome.http_status = 400) AND ((outcome.role <> 'check'::text) OR (outcome.host = ( SELECT page_1.host
                   FROM sitedex.page page_1
                  WHERE (page_1.id = outcome.found_on_id))))) THEN 'broken'::text
                WHEN ((outcome.http_status = 408) OR ((outcome.http_status >= 500) AND (outcome.http_status <= 599))) THEN 'unreachable'::text
                ELSE 'blocked'::text
            END
            WHEN (outcome.reason = 'bot_challenge'::text) THEN 'blocked'::text
            WHEN (outcome.reason = ANY (ARRAY['timeout'::text, 'connection_error'::text, 'tls_error'::text, 'host_down'::text])) THEN 'unreachable'::text
            WHEN ((outcome.reason = 'robots_unreachable'::text) AND (outcome.detail !~~ 'HTTP %'::text)) THEN 'unreachable'::text
            ELSE NULL::text
        END AS verdict,
        CASE
            WHEN ((outcome.reason IS NULL) AND (outcome.stage = 'fetch'::text)) THEN 'unfinished'::text
            WHEN (outcome.reason = ANY (ARRAY['max_pages'::text, 'max_depth'::text])) THEN 'limit'::text
            WHEN (outcome.reason = 'robots_disallowed'::text) THEN 'robots'::text
            WHEN ((outcome.reason = 'robots_unreachable'::text) AND (outcome.detail ~~ 'HTTP %'::text)) THEN 'robots_error'::text
            WHEN (outcome.reason = 'nofollow'::text) THEN 'nofollow'::text
            WHEN ((outcome.reason = 'out_of_scope'::text) AND (outcome.detail IS NULL)) THEN 'external_off'::text
            WHEN ((outcome.reason = 'out_of_scope'::text) AND (outcome.role = 'page'::text)) THEN 'rule'::text
            WHEN (outcome.reason = ANY (ARRAY['excluded'::text, 'trap'::text, 'url_too_long'::text, 'removed'::text, 'private_address'::text])) THEN 'rule'::text
            WHEN (outcome.reason = ANY (ARRAY['folder_unavailable'::text, 'file_unreadable'::text, 'worker_lost'::text])) THEN 'unfinished'::text
            ELSE NULL::text
        END AS unchecked_for
   FROM ((sitedex.page
     LEFT JOIN LATERAL ( SELECT target_1.id,
            target_1.site_id,
            target_1.url,
            target_1.host,
            target_1.role,
            target_1.found_via,
            target_1.found_on_id,
            target_1.link_text,
            target_1.depth,
            target_1.is_asset,
            target_1.in_sitemap,
            target_1.added_by,
            target_1.tags,
            target_1.crawl_id,
            target_1.stage,
            target_1.priority,
            target_1.due_at,
            target_1.attempts,
            target_1.claims,
            target_1.worker_id,
            target_1.status,
            target_1.reason,
            target_1.detail,
            target_1.http_status,
            target_1.content_type,
            target_1.size_bytes,
            target_1.viewstate_bytes,
            target_1.redirects,
            target_1.checked_at,
            target_1.checked_in,
            target_1.failing_since,
            target_1.etag,
            target_1.last_modified,
            target_1.body_hash,
            target_1.body_reason,
            target_1.survey_rules,
            target_1.extract_rules,
            target_1.clean_rules,
            target_1.recheck_interval,
            target_1.canonical_url,
            target_1.text_hash,
            target_1.duplicate_of_id,
            target_1.duplicate_of_hash,
            target_1.likeness,
            target_1.indexed_likeness,
            target_1.text_likeness,
            target_1.indexed_text_likeness,
            target_1.barren_pages,
            target_1.script_failures,
            target_1.hreflang_url,
            target_1.sitemap_id,
            target_1.link_texts
           FROM sitedex.page target_1
          WHERE ((page.status = 'redirected'::text) AND (target_1.site_id = page.site_id) AND (target_1.url = page.redirects[cardinality(page.redirects)]))
         LIMIT 1) target ON (true))
     CROSS JOIN LATERAL ( SELECT own.id,
            own.site_id,
            own.url,
            own.host,
            own.role,
            own.found_via,
            own.found_on_id,
            own.link_text,
            own.depth,
            own.is_asset,
            own.in_sitemap,
            own.added_by,
            own.tags,
            own.crawl_id,
            own.stage,
            own.priority,
            own.due_at,
            own.attempts,
            own.claims,
            own.worker_id,
            own.status,
            own.reason,
            own.detail,
            own.http_status,
            own.content_type,
            own.size_bytes,
            own.viewstate_bytes,
            own.redirects,
            own.checked_at,
            own.checked_in,
            own.failing_since,
            own.etag,
            own.last_modified,
            own.body_hash,
            own.body_reason,
            own.survey_rules,
            own.extract_rules,
            own.clean_rules,
            own.recheck_interval,
            own.canonical_url,
            own.text_hash,
            own.duplicate_of_id,
            own.duplicate_of_hash,
            own.likeness,
            own.indexed_likeness,
            own.text_likeness,
            own.indexed_text_likeness,
            own.barren_pages,
            own.script_failures,
            own.hreflang_url,
            own.sitemap_id,
            own.link_texts
           FROM sitedex.page own
          WHERE (own.id = COALESCE(target.id, page.id))
         LIMIT 1) outcome)
  WHERE ((page.reason IS NOT NULL) OR ((page.stage = 'fetch'::text) AND (page.worker_id IS NULL)));


--
-- Name: live_links; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.live_links AS
 SELECT source.site_id,
    source.url AS found_on,
    link.source_id,
    link.target_id,
    link.href,
    link.anchor_text,
    link.fragments
   FROM (sitedex.link
     JOIN sitedex.page source ON ((source.id = link.source_id)))
  WHERE ((source.status <> ALL (ARRAY['gone'::text, 'redirected'::text])) AND ((source.status <> 'skipped'::text) OR (source.reason = ANY (ARRAY['noindex'::text, 'no_text'::text, 'javascript_shell'::text, 'left_out'::text]))));


--
-- Name: referrers; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.referrers AS
 SELECT live_links.target_id,
    live_links.found_on,
    live_links.anchor_text
   FROM sitedex.live_links
UNION ALL
 SELECT page.id AS target_id,
    COALESCE(referrer.url, ("substring"(page.url, '.*?//.*?/'::text) || 'robots.txt'::text)) AS found_on,
    NULL::text AS anchor_text
   FROM (sitedex.page
     LEFT JOIN sitedex.page referrer ON ((referrer.id =
        CASE
            WHEN page.in_sitemap THEN page.sitemap_id
            ELSE page.found_on_id
        END)))
  WHERE (((page.in_sitemap AND (page.sitemap_id IS NOT NULL)) OR ((page.role = 'listing'::text) AND (page.found_via = ANY (ARRAY['robots'::text, 'link'::text])))) AND (page.crawl_id >= ( SELECT max(crawl.id) AS max
           FROM sitedex.crawl
          WHERE ((crawl.site_id = page.site_id) AND (crawl.kind = 'crawl'::text)))));


--
-- Name: broken_links; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.broken_links AS
 SELECT site.name AS site,
    link_targets.url,
    referrers.found_on,
    referrers.anchor_text,
    link_targets.http_status,
    link_targets.verdict,
    link_targets.failing_since AS since,
    link_targets.reason,
    link_targets.is_asset,
    link_targets.final_url
   FROM ((sitedex.link_targets
     JOIN sitedex.site ON ((site.id = link_targets.site_id)))
     JOIN sitedex.referrers ON ((referrers.target_id = link_targets.id)))
  WHERE (link_targets.verdict IS NOT NULL);


--
-- Name: change_counter; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.change_counter (
    last_id bigint NOT NULL
);


--
-- Name: change_horizons; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.change_horizons AS
 SELECT all_change_horizons.site,
    all_change_horizons.change_id
   FROM sitedex.all_change_horizons
  WHERE (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL))
UNION ALL
 SELECT granted_rows.site,
    granted_rows.change_id
   FROM sitedex.granted_rows(NULL::sitedex.all_change_horizons) granted_rows(site, change_id)
  WHERE (NOT (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL)));


--
-- Name: changes; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.changes AS
 SELECT feed.change_id,
    COALESCE(feed.former_site, feed.site) AS site,
    feed.url,
    feed.change,
    feed.changed_at
   FROM ( SELECT all_changes.change_id,
            all_changes.site,
            all_changes.former_site,
            all_changes.url,
            all_changes.change,
            all_changes.changed_at
           FROM sitedex.all_changes
          WHERE (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL))
        UNION ALL
         SELECT granted_rows.change_id,
            granted_rows.site,
            granted_rows.former_site,
            granted_rows.url,
            granted_rows.change,
            granted_rows.changed_at
           FROM sitedex.granted_rows(NULL::sitedex.all_changes) granted_rows(change_id, site, former_site, url, change, changed_at)
          WHERE (NOT (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL)))) feed;


--
-- Name: collection; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.collection (
    site_id integer NOT NULL,
    stemmer text NOT NULL COLLATE pg_catalog."C",
    documents integer NOT NULL,
    sections bigint NOT NULL,
    words bigint NOT NULL
);


--
-- Name: content; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.content (
    page_id bigint NOT NULL,
    declared_type text,
    body bytea,
    extracted bytea,
    margin_hashes bigint[],
    cleaned bytea,
    media_type text,
    is_nofollow boolean DEFAULT false NOT NULL,
    anchors text,
    selected_link_texts text[]
);
ALTER TABLE ONLY sitedex.content ALTER COLUMN body SET STORAGE EXTERNAL;
ALTER TABLE ONLY sitedex.content ALTER COLUMN extracted SET STORAGE EXTERNAL;
ALTER TABLE ONLY sitedex.content ALTER COLUMN cleaned SET STORAGE EXTERNAL;


--
-- Name: crawl_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.crawl ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.crawl_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: crawls; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.crawls AS
 SELECT site.name AS site,
    crawl.id AS crawl_id,
    crawl.status,
    crawl.reason,
    crawl.started_at,
    crawl.finished_at,
    crawl.requested,
    crawl.loaded,
    crawl.unchanged,
    crawl.skipped,
    crawl.failed,
    crawl.removed,
    crawl.held,
    crawl.documents,
    crawl.kind,
    crawl.message,
    crawl.not_due,
    crawl.extracted,
    crawl.cleaned,
    crawl.other_requests
   FROM (sitedex.crawl
     JOIN sitedex.site ON ((site.id = crawl.site_id)));


--
-- Name: embedded_document; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.embedded_document (
    page_id bigint NOT NULL,
    model_id integer NOT NULL,
    digest bigint NOT NULL,
    text_hashes bigint[] NOT NULL,
    sections integer[] NOT NULL
);


--
-- Name: embedding_model_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.embedding_model ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.embedding_model_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: embedding_models; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.embedding_models AS
 SELECT all_embedding_models.site,
    all_embedding_models.model,
    all_embedding_models.dimensions,
    all_embedding_models.fingerprint,
    all_embedding_models.settings
   FROM sitedex.all_embedding_models
  WHERE (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL))
UNION ALL
 SELECT granted_rows.site,
    granted_rows.model,
    granted_rows.dimensions,
    granted_rows.fingerprint,
    granted_rows.settings
   FROM sitedex.granted_rows(NULL::sitedex.all_embedding_models) granted_rows(site, model, dimensions, fingerprint, settings)
  WHERE (NOT (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL)));


--
-- Name: event; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.event (
    id bigint NOT NULL,
    page_id bigint NOT NULL,
    worker_id bigint NOT NULL,
    occurred_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    http_status smallint,
    stage text NOT NULL,
    outcome text NOT NULL,
    reason text,
    detail text,
    content_hash text
);


--
-- Name: event_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.event ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: host; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.host (
    name text NOT NULL COLLATE pg_catalog."C",
    last_request_at timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    paused_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    refusals integer DEFAULT 0 NOT NULL,
    refusing_since timestamp with time zone
);


--
-- Name: host_visitor; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.host_visitor (
    host text NOT NULL COLLATE pg_catalog."C",
    worker_id bigint NOT NULL,
    delay double precision NOT NULL,
    concurrency integer NOT NULL,
    lanes integer DEFAULT 0 NOT NULL
);


--
-- Name: run; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.run (
    id bigint NOT NULL,
    site_id integer NOT NULL,
    crawl_id bigint NOT NULL,
    request jsonb NOT NULL,
    dag_id text,
    dag_run_id text,
    clear_number integer DEFAULT 0 NOT NULL,
    embedding_failure text
);


--
-- Name: worker; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.worker (
    id bigint NOT NULL,
    run_id bigint NOT NULL,
    site_id integer NOT NULL,
    stage text NOT NULL,
    task_id text,
    map_index integer,
    try_number integer,
    lease_until timestamp with time zone
);


--
-- Name: lineage; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.lineage AS
 SELECT site.name AS site,
    run.crawl_id,
    page.url,
    event.stage,
    event.outcome,
    event.reason,
    event.http_status,
    event.occurred_at,
    run.dag_id,
    run.dag_run_id AS run_id,
    worker.task_id,
    worker.map_index,
    worker.try_number,
    event.detail,
    event.content_hash
   FROM ((((sitedex.event
     JOIN sitedex.page ON ((page.id = event.page_id)))
     JOIN sitedex.site ON ((site.id = page.site_id)))
     JOIN sitedex.worker ON ((worker.id = event.worker_id)))
     JOIN sitedex.run ON ((run.id = worker.run_id)));


--
-- Name: page_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.page ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.page_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pending_change; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.pending_change (
    id bigint NOT NULL,
    site text NOT NULL,
    former_site text,
    change text NOT NULL,
    urls text[] NOT NULL
);


--
-- Name: pending_change_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.pending_change ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.pending_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pending_statistics; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE UNLOGGED TABLE sitedex.pending_statistics (
    id bigint NOT NULL,
    site_id integer NOT NULL,
    stemmer text NOT NULL COLLATE pg_catalog."C",
    documents integer NOT NULL,
    sections bigint NOT NULL,
    words bigint NOT NULL,
    term_ids bigint[],
    term_documents integer[],
    term_tiers bigint[]
);
ALTER TABLE ONLY sitedex.pending_statistics ALTER COLUMN term_ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY sitedex.pending_statistics ALTER COLUMN term_documents SET STORAGE EXTERNAL;
ALTER TABLE ONLY sitedex.pending_statistics ALTER COLUMN term_tiers SET STORAGE EXTERNAL;


--
-- Name: pending_statistics_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.pending_statistics ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.pending_statistics_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pin; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.pin (
    query text NOT NULL COLLATE pg_catalog."C",
    site_id integer NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL
);


--
-- Name: reader; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.reader (
    role regrole NOT NULL,
    sites text[]
);


--
-- Name: request; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.request (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    body jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    used_by text
);


--
-- Name: run_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.run ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.run_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: section; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.section (
    page_id bigint NOT NULL,
    "position" integer NOT NULL,
    start integer NOT NULL,
    length integer NOT NULL,
    word_count integer NOT NULL,
    anchor text,
    headings text[] NOT NULL,
    heading text NOT NULL COLLATE pg_catalog."C",
    context text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY sitedex.section ALTER COLUMN anchor SET STATISTICS 0;
ALTER TABLE ONLY sitedex.section ALTER COLUMN headings SET STATISTICS 0;
ALTER TABLE ONLY sitedex.section ALTER COLUMN heading SET STATISTICS 0;
ALTER TABLE ONLY sitedex.section ALTER COLUMN heading SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.section ALTER COLUMN context SET STATISTICS 0;
ALTER TABLE ONLY sitedex.section ALTER COLUMN context SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.section ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY sitedex.section ALTER COLUMN body SET STORAGE MAIN;
ALTER TABLE ONLY sitedex.section ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: sections; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.sections AS
 SELECT document.site,
    document.url,
    part."position",
    part.anchor,
    part.section,
    part.markdown
   FROM ( SELECT all_sections.site,
            all_sections.url
           FROM sitedex.all_sections
          WHERE (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL))
        UNION ALL
         SELECT granted_rows.site,
            granted_rows.url
           FROM sitedex.granted_rows(NULL::sitedex.all_sections) granted_rows(site, url)
          WHERE (NOT (sitedex.is_planned_for_all_sites() AND (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL)))) document,
    LATERAL sitedex.sections_of(document.site, document.url) part("position", anchor, section, markdown);


--
-- Name: site_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.site ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.site_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: sketch; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.sketch (
    page_id bigint NOT NULL,
    hashes bigint[] NOT NULL,
    keys bigint[] DEFAULT '{}'::bigint[] NOT NULL
);
ALTER TABLE ONLY sitedex.sketch ALTER COLUMN keys SET STATISTICS 0;


--
-- Name: takedown; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.takedown (
    url text NOT NULL COLLATE pg_catalog."C",
    site text,
    asked_for text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: term; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.term (
    id bigint NOT NULL,
    site_id integer NOT NULL,
    documents integer NOT NULL,
    tiers bigint NOT NULL
)
WITH (fillfactor='85');


--
-- Name: topic_crawl; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.topic_crawl (
    crawl_id bigint NOT NULL,
    topic text NOT NULL,
    requests integer DEFAULT 0 NOT NULL,
    results integer DEFAULT 0 NOT NULL,
    seconds double precision DEFAULT 0 NOT NULL,
    has_searched boolean DEFAULT false NOT NULL,
    search_failure text,
    id bigint NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    stopped_at timestamp with time zone,
    is_current boolean DEFAULT false NOT NULL
);


--
-- Name: topic_crawl_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.topic_crawl ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.topic_crawl_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: topic_result; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.topic_result (
    topic_crawl_id bigint NOT NULL,
    page_id bigint NOT NULL,
    matching_words integer NOT NULL,
    matching_links integer NOT NULL,
    score real NOT NULL
);


--
-- Name: topic_results; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.topic_results AS
 SELECT DISTINCT ON (topic_crawl.id, document.page_id) topic_crawl.topic,
    (document.url COLLATE "default") AS url,
    document.title,
    topic_result.matching_words,
    topic_result.matching_links,
    topic_result.score,
    topic_crawl.started_at AS explored_at
   FROM (((sitedex.topic_crawl
     JOIN sitedex.topic_result ON ((topic_result.topic_crawl_id = topic_crawl.id)))
     JOIN sitedex.page ON ((page.id = topic_result.page_id)))
     JOIN sitedex.document ON ((document.page_id = COALESCE(page.duplicate_of_id, page.id))))
  WHERE topic_crawl.is_current
  ORDER BY topic_crawl.id, document.page_id, topic_result.score DESC;


--
-- Name: topics; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.topics AS
 SELECT DISTINCT ON ((sitedex.fold(topic_crawl.topic))) topic_crawl.topic,
    topic_crawl.crawl_id,
    topic_crawl.started_at AS explored_at,
        CASE
            WHEN (topic_crawl.stopped_at IS NULL) THEN crawl.status
            ELSE 'stopped'::text
        END AS status,
        CASE
            WHEN (topic_crawl.stopped_at IS NULL) THEN crawl.reason
            ELSE NULL::text
        END AS reason,
        CASE
            WHEN (topic_crawl.stopped_at IS NULL) THEN crawl.message
            ELSE NULL::text
        END AS message,
    max(topic_crawl.started_at) FILTER (WHERE topic_crawl.is_current) OVER (PARTITION BY (sitedex.fold(topic_crawl.topic))) AS results_from
   FROM (sitedex.topic_crawl
     JOIN sitedex.crawl ON ((crawl.id = topic_crawl.crawl_id)))
  ORDER BY (sitedex.fold(topic_crawl.topic)), topic_crawl.crawl_id DESC, topic_crawl.stopped_at DESC;


--
-- Name: urls; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.urls AS
 SELECT site.name AS site,
    page.url,
        CASE
            WHEN (document.page_id IS NULL) THEN page.status
            ELSE 'indexed'::text
        END AS status,
    page.reason,
    page.http_status,
    page.depth,
    referrer.url AS found_on,
    page.size_bytes,
    page.viewstate_bytes,
    page.detail,
    page.found_via,
    page.content_type,
    page.redirects,
    page.checked_at,
    page.failing_since,
    page.crawl_id
   FROM (((sitedex.page
     JOIN sitedex.site ON ((site.id = page.site_id)))
     LEFT JOIN sitedex.page referrer ON ((referrer.id = page.found_on_id)))
     LEFT JOIN sitedex.document ON ((document.page_id = page.id)))
  WHERE ((page.found_via <> 'guess'::text) OR (page.reason = 'listing'::text));


--
-- Name: word; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.word (
    term_id bigint NOT NULL,
    site_id integer NOT NULL,
    is_noise boolean NOT NULL,
    stemmer text NOT NULL COLLATE pg_catalog."C",
    word text NOT NULL COLLATE pg_catalog."C",
    lookup text NOT NULL COLLATE pg_catalog."C",
    lexeme text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: word_pairs; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.word_pairs (
    page_id bigint NOT NULL,
    bloom bytea NOT NULL
);
ALTER TABLE ONLY sitedex.word_pairs ALTER COLUMN bloom SET STATISTICS 0;
ALTER TABLE ONLY sitedex.word_pairs ALTER COLUMN bloom SET STORAGE MAIN;


--
-- Name: worker_id_seq; Type: SEQUENCE; Schema: sitedex; Owner: -
--

ALTER TABLE sitedex.worker ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME sitedex.worker_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.alembic_version (version_num) FROM stdin;
0010
\.


--
-- Data for Name: change; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.change (id, changed_at, site, former_site, url, change) FROM stdin;
1798703433922830	2026-12-31 07:50:33.922979+00	orchard	\N	http://orchard.example/	added
1798703433922831	2026-12-31 07:50:33.922979+00	orchard	\N	http://orchard.example/pears	added
1798703433922832	2026-12-31 07:50:33.922979+00	orchard	\N	http://orchard.example/grafting.pdf	added
1798703433922833	2026-12-31 07:50:33.922979+00	orchard	\N	http://orchard.example/blossom.jpg	added
1798703433922834	2026-12-31 07:50:33.922979+00	orchard	\N	http://orchard.example/members	added
1798703433923397	2026-12-31 07:50:33.923443+00	orchard	\N	http://orchard.example/de	added
1798703433923496	2026-12-31 07:50:33.923521+00	orchard	\N	http://orchard.example/fr	added
1798703433923556	2026-12-31 07:50:33.923576+00	orchard	\N	http://orchard.example/ja	added
1798703434597591	2026-12-31 07:50:34.59767+00	office	\N	http://office.example/	added
1798703435636802	2026-12-31 07:50:35.636914+00	wiki	\N	http://wiki.example/	added
1798703435636803	2026-12-31 07:50:35.636914+00	wiki	\N	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000000	added
1798703435636804	2026-12-31 07:50:35.636914+00	wiki	\N	http://wiki.example/report.txt?token=signed4download	added
1798703435636805	2026-12-31 07:50:35.636914+00	wiki	\N	http://wiki.example/rules	added
1798703443607571	2026-12-31 07:50:43.607775+00	wiki	\N	http://wiki.example/	changed
1798703443608034	2026-12-31 07:50:43.608079+00	wiki	\N	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000001	added
1798703450336196	2026-12-31 07:50:50.336346+00	wiki	\N	http://wiki.example/	changed
1798703450336530	2026-12-31 07:50:50.336564+00	wiki	\N	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000002	added
1798703457654908	2026-12-31 07:50:57.655103+00	orchard	\N	http://orchard.example/quince	added
1798703459907504	2026-12-31 07:50:59.90766+00	orchard	\N	http://orchard.example/members	removed
1798703466435135	2026-12-31 07:51:06.435321+00	topics	\N	http://orchard.example/quince	added
\.


--
-- Data for Name: change_counter; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.change_counter (last_id) FROM stdin;
1798703466435135
\.


--
-- Data for Name: change_horizon; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.change_horizon (site, change_id) FROM stdin;
\.


--
-- Data for Name: collection; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.collection (site_id, stemmer, documents, sections, words) FROM stdin;
1	german_stem	1	1	10
1	french_stem	1	1	10
1	simple	1	1	1
2	english_stem	1	1	13
3	english_stem	6	7	481
1	english_stem	5	5	46
7	english_stem	1	1	11
\.


--
-- Data for Name: content; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.content (page_id, declared_type, body, extracted, margin_hashes, cleaned, media_type, is_nofollow, anchors, selected_link_texts) FROM stdin;
1	text/html; charset=utf-8	\N	\\x785e458c410ac2401004bf32f439e83def103c88c8b2199385c98cecb6a084fc5d224aae55d5bd2087539d37be1f8a1ed4178f136743877b31fdf31f62a16dd96952899aa7540774b0e4e3338d9b504787a69925bca1bf2cdf47f438abe5985518c27d2cc907296c123608ab6a3b60bdae1f81b7342c	{}	\N	text/html	f		\N
3	text/html; charset=utf-8	\N	\\x785e558c410ac2400c45af12b22e5504373d850b772232d6b4339826c324524be9dda5a28b6edf7fffcdd8aa3889df7cca840d3abd7d177d60acb04b4c7ffe439e9c57ed44a54c902914c30a3948ff0afd3a90608546ad2715c3e6327f8bdb07949449c058479e40053c1288168f3006e61ace91e0cec19c1e3006cb06aefa84c3710fdaadf650e3725d3e6f98419e	{}	\N	text/html	f		\N
4	text/html; charset=utf-8	\N	\\x785e558c410ac2400c45af12b22e5504373d850b772232d6b4339826c324524be9dda5a28b6edf7fffcdd8aa3889df7cca840d3abd7d177d60acb04b4c7ffe439e9c57ed44a54c902914c30a3948ff0afd3a90608546ad2715c3e6327f8bdb07949449c058479e40053c1288168f3006e61ace91e0cec19c1e3006cb06aefa84c3710fdaadf650e3725d3e6f98419e	{}	\N	text/html	f		\N
5	text/html; charset=utf-8	\N	\\x785e358c3d0e82401046af32999a684fa7b1b7a034c62cf0b16eb23f64675009e136dc848b198cb4efbdbc899b1415511f3af6e092151f3d3e35782eb8731e3bff2375eab7ec5a8bda75c98ac8057b13ed60ec265a70c182465d8ac2e56dfa1db9e48b11aa4651046a91e98cf7ba88200fd1d20b5952b64aad0319af8874ea3bf87a5d86007281aa1402f281e7fbfc057d77410c	{}	\N	text/html	f		\N
6	text/html; charset=utf-8	\N	\\x785e35cc410a83400c46e1ab84aca5dd7b86aebb29a54c875f1d88193b89d2221ec87378b162a9db8fc79b396675a83ffc33806b76bcfddc792f5c71930487ffc993cb9e5d515a14e38a25683b8676c7a670c586e829ab717d9b7f37aef902a321f77d42310a1a13d4c8b23a794822db6a14bbf01a415d9a506808850446cf6dd56d9db2c04ebcdc972ff4143f8a	{}	\N	text/html	f		\N
7	text/html; charset=utf-8	\N	\\x785e35cc410a82501485e1bddcb1d0dcad4484c8cb8cd733f0068508dd374c28b0200269aae50a9ab49983cf6d8491d38f73fe8cc2c4b0323ce7fd46914fac763c59f25a93478b58abd1ffc431eb61e61e956bde5d5592473a30d13688065e05e451aa428e1393923fcd7e3df2a9af0b480b79c11690c68d77480d7b84bd40aeb065773ef5cf1672837c20771c2ce5b3fc0b22a54e7d	{}	\N	text/html	f		\N
9	image/jpeg	\N	\\x785e358b416e84301004bf62f5d9bb6b9170f139d7bc2132307126b267101e0e08f18e3c281f8b88d8635757ed18558cc43e6c9b09115c53a6c7f74c191e9f5ce8795cc8d8cae9bdeb42f098a88d0bcfc62a88784bb5a9b8a1686b5addb039fb2297939d6a4992d794cf98e47f1bdb3a1162dfddbbdea3a8e48bdcba7bef51c9d2942c21ee98b89234566988780dc1fdfeb89710701c7f614740b4	{}	\N	image/jpeg	f	\N	\N
24	text/html; charset=utf-8	\N	\\x785e35cc410ac2301445d1ad7cfeb8e8bc7b70e64c44d2f4b50d243f2579014be9dea5a2d3c3e5eeeab311c617b715da2bf1e675618adae91422fefe2306c633bb056b44d54ea3b3b9b9f94498765ae119b255ed1ffbf7a6bdde1788cf29051210371760146619da264e7c1851642da855064cb940b8405c634b76d1e3797c00ce2139fb	{}	\\x785e65534d6fdb300cfd2bc2bbe84234f580b5986e4376dd6db73408149bb18dca9221d36b8d22ff7da01c675f17897826f91e1fe50fcc39c0a11319dd6e972e97bee6077ef7c3187837f471169e40a853148e729265643808bfcbae93218070e9036ff80d925e82a67dbfd7373cd5b91fa54f112ece21105e79794bb999e00e4782f8f616f959ba94b7ac713e877eeab83979d9b0e0633bfb5619388210bcf432377cff9e62fb1730b0f8c68b87fbb8aa600e4aabf16d2e38fce8d8d469187a1166e3dbccdc1849e63c2fc69bba6f389b31f33499335f5266231d1b3fcb3cc40710069f5f9bf4769f6ef4d3e45bd6990e153dd2d3e3f148a803fb7852f77ebbf312ffa355ce3f19571a1084f3a0ca31090f03e7e240ab069d1401612cbe1c60caee0c082ff1258200ba6347c2c4b5eea2c82b820fc72292aa8a5046339b2a637c9bd9a817c50ce38d59c5ddfcd80c59cb56ade61fc642e973dd9d7e722dba5ed8a2c6baea2b55cfdf8cddf8ac7bda1bab9cd63def8d3dcf8b755ff6c61652ebaa6a6f6c61b6aefaa4a985d1baeaf31e84b7f54d7da0b4d705ac91bad7e993d15317bfb229b2c520282d377025d092a4150984f3bcc09593e035419ba8226d506e42510577bb09ab315ab6068455ab96afc19510533ff1e926fb50faded357ad92a0fe2d31c565d0951daf842ef3457f84d39cc3f6e8ce294d02575d7f0168c94559	text/html	f		\N
22	text/html; charset=utf-8	\N	\\x785e358c410ac2301045af32cc3ae8beb710972212eab41d994c34f9154be9dd2545b7effdff56eeb3431c372c4fe18e211f1c2724e3c0839afcf90f41616d769ad57ba187982d1cd8a28f731c9b11e7c0557a68f6cadd65dd93dcf15953924298845efbbbd2ec506b64a158846a1e1028fa9d2a4a546f26517e4b711d271c78bb6e5f73143e49	{}	\N	text/html	f		\N
14	text/html; charset=utf-8	\N	\\x785eedd84d8bdb301006e0bf324c2e5d70e2d0a34b298516da5ba8033dd8a628d6d852238f8235c10949fe7b513e16f6b27b2d8b7490edb19e617c7bf1095bcf422c7fe4b8232c50e820b991c161869d75f4a8df4b62c5c563bfedd662864e71bf577dac106386815ab19e0316d5e9da0a0bfc454a831882c14f967b18f78e026ca8f323c1d1ef21881ae57182c6056638a871abfdc40f5edddf3efbe68311d915793ed9ad5dd0410d3b47f9b5f5a7bf8142b09eadfedc11e94eb5b4dc28ddaa8e962fd7c7d96da6a757c7b964cfdfb2f6de859ae3a5e6d290aef92b84f618c79bac1850e03cf760146b47e03b50c1d4bc3604ec473110924926996492492699776f3043434a5bee031615aebd77019b0c07356eb59f180b9ccd20e6895073cd67a8e2fd2be9e6cbeac7aafc5e963fbfbd196e9ee00c31a3c039369ecfe770dfe3e3dbb105cef032b7dcfa24986082092698608209fec7102f4d868694b6dcc75f5218b355c0e6f20fa643b143	{}	\N	text/html	f		\N
20	text/html; charset=utf-8	\N	\\x785e35cc410ac2301484e1ab3c661d14b7b9815bb72212ebd806d2576946514aef2e55bbfd98f92734838baeb3de7722427c69dba92f08b8e5c2d5ffa4acb2cc0e7c7214af0828c9db476a17a523a0b2511ebc221ea76f0e117b5997aa5d48b791bfabed4cb967dd603ecd1f9a212e98	{}	\N	text/html	f		\N
16	text/html; charset=utf-8	\N	\\x785e35cc410ac2301484e1ab3c661dd4756ee0d6ad88c43ab681f4559a5194d2bb4bd56e3f66fe09cde0a2ebacf79d88105fda76ea0b026eb970f53f29ab2cb3039f1cc52b024af2f691da45e908a86c9407af88c7e99b43c45ed6a56a17d26de4ef6a3b53ee5937984ff3079a152e97	{}	\N	text/html	f		\N
23	text/html; charset=utf-8	\N	\\x785e358c410ac2301045af32cc3ae8beb710972212eab41d994c34f9154be9dd2545b7effdff56eeb3431c372c4fe18e211f1c2724e3c0839afcf90f41616d769ad57ba187982d1cd8a28f731c9b11e7c0557a68f6cadd65dd93dcf15953924298845efbbbd2ec506b64a158846a1e1028fa9d2a4a546f26517e4b711d271c78bb6e5f73143e49	{}	\N	text/html	f		\N
18	text/plain	\N	\\x785e3d8c310ac3301004bf22b61676af3fa44b1742389c8b2c107726da101be3bf07a5703bb33b3b2637aaf1c16d512450578e4b9562887895aaa758890816d63ebbf85b1151c5f2477227da0f4d2716b78674dbff29245c670db36ce12b2d64f7e780e37efc00c9cb28c4	{}	\N	text/plain	f	\N	\N
19	text/html; charset=utf-8	\N	\\x785e35cc410ac2301445d1ad84372e3aef221c381591b6796902bff992fc5a4be9dea5a2d3c3e56e18341bb33d6c7d122d8c6f3b479b040d4212fefd47964c8eec3a0b2b1a4897c7b91b0f624683cac192e68af6b67d5f6871d15efdea265daaeb19b4d059a4d332c4e4ab8bdd8b2e882e2cf427ecf7fd0323b13408	{}	\N	text/html	f		\N
25	text/html; charset=utf-8	\N	\\x785e35ccc10ac2301084e15759f65cf4dea3779f404442334d03e9ae2453b094bebbb4e8713e7e66d3c18d30beb8bea1bd121f5e27ce453b1d73c1df7fc4cc7264b72526503b2dc1d212d26130edb46160766bda3fb6f34c7bbd7ba3f8289c20b31b56498e266e52428ca84d82c5631ac86c4946af673c4ca835a35d747fee5fd71c3b7c	{}	\N	text/html	f		\N
26	text/html; charset=utf-8	\\x785e258cc10d02310c045b310d90068c2be0490316b75c2c254e94184e748fc87d469a790c5fb6f68c6f07e5a845f84f2aeafb0d2e1c160572874e4c4ea7b1eb47382d563517eef2c8a0d20e0caad0ad1d6493063cb0d16bb44a91415d87cd4c6f0f2b2bcc3eccf72ba72e9cd6e9070ad7325a	\N	\N	\N	text/html	f		\N
8	application/pdf	\N	\\x785e358d3d6a03311085af225e2d6cd20ad2a449990318130669a4151633429a656d8cef1e764dcaf7f7bd27a28ab1d8af3d3a23807a6f35925595734f191eb936fe4fdf8e556b7bf77b50b62a051e377e6c3ad244b8a00fed540e04ae1eb4daa203013f232e3492d39c6b64783492b252d9512cf0981cf7d144b83c617c37047c5549ce1676335615677a88a16ad334debc23496e32b5c38fabb9addae236ba9fe04112dfdf9d0a7f7ee0757dfd0102395364	{}	\N	application/pdf	f	\N	\N
12	text/html; charset=utf-8	\N	\\x785e358d410ac2400c45af12b21e74df73b8139130fe698363a64c2228a577976add3edeff6fe1dc2c60718df70c1e38f08ae3148fca898b56fcf98e42a36eda6902b55234831357b1f129e3c6619cd891439b390fe7e57bb80f5caa7485532b141368d67c4777920ecacd8ade60a152138993facfe99ab714cd90ee075e2feb07f9643e61	{}	\N	text/html	f		\N
21	text/html; charset=utf-8	\N	\\x785e35cc410ac2301484e1ab3c661d145ce6066edd8a48ac631b485fa5194529bdbb54edf663e69fd00c2ebace7adf8908f1a56da7be20e0960b57ff93b2ca323bf0c951bc22a0246f1fa95d948e80ca4679f08a789cbe3944ec655daa7621dd46feaeb633e59e7583f9347f009a2d2e99	{}	\N	text/html	f		\N
\.


--
-- Data for Name: crawl; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.crawl (id, site_id, kind, status, reason, message, started_at, finished_at, documents_before, admitted, requested, loaded, unchanged, skipped, failed, removed, held, documents, unstored, login_worker_id, login_failure, not_due, extracted, cleaned, other_requests, checks_assets) FROM stdin;
1	1	crawl	succeeded	\N	\N	2026-12-31 07:50:30.461003+00	2026-12-31 07:50:33.997268+00	0	10	10	8	0	1	1	0	0	8	0	\N	\N	0	9	9	1	f
2	2	crawl	succeeded	\N	\N	2026-12-31 07:50:34.024959+00	2026-12-31 07:50:34.671311+00	0	1	1	1	0	0	0	0	0	1	0	\N	\N	0	1	1	1	f
3	3	crawl	succeeded	\N	\N	2026-12-31 07:50:34.701461+00	2026-12-31 07:50:35.761845+00	0	5	5	4	0	0	1	0	0	4	0	\N	\N	0	4	4	1	f
4	3	crawl	succeeded	\N	\N	2026-12-31 07:50:39.243052+00	2026-12-31 07:50:43.682451+00	4	5	6	3	2	0	1	0	0	5	0	\N	\N	0	2	3	1	f
5	3	crawl	succeeded	\N	\N	2026-12-31 07:50:46.596577+00	2026-12-31 07:50:50.400901+00	5	6	7	3	3	0	1	0	0	6	0	\N	\N	0	2	3	1	f
6	1	add	succeeded	\N	\N	2026-12-31 07:50:52.882921+00	2026-12-31 07:50:57.893497+00	8	1	1	1	0	0	0	0	0	9	0	\N	\N	0	1	1	0	f
7	7	topic	succeeded	\N	\N	2026-12-31 07:51:02.034769+00	2026-12-31 07:51:06.531934+00	0	1	1	1	0	0	0	0	0	1	0	\N	\N	0	1	1	0	f
8	2	crawl	running	\N	\N	2026-12-31 07:51:12.139456+00	\N	1	5	0	0	0	0	0	0	0	0	0	\N	\N	0	0	0	0	f
\.


--
-- Data for Name: document; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.document (page_id, site_id, word_count, latitude, longitude, published_at, indexed_at, stemmer, language, content_type, file_type, url, keywords, tags, title, description, author, metadata, content, clean_text, search_vector, impacts, section_count, facet_key, boost, fields, markdown, passages, digest) FROM stdin;
1	1	8	\N	\N	\N	2026-12-31 07:50:33.690748+00	english_stem	en	text/html	html	http://orchard.example/	{}	{}	The orchard	\N	\N	{}	Welcome to the orchard and its old trees.	orchard\nWelcome orchard old trees	'old':12C 'orchard':2A,9C 'the':1A 'tree':13C 'welcom':6C	{-8203125499268036480,-7230874229427708640,-3046954431522052992,-2138567203347851040,-891951431434797472,1953970139232811401,1993941962801964553,2388867807988252105,2535756521950301481,3050688148444542417,4825000992270983889,8607808740378022025,9201801059435042377}	1	-9198493584514931895	1	{}	\N	[[1, 0, 41]]	-8746906653326685689
3	1	15	\N	\N	\N	2026-12-31 07:50:33.690748+00	english_stem	en	text/html	html	http://orchard.example/pears	{}	{}	Perry pears	\N	\N	{}	Perry pears ripen slowly on the north wall. The **** wasps took 250 of them.	Perry pears\nPerry pears ripen slowly north wall wasps took	'north':12C 'pear':2A,7C,22 'perri':1A,6C 'ripen':8C 'slowli':9C 'took':17C 'wall':13C 'wasp':16C	{-8203125499268036480,-7230874229427708640,-3046954431522052992,-2138567203347851040,-891951431434797472,906111048758064392,1052280321758374536,2310890852895478447,2754548711622097032,3050688148444542411,3158061521299569768,5004078886455572040,6002158242574862728,6171461107499514024,6780272373028272328,8177925587507835215,8891984479525603432,8908541164544835912}	1	-9198493584514931895	1	{}	\N	[[1, 0, 76]]	-3390002171230308058
8	1	12	\N	\N	\N	2026-12-31 07:50:33.690748+00	english_stem	en	application/pdf	pdf	http://orchard.example/grafting.pdf	{propagation}	{}	Grafting	\N	Orchard office	{}	Bind the scion to the rootstock, and seal the cut with wax.	Grafting\npropagation\nOrchard office Bind scion rootstock seal cut wax	'bind':8C 'cut':17C 'graft':1A,21 'offic':7C 'orchard':6C 'pdf':22 'propag':3B 'rootstock':13C 'scion':10C 'seal':15C 'wax':19C	{-8966116122423911264,-6584299736107899232,-3046954431522052992,-2138567203347851040,-891951431434797472,-128459977351644896,1348301655657294664,1993941962801964552,2238299874260557601,2535756521950301480,3050688148444542413,4825000992270983874,4858821005007464232,5213495505356715816,6340403609182632040,6729108485087325640,6924832449532451752,7052439803719030530,7756611629492570216,7825606162371163393,8980507665148693448,9106530433928287170}	1	6835155953716357013	1	{}	\N	[[1, 0, 59]]	-8608776981536381043
9	1	0	52.25	-2.5	\N	2026-12-31 07:50:33.690748+00	english_stem	en	image/jpeg	jpeg	http://orchard.example/blossom.jpg	{}	{}	More	Damson blossom by the gate	\N	{"dimensions": "400 × 300"}		Damson blossom gate	'blossom':5B,14 'damson':4B 'gate':8B 'jpg':15 'more':1A	{-6290563081640811904,-3683951728334593664,-3046954431522052992,-2138567203347851040,-891951431434797472,692926614846542594,1141894535242866850,1396658460168077377,2946259498761999361,3050688148444542402,6550762514172184418,6979639946355679906,7828376320445114018,7962761926225804194,8164315830851563560}	1	-4517743488767385765	1	{}	\N	[]	-3705865672298983139
5	1	10	\N	\N	\N	2026-12-31 07:50:33.690748+00	german_stem	de	text/html	html	http://orchard.example/de	{}	{}	Obstgärten	\N	\N	{}	Das System der Bewässerung versorgt die alten Apfelbäume im Sommer.	Obstgärten\nSystem Bewässerung versorgt alten Apfelbäume Sommer	'alt':11C 'apfelbaum':12C 'bewasser':8C 'de':16 'obstgart':1A 'somm':14C 'syst':6C 'versorgt':9C	{-8203125499268036480,-7230874229427708640,-5749452998864770144,-891951431434797472,-433658549954513920,409289065375520200,929259566854137417,1104172262768388425,1493475517821829001,3126009175683883017,3763243714458027753,4269228639991416489,6707444471120089353,7009645794987286857,7254640381397488521,7530774995626636617,8235961329374930177}	1	-1553497953145796625	1	{}	\N	[[1, 0, 69]]	5832893537945189316
6	1	10	\N	\N	\N	2026-12-31 07:50:33.690748+00	french_stem	fr	text/html	html	http://orchard.example/fr	{}	{}	Vergers	\N	\N	{}	Les pommiers anciens sont taillés chaque hiver par les bénévoles.	Vergers\nLes pommiers anciens taillés chaque hiver les bénévoles	'ancien':7C 'benevol':14C 'chaqu':10C 'fr':16 'hiv':11C 'le':5C,13C 'pommi':6C 'taill':9C 'verger':1A	{-8203125499268036480,-7230874229427708640,-5686615085951302656,-891951431434797472,-688998626823893280,753145149344465129,1121432413278393897,1368511415126656425,2877916853691873601,3437469744007389000,3502936339717591340,3759464880489687977,6065679650611376841,6081988564760759465,8355663853036460457,8686805653105411273}	1	-3548888131924653843	1	{}	\N	[[1, 0, 68]]	8688881663067132136
7	1	1	\N	\N	\N	2026-12-31 07:50:33.690748+00	simple	ja	text/html	html	http://orchard.example/ja	{}	{}	果樹園	\N	\N	{}	秋になると果樹園でりんごを収穫します。	果樹園\n秋になると果樹園でりんごを収穫します	'ja':45 'ご':31C 'ごを':32C 'し':39C 'しま':40C 'す':43C 'で':25C 'でり':26C 'と':17C 'と果':18C 'な':13C 'なる':14C 'に':11C 'にな':12C 'ま':41C 'ます':42C 'り':27C 'りん':28C 'る':15C 'ると':16C 'を':33C 'を収':34C 'ん':29C 'んご':30C '収':35C '収穫':36C '園':5A,23C '園で':24C '果':1A,19C '果樹':2A,20C '樹':3A,21C '樹園':4A,22C '秋':9C '秋に':10C '穫':37C '穫し':38C	{-8203125499268036480,-7230874229427708640,-5535930388419327104,-2984956440473350528,-891951431434797472,272160814477745929,559811005702304105,1217964953381071977,1416814882686797009,1670065169721930249,1813110640395349225,2540756809840530217,2647528243743224481,2906651459744751601,3082905128131115305,3286703163245269769,3325808131030028009,3333303308456614121,3346983656334526409,3507464603744756209,3549780196666130473,3592474441562216297,3611252796973882569,3636021380102683945,3640692038402340361,3977615111849019241,4323094934104056297,4339074312414126729,4506104696467511625,4991777761735944945,5444116829313226761,5568371404496882889,5697803692638158385,5829349976270246217,6166019276286588073,6222104877146868841,6859850231830728809,7635111587996560841,8014235590825052553,9064761489136641513,9148567654884848009}	1	-7493473200453591907	1	{}	\N	[[1, 0, 57]]	4497130005932315856
12	2	13	\N	\N	\N	2026-12-31 07:50:34.542721+00	english_stem	en	text/html	html	http://office.example/	{}	{}	The office	\N	\N	{}	The salaries of the pickers are confidential, as is the price of pears.	office\nsalaries pickers confidential price pears	'confidenti':12C 'offic':2A 'pear':18C 'picker':10C 'price':16C 'salari':7C 'the':1A	{-8203125499268036480,-8090060763664018848,-7230874229427708640,-3046954431522052992,-2138567203347851040,2014829981564902985,3050688148444542422,3052988248366411881,3430127993591504169,4532975678616511017,6002158242574862732,6322142238922625705,6628044132002388457,7347484708768364041,8177925587507835209,9106530433928287176}	1	-9198493584514931895	1	{}	\N	[[1, 0, 71]]	-800358005469104251
18	3	4	\N	\N	\N	2026-12-31 07:50:35.583799+00	english_stem	en	text/plain	txt	http://wiki.example/report.txt?token=signed4download	{}	{}	More	\N	\N	{}	The hay was good.	hay good	'good':8C 'hay':6C 'more':1A 'report':10 'txt':11	{-8719184357642299104,-7436900658122179264,-3046954431522052992,-2138567203347851040,-1324632918715306656,2398025453179629761,2779977004716855661,3050688148444542413,3468119259725533281,6916757668427355789,7890202459418001249,8101859013907956493,8164315830851563563}	1	7926118520607056360	1	{}	\N	[[1, 0, 17]]	5425335354350059908
19	3	7	\N	\N	\N	2026-12-31 07:50:35.583799+00	english_stem	en	text/html	html	http://wiki.example/rules	{}	{}	Rules	\N	\N	{}	Nobody mows before the orchids have flowered.	Rules\nNobody mows orchids flowered	'flower':11C 'mow':6C 'nobodi':5C 'orchid':9C 'rule':1A,13	{-8719184357642299104,-8203125499268036480,-7230874229427708640,-3046954431522052992,-2138567203347851040,276849838547633613,1185938016096525165,2343199117714977421,2517625005233406509,3050688148444542417,6632421334155253323,7357115223335259117,8975214466634082513}	1	-9198493584514931895	1	{}	\N	[[1, 0, 45]]	6500576044093813731
16	3	6	\N	\N	\N	2026-12-31 07:50:43.266744+00	english_stem	en	text/html	html	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000000	{}	{}	Reverted	\N	\N	{}	It has been reverted 0 times.	Reverted\nreverted times	'revert':1A,8C 'time':10C	{-8719184357642299104,-8203125499268036480,-7230874229427708640,-3046954431522052992,-2138567203347851040,2692106595893669037,4652517334135259885,5485980088438087053,8566028624625011981,8720984381670796949,9172572608333489485}	1	-9198493584514931895	1	{}	\N	[[1, 0, 29]]	69512428361682645
14	3	452	\N	\N	\N	2026-12-31 07:50:50.048649+00	english_stem	en	text/html	html	http://wiki.example/	{}	{}	Wiki	\N	\N	{}	Read the mowing rules before you start the mower.\nTools\nTool\nShed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed\nA scythe with a long handle of ash\nThe north shed	Wiki\nTools\nRead mowing rules start mower Tools Tool Shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed scythe long handle ash north shed	'ash':25C,36C,47C,58C,69C,80C,91C,102C,113C,124C,135C,146C,157C,168C,179C,190C,201C,212C,223C,234C,245C,256C,267C,278C,289C,300C,311C,322C,333C,344C,355C,366C,377C,388C,399C,410C,421C,432C,443C,454C 'handl':23C,34C,45C,56C,67C,78C,89C,100C,111C,122C,133C,144C,155C,166C,177C,188C,199C,210C,221C,232C,243C,254C,265C,276C,287C,298C,309C,320C,331C,342C,353C,364C,375C,386C,397C,408C,419C,430C,441C,452C 'long':22C,33C,44C,55C,66C,77C,88C,99C,110C,121C,132C,143C,154C,165C,176C,187C,198C,209C,220C,231C,242C,253C,264C,275C,286C,297C,308C,319C,330C,341C,352C,363C,374C,385C,396C,407C,418C,429C,440C,451C 'mow':8C 'mower':14C 'north':27C,38C,49C,60C,71C,82C,93C,104C,115C,126C,137C,148C,159C,170C,181C,192C,203C,214C,225C,236C,247C,258C,269C,280C,291C,302C,313C,324C,335C,346C,357C,368C,379C,390C,401C,412C,423C,434C,445C,456C 'read':6C 'rule':9C 'scyth':19C,30C,41C,52C,63C,74C,85C,96C,107C,118C,129C,140C,151C,162C,173C,184C,195C,206C,217C,228C,239C,250C,261C,272C,283C,294C,305C,316C,327C,338C,349C,360C,371C,382C,393C,404C,415C,426C,437C,448C 'shed':17C,28C,39C,50C,61C,72C,83C,94C,105C,116C,127C,138C,149C,160C,171C,182C,193C,204C,215C,226C,237C,248C,259C,270C,281C,292C,303C,314C,325C,336C,347C,358C,369C,380C,391C,402C,413C,424C,435C,446C,457C 'start':12C 'tool':3B,15C,16C 'wiki':1A	{-8719184357642299104,-8203125499268036480,-7230874229427708640,-3046954431522052992,-2138567203347851040,1415233443849367730,1517023432452718920,1601826681233157545,3050688148444542418,3193144897057600041,3495852818318424370,4158381408136563666,4469923165079658603,5667406926108975570,6002158242574862738,6171461107499514034,6563463902675971561,6632421334155253321,6677234689298556242,7088475775233991465,7357115223335259113,7756611629492570226,8797521704386171027,8975214466634082505}	2	-9198493584514931895	1	{}	Read [the mowing rules](http://wiki.example/rules;jsessionid=feedface0badcafe0000000000000002#mowing) before you start the mower.\n## Tools\n\n| [Tool](http://wiki.example/rules?PHPSESSID=feedface0badcafe0000000000000002) | Shed |\n| --- | --- |\n| 6634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |\n| 1634 | The north shed |	[[1, 0, 129], [2, 130, 1175], [2, 1306, 1175, "| [Tool](http://wiki.example/rules?PHPSESSID=feedface0badcafe0000000000000002) | Shed |\\n| --- | --- |\\n", ""]]	351453401218271583
20	3	6	\N	\N	\N	2026-12-31 07:50:50.048649+00	english_stem	en	text/html	html	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000001	{}	{}	Reverted	\N	\N	{}	It has been reverted 1 times.	Reverted\nreverted times	'revert':1A,8C 'time':10C	{-8719184357642299104,-8203125499268036480,-7230874229427708640,-3046954431522052992,-2138567203347851040,2692106595893669037,4652517334135259885,5485980088438087053,8309902498018450061,8566028624625011981,8720984381670796949}	1	-9198493584514931895	1	{}	\N	[[1, 0, 29]]	682464392903428318
21	3	6	\N	\N	\N	2026-12-31 07:50:50.048649+00	english_stem	en	text/html	html	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000002	{}	{}	Reverted	\N	\N	{}	It has been reverted 2 times.	Reverted\nreverted times	'revert':1A,8C 'time':10C	{-8719184357642299104,-8203125499268036480,-7230874229427708640,-3046954431522052992,-2138567203347851040,2437801421208393389,2692106595893669037,4652517334135259885,5485980088438087053,8164315830851563556,8566028624625011981,8720984381670796949}	1	-9198493584514931895	1	{}	\N	[[1, 0, 29]]	2852945241091529991
22	1	11	\N	\N	\N	2026-12-31 07:50:57.369566+00	english_stem	en	text/html	html	http://orchard.example/quince	{}	{recipes}	Quince jelly	\N	\N	{}	Simmer the quinces until they are soft, and strain them overnight.	Quince jelly\nrecipes\nSimmer quinces soft strain overnight	'jelli':2A 'overnight':17C 'quinc':1A,9C,19 'recip':4B 'simmer':7C 'soft':13C 'strain':15C	{-8203125499268036480,-7230874229427708640,-3109105678758027488,-3046954431522052992,-2138567203347851040,-891951431434797472,519476621769667081,1913259709604588521,2329645475143283336,2535756521950301481,2599510376903691849,3050688148444542409,3437996426299858345,5563877690610765321,6322142238922625705,7856462431408534434,8172140436000575888,8908434246013920361,8908541164544835913}	1	-3764709278400481254	1	{}	\N	[[1, 0, 66]]	4226008815056884514
23	7	11	\N	\N	\N	2026-12-31 07:51:06.074325+00	english_stem	en	text/html	html	http://orchard.example/quince	{}	{}	Quince jelly	\N	\N	{}	Simmer the quinces until they are soft, and strain them overnight.	Quince jelly\nSimmer quinces soft strain overnight	'jelli':2A 'overnight':16C 'quinc':1A,8C,18 'simmer':6C 'soft':12C 'strain':14C	{-8203125499268036480,-7230874229427708640,-6555694726995906912,-3046954431522052992,-2138567203347851040,519476621769667081,1913259709604588521,2329645475143283336,2535756521950301481,2599510376903691849,3050688148444542409,3437996426299858345,5563877690610765321,6322142238922625705,8172140436000575889,8908434246013920361,8908541164544835913}	1	-9198493584514931895	1	{}	\N	[[1, 0, 66]]	-3215916814072099403
\.


--
-- Data for Name: embedded_document; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.embedded_document (page_id, model_id, digest, text_hashes, sections) FROM stdin;
\.


--
-- Data for Name: embedding_model; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.embedding_model (id, site_id, dimensions, fingerprint, settings) FROM stdin;
\.


--
-- Data for Name: event; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.event (id, page_id, worker_id, occurred_at, http_status, stage, outcome, reason, detail, content_hash) FROM stdin;
1	1	1	2026-12-31 07:50:30.54922+00	\N	discover	queued	\N	found via start	\N
2	2	1	2026-12-31 07:50:30.549412+00	\N	discover	queued	\N	found via guess	\N
3	1	2	2026-12-31 07:50:31.062642+00	200	fetch	fetched	\N	\N	cb8a5c6a9f79644cd42b422ed3b024cd
4	3	2	2026-12-31 07:50:31.075716+00	\N	discover	queued	\N	found via link	\N
5	4	2	2026-12-31 07:50:31.075745+00	\N	discover	queued	\N	found via link	\N
6	5	2	2026-12-31 07:50:31.07575+00	\N	discover	queued	\N	found via link	\N
7	6	2	2026-12-31 07:50:31.075753+00	\N	discover	queued	\N	found via link	\N
8	7	2	2026-12-31 07:50:31.075756+00	\N	discover	queued	\N	found via link	\N
9	8	2	2026-12-31 07:50:31.075759+00	\N	discover	queued	\N	found via link	\N
10	9	2	2026-12-31 07:50:31.075762+00	\N	discover	queued	\N	found via link	\N
11	10	2	2026-12-31 07:50:31.075766+00	\N	discover	queued	\N	found via link	\N
12	11	2	2026-12-31 07:50:31.075769+00	\N	discover	queued	\N	found via link	\N
13	2	2	2026-12-31 07:50:31.201751+00	404	fetch	gone	not_found	\N	\N
14	3	2	2026-12-31 07:50:31.201938+00	200	fetch	fetched	\N	\N	2653091c89ff23cb403686f083aa4e42
15	5	2	2026-12-31 07:50:31.201944+00	200	fetch	fetched	\N	\N	2f95b19ed50959d135ec8e2bfdc53adb
16	4	2	2026-12-31 07:50:31.201949+00	200	fetch	fetched	\N	\N	2653091c89ff23cb403686f083aa4e42
17	11	2	2026-12-31 07:50:31.241114+00	404	fetch	gone	not_found	\N	\N
18	7	2	2026-12-31 07:50:31.241155+00	200	fetch	fetched	\N	\N	e47707e4c316036244b354ca677f1a98
19	10	2	2026-12-31 07:50:31.24116+00	200	fetch	fetched	\N	\N	5033278907646e9f71398f6e886193ae
20	6	2	2026-12-31 07:50:31.241162+00	200	fetch	fetched	\N	\N	2a797f0cc4685f5cb9d05b901ca922fd
21	8	2	2026-12-31 07:50:31.261287+00	200	fetch	fetched	\N	\N	862fa07e5f81a846fe50f29e31625802
22	9	2	2026-12-31 07:50:31.261316+00	200	fetch	fetched	\N	\N	b92b419816fd25179ca964f95dccf639
23	9	3	2026-12-31 07:50:33.556259+00	\N	extract	extracted	\N	jpeg, 0 characters	3932d0f0a63554a9b98285e170ce5e27
24	8	3	2026-12-31 07:50:33.556285+00	\N	extract	extracted	\N	pdf, 59 characters	c37570bf930bdae57d37bf35717c0caf
25	1	3	2026-12-31 07:50:33.556289+00	\N	extract	extracted	\N	html, 41 characters	7e20c3fd2548d83c4495cf67230cb27f
26	7	3	2026-12-31 07:50:33.556292+00	\N	extract	extracted	\N	html, 19 characters	a70f5e6f62d91c6584de9f75eb75e6af
27	5	3	2026-12-31 07:50:33.556295+00	\N	extract	extracted	\N	html, 67 characters	7ec42ff0b10b36f6117ec89ed1c31949
28	3	3	2026-12-31 07:50:33.556297+00	\N	extract	extracted	\N	html, 79 characters	22d37d32c913d2b15eb1520b1d71214b
29	4	3	2026-12-31 07:50:33.556299+00	\N	extract	extracted	\N	html, 79 characters	22d37d32c913d2b15eb1520b1d71214b
30	6	3	2026-12-31 07:50:33.556301+00	\N	extract	extracted	\N	html, 65 characters	9faf1f49f295de1e47816cc9aeeb57e4
31	10	3	2026-12-31 07:50:33.556303+00	\N	extract	extracted	\N	html, 64 characters	2fb09882495a0f50730dbbcf8936303a
32	1	4	2026-12-31 07:50:33.66349+00	\N	clean	cleaned	\N	language en	\N
33	3	4	2026-12-31 07:50:33.663518+00	\N	clean	cleaned	\N	language en	\N
34	4	4	2026-12-31 07:50:33.663523+00	\N	clean	cleaned	\N	language en	\N
35	5	4	2026-12-31 07:50:33.663526+00	\N	clean	cleaned	\N	language de	\N
36	6	4	2026-12-31 07:50:33.663528+00	\N	clean	cleaned	\N	language fr	\N
37	7	4	2026-12-31 07:50:33.663531+00	\N	clean	cleaned	\N	language ja	\N
38	8	4	2026-12-31 07:50:33.66354+00	\N	clean	cleaned	\N	language en	\N
39	9	4	2026-12-31 07:50:33.663542+00	\N	clean	cleaned	\N	language en	\N
40	10	4	2026-12-31 07:50:33.663545+00	\N	clean	cleaned	\N	language en	\N
41	1	5	2026-12-31 07:50:33.922073+00	\N	load	loaded	\N	\N	\N
42	3	5	2026-12-31 07:50:33.922097+00	\N	load	loaded	\N	\N	\N
43	5	5	2026-12-31 07:50:33.922101+00	\N	load	loaded	\N	\N	\N
44	6	5	2026-12-31 07:50:33.922104+00	\N	load	loaded	\N	\N	\N
45	7	5	2026-12-31 07:50:33.922106+00	\N	load	loaded	\N	\N	\N
46	8	5	2026-12-31 07:50:33.922109+00	\N	load	loaded	\N	\N	\N
47	9	5	2026-12-31 07:50:33.922111+00	\N	load	loaded	\N	\N	\N
48	10	5	2026-12-31 07:50:33.922113+00	\N	load	loaded	\N	\N	\N
49	4	5	2026-12-31 07:50:33.922115+00	\N	load	duplicate	duplicate	of http://orchard.example/pears	\N
50	12	7	2026-12-31 07:50:34.074187+00	\N	discover	queued	\N	found via start	\N
51	13	7	2026-12-31 07:50:34.074214+00	\N	discover	queued	\N	found via guess	\N
52	12	8	2026-12-31 07:50:34.180828+00	200	fetch	fetched	\N	\N	5eb69862e53c69ed771cc779ec164e79
53	13	8	2026-12-31 07:50:34.225237+00	404	fetch	gone	not_found	\N	\N
54	12	9	2026-12-31 07:50:34.333974+00	\N	extract	extracted	\N	html, 71 characters	695d962897026abf5c553c4d23f7a4e9
55	12	10	2026-12-31 07:50:34.48899+00	\N	clean	cleaned	\N	language en	\N
56	12	11	2026-12-31 07:50:34.597341+00	\N	load	loaded	\N	\N	\N
57	14	13	2026-12-31 07:50:34.748886+00	\N	discover	queued	\N	found via start	\N
58	15	13	2026-12-31 07:50:34.748915+00	\N	discover	queued	\N	found via guess	\N
59	14	14	2026-12-31 07:50:34.848072+00	200	fetch	fetched	\N	\N	e42d6916f35cb5eae70de32740a94ec7
60	16	14	2026-12-31 07:50:34.880285+00	\N	discover	queued	\N	found via link	\N
61	17	14	2026-12-31 07:50:34.880321+00	\N	discover	queued	\N	found via link	\N
62	18	14	2026-12-31 07:50:34.880326+00	\N	discover	queued	\N	found via link	\N
63	19	14	2026-12-31 07:50:34.880328+00	\N	discover	queued	\N	found via link	\N
64	15	14	2026-12-31 07:50:35.026887+00	404	fetch	gone	not_found	\N	\N
65	17	14	2026-12-31 07:50:35.026931+00	404	fetch	gone	not_found	\N	\N
66	16	14	2026-12-31 07:50:35.092978+00	200	fetch	fetched	\N	\N	6c4e455865d75c1c92e9c48b46b49f97
67	18	14	2026-12-31 07:50:35.093021+00	200	fetch	fetched	\N	\N	48d92696763b658ac66398134da13b50
68	19	14	2026-12-31 07:50:35.093026+00	200	fetch	fetched	\N	\N	77291fbcda1adbcb67ee47d1b1b63fd4
69	14	15	2026-12-31 07:50:35.342006+00	\N	extract	extracted	\N	html, 2,065 characters	4af75e49c36d7124f8a26609dac9352a
70	19	15	2026-12-31 07:50:35.342048+00	\N	extract	extracted	\N	html, 45 characters	5a8b8854bd2c92dbd88bc7339e644c69
71	16	15	2026-12-31 07:50:35.342052+00	\N	extract	extracted	\N	html, 29 characters	977c9e370eb12a14885895fc2ea1aa68
72	18	15	2026-12-31 07:50:35.342055+00	\N	extract	extracted	\N	txt, 17 characters	5fd99e5e79b484f8b4fe96356246d87f
73	14	16	2026-12-31 07:50:35.519398+00	\N	clean	cleaned	\N	language en	\N
74	16	16	2026-12-31 07:50:35.519429+00	\N	clean	cleaned	\N	language en	\N
75	18	16	2026-12-31 07:50:35.519435+00	\N	clean	cleaned	\N	language en	\N
76	19	16	2026-12-31 07:50:35.519632+00	\N	clean	cleaned	\N	language en	\N
77	14	17	2026-12-31 07:50:35.633781+00	\N	load	loaded	\N	\N	\N
78	16	17	2026-12-31 07:50:35.633807+00	\N	load	loaded	\N	\N	\N
79	18	17	2026-12-31 07:50:35.633811+00	\N	load	loaded	\N	\N	\N
80	19	17	2026-12-31 07:50:35.633813+00	\N	load	loaded	\N	\N	\N
81	14	20	2026-12-31 07:50:40.132024+00	200	fetch	fetched	\N	\N	1d5fb6176a9cbfecf1212a8d3420206a
82	20	20	2026-12-31 07:50:40.147898+00	\N	discover	queued	\N	found via link	\N
83	15	20	2026-12-31 07:50:40.245166+00	404	fetch	gone	not_found	\N	\N
84	16	20	2026-12-31 07:50:40.245225+00	200	fetch	unchanged	\N	\N	6c4e455865d75c1c92e9c48b46b49f97
85	18	20	2026-12-31 07:50:40.245231+00	200	fetch	unchanged	\N	\N	48d92696763b658ac66398134da13b50
86	19	20	2026-12-31 07:50:40.303596+00	200	fetch	unchanged	\N	\N	77291fbcda1adbcb67ee47d1b1b63fd4
87	17	20	2026-12-31 07:50:40.303642+00	404	fetch	gone	not_found	\N	\N
88	20	20	2026-12-31 07:50:40.303652+00	200	fetch	fetched	\N	\N	c1e732f02c4f81dc013fb5e5587f3405
89	14	21	2026-12-31 07:50:43.013368+00	\N	extract	extracted	\N	html, 2,065 characters	4af75e49c36d7124f8a26609dac9352a
90	20	21	2026-12-31 07:50:43.013396+00	\N	extract	extracted	\N	html, 29 characters	8eb78c3505e3e269d409640c157d9b93
91	16	22	2026-12-31 07:50:43.118997+00	\N	clean	queued	\N	links to it have changed	\N
92	14	22	2026-12-31 07:50:43.214849+00	\N	clean	cleaned	\N	language en	\N
93	16	22	2026-12-31 07:50:43.214876+00	\N	clean	cleaned	\N	language en	\N
94	20	22	2026-12-31 07:50:43.214881+00	\N	clean	cleaned	\N	language en	\N
95	14	23	2026-12-31 07:50:43.603755+00	\N	load	loaded	\N	\N	\N
96	16	23	2026-12-31 07:50:43.603785+00	\N	load	loaded	\N	\N	\N
97	20	23	2026-12-31 07:50:43.60379+00	\N	load	loaded	\N	\N	\N
98	14	26	2026-12-31 07:50:47.342718+00	200	fetch	fetched	\N	\N	64c993f7ebe7663e1614d5514faf576f
99	21	26	2026-12-31 07:50:47.34744+00	\N	discover	queued	\N	found via link	\N
100	15	26	2026-12-31 07:50:47.387127+00	404	fetch	gone	not_found	\N	\N
101	16	26	2026-12-31 07:50:47.387163+00	200	fetch	unchanged	\N	\N	6c4e455865d75c1c92e9c48b46b49f97
102	18	26	2026-12-31 07:50:47.401143+00	200	fetch	unchanged	\N	\N	48d92696763b658ac66398134da13b50
103	19	26	2026-12-31 07:50:47.401164+00	200	fetch	unchanged	\N	\N	77291fbcda1adbcb67ee47d1b1b63fd4
104	20	26	2026-12-31 07:50:47.401168+00	200	fetch	unchanged	\N	\N	c1e732f02c4f81dc013fb5e5587f3405
105	17	26	2026-12-31 07:50:47.401171+00	404	fetch	gone	not_found	\N	\N
106	21	26	2026-12-31 07:50:47.406086+00	200	fetch	fetched	\N	\N	9e3f7b0ebcca77d5243fce024cd0ef66
107	14	27	2026-12-31 07:50:49.874943+00	\N	extract	extracted	\N	html, 2,065 characters	4af75e49c36d7124f8a26609dac9352a
108	21	27	2026-12-31 07:50:49.874967+00	\N	extract	extracted	\N	html, 29 characters	7b4918b4a24064002bf719a54192b243
109	20	28	2026-12-31 07:50:49.931863+00	\N	clean	queued	\N	links to it have changed	\N
110	14	28	2026-12-31 07:50:50.009255+00	\N	clean	cleaned	\N	language en	\N
111	20	28	2026-12-31 07:50:50.009286+00	\N	clean	cleaned	\N	language en	\N
112	21	28	2026-12-31 07:50:50.00929+00	\N	clean	cleaned	\N	language en	\N
113	14	29	2026-12-31 07:50:50.335429+00	\N	load	loaded	\N	\N	\N
114	20	29	2026-12-31 07:50:50.335456+00	\N	load	loaded	\N	\N	\N
115	21	29	2026-12-31 07:50:50.335461+00	\N	load	loaded	\N	\N	\N
116	22	31	2026-12-31 07:50:52.936957+00	\N	discover	queued	\N	found via added	\N
117	22	32	2026-12-31 07:50:53.98418+00	200	fetch	fetched	\N	\N	793972190176bb6b0bbd7051d4e37778
118	22	33	2026-12-31 07:50:57.073022+00	\N	extract	extracted	\N	html, 66 characters	6eee17043260f87bbae1de1a5ec0dc3f
119	22	34	2026-12-31 07:50:57.265405+00	\N	clean	cleaned	\N	language en	\N
120	22	35	2026-12-31 07:50:57.653814+00	\N	load	loaded	\N	\N	\N
121	23	38	2026-12-31 07:51:02.157382+00	\N	discover	queued	\N	found via start	\N
122	23	38	2026-12-31 07:51:03.081133+00	200	fetch	fetched	\N	\N	793972190176bb6b0bbd7051d4e37778
123	23	39	2026-12-31 07:51:05.50465+00	\N	extract	extracted	\N	html, 66 characters	6eee17043260f87bbae1de1a5ec0dc3f
124	23	40	2026-12-31 07:51:05.903552+00	\N	clean	cleaned	\N	language en	\N
125	23	41	2026-12-31 07:51:06.432998+00	\N	load	loaded	\N	\N	\N
126	24	43	2026-12-31 07:51:12.235754+00	\N	discover	queued	\N	found via start	\N
127	12	44	2026-12-31 07:51:12.338598+00	200	fetch	unchanged	\N	\N	5eb69862e53c69ed771cc779ec164e79
128	24	44	2026-12-31 07:51:13.129322+00	200	fetch	fetched	\N	\N	e0c758e2ed92a95913752162abae2f03
129	13	44	2026-12-31 07:51:13.16952+00	404	fetch	gone	not_found	\N	\N
130	24	45	2026-12-31 07:51:15.610394+00	\N	extract	extracted	\N	html, 60 characters	8c62232cb51b61a199108ce776b46fa8
131	24	46	2026-12-31 07:51:15.813443+00	\N	clean	cleaned	\N	language en	\N
132	25	47	2026-12-31 07:51:18.725769+00	\N	discover	queued	\N	found via start	\N
133	25	48	2026-12-31 07:51:19.272722+00	200	fetch	fetched	\N	\N	cb087220602731731ea1c9510b6a297b
134	25	49	2026-12-31 07:51:21.187977+00	\N	extract	extracted	\N	html, 66 characters	f66e4dee5995e4c4b99e867da28994d7
135	26	50	2026-12-31 07:51:23.365176+00	\N	discover	queued	\N	found via start	\N
136	26	51	2026-12-31 07:51:23.961258+00	200	fetch	fetched	\N	\N	6056d9213ed0f8899dc8f72cfdc95b91
137	27	52	2026-12-31 07:51:27.789734+00	\N	discover	queued	\N	found via start	\N
\.


--
-- Data for Name: host; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.host (name, last_request_at, paused_until, refusals, refusing_since) FROM stdin;
wiki.example	-infinity	-infinity	0	\N
orchard.example	-infinity	-infinity	0	\N
office.example	-infinity	-infinity	0	\N
\.


--
-- Data for Name: host_visitor; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.host_visitor (host, worker_id, delay, concurrency, lanes) FROM stdin;
\.


--
-- Data for Name: link; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.link (source_id, target_id, href, anchor_text, depth_step, fragments) FROM stdin;
1	3	\N	More	1	\N
1	4	\N	More	1	\N
1	5	\N	More	1	\N
1	6	\N	More	1	\N
1	7	\N	More	1	\N
1	8	\N	More	1	\N
1	9	\N	More	1	\N
1	10	\N	More	1	\N
1	11	\N	More	1	\N
14	21	\N	More	1	\N
14	17	\N	More	1	\N
14	18	\N	More	1	\N
14	19	\N	the mowing rules	1	mowing
\.


--
-- Data for Name: page; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.page (id, site_id, url, host, role, found_via, found_on_id, link_text, depth, is_asset, in_sitemap, added_by, tags, crawl_id, stage, priority, due_at, attempts, claims, worker_id, status, reason, detail, http_status, content_type, size_bytes, viewstate_bytes, redirects, checked_at, checked_in, failing_since, etag, last_modified, body_hash, body_reason, survey_rules, extract_rules, clean_rules, recheck_interval, canonical_url, text_hash, duplicate_of_id, duplicate_of_hash, likeness, indexed_likeness, text_likeness, indexed_text_likeness, barren_pages, script_failures, hreflang_url, sitemap_id, link_texts) FROM stdin;
23	7	http://orchard.example/quince	orchard.example	page	start	\N	\N	0	f	f	\N	{}	7	\N	-20	2026-12-31 07:51:03.050646+00	1	0	\N	indexed	\N	\N	200	text/html	153	\N	\N	2026-12-31 07:51:03.050646+00	7	\N	\N	\N	793972190176bb6b0bbd7051d4e37778	\N	\N	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:00:00	\N	6eee17043260f87bbae1de1a5ec0dc3f	\N	\N	dac5b10662bb720f9c19a0ca01430ea0	dac5b10662bb720f9c19a0ca01430ea0	44c2d99bd10347350de59019bb336835	44c2d99bd10347350de59019bb336835	0	\N	\N	\N	{}
27	2	http://office.example/rota	office.example	page	start	\N	\N	0	f	f	\N	{}	8	fetch	0	2026-12-31 07:51:27.771495+00	0	0	\N	queued	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N	0	\N	\N	\N	{}
2	1	http://orchard.example/sitemap.xml	orchard.example	listing	guess	\N	\N	0	f	f	\N	{}	1	\N	0	2026-12-31 07:50:31.17376+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	\N	2026-12-31 07:50:31.17376+00	1	2026-12-31 07:50:31.17376+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N	0	\N	\N	\N	{}
11	1	http://orchard.example/lost	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.221448+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	\N	2026-12-31 07:50:31.221448+00	1	2026-12-31 07:50:31.221448+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N	0	\N	\N	\N	{}
1	1	http://orchard.example/	orchard.example	page	start	\N	\N	0	f	f	\N	{}	1	\N	0	2026-12-31 07:50:31.044513+00	1	0	\N	indexed	\N	\N	200	text/html	372	\N	\N	2026-12-31 07:50:31.044513+00	1	\N	\N	\N	cb8a5c6a9f79644cd42b422ed3b024cd	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	7e20c3fd2548d83c4495cf67230cb27f	\N	\N	83c0520a144f0e5e89d23f24ed5e6c40	83c0520a144f0e5e89d23f24ed5e6c40	6fa1afaacd75247109ebd0fea295f0c5	6fa1afaacd75247109ebd0fea295f0c5	0	\N	\N	\N	{}
7	1	http://orchard.example/ja	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.221448+00	1	0	\N	indexed	\N	\N	200	text/html	141	\N	\N	2026-12-31 07:50:31.221448+00	1	\N	\N	\N	e47707e4c316036244b354ca677f1a98	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	a70f5e6f62d91c6584de9f75eb75e6af	\N	\N	058cab5ffd37e1f2524a42cbb07183c8	058cab5ffd37e1f2524a42cbb07183c8	68f633a56adf28558c421fb21c34f383	68f633a56adf28558c421fb21c34f383	0	\N	\N	\N	{}
8	1	http://orchard.example/grafting.pdf	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.254627+00	1	0	\N	indexed	\N	\N	200	application/pdf	709	\N	\N	2026-12-31 07:50:31.254627+00	1	\N	\N	\N	862fa07e5f81a846fe50f29e31625802	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	c37570bf930bdae57d37bf35717c0caf	\N	\N	862fa07e5f81a846fe50f29e31625802	862fa07e5f81a846fe50f29e31625802	9d1b1f4559d238b9044619ad15e32d02	9d1b1f4559d238b9044619ad15e32d02	0	\N	\N	\N	{}
24	2	http://office.example/minutes	office.example	page	start	\N	\N	0	f	f	\N	{}	8	load	0	2026-12-31 07:51:13.112711+00	1	0	\N	queued	\N	\N	200	text/html	142	\N	\N	2026-12-31 07:51:13.112711+00	8	\N	\N	\N	e0c758e2ed92a95913752162abae2f03	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	\N	00:00:00	\N	8c62232cb51b61a199108ce776b46fa8	\N	\N	a5c5f4a4b1b9965e740d9e8ecd89c12d	\N	96ba179ee785bbdf22b0d9bb1b19d5bf	\N	0	\N	\N	\N	{}
3	1	http://orchard.example/pears	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.17376+00	1	0	\N	indexed	\N	\N	200	text/html	165	\N	\N	2026-12-31 07:50:31.17376+00	1	\N	\N	\N	2653091c89ff23cb403686f083aa4e42	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	22d37d32c913d2b15eb1520b1d71214b	\N	\N	8fa29936ee9bf57b293f83e9502e9bc5	8fa29936ee9bf57b293f83e9502e9bc5	541f71f32ab759725ed9f3e3fa421a74	541f71f32ab759725ed9f3e3fa421a74	0	\N	\N	\N	{}
5	1	http://orchard.example/de	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.17376+00	1	0	\N	indexed	\N	\N	200	text/html	155	\N	\N	2026-12-31 07:50:31.17376+00	1	\N	\N	\N	2f95b19ed50959d135ec8e2bfdc53adb	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	7ec42ff0b10b36f6117ec89ed1c31949	\N	\N	53006565048295aa05d5a46831bb7b9b	53006565048295aa05d5a46831bb7b9b	d14f6d6e28c39001518462be6e6e5607	d14f6d6e28c39001518462be6e6e5607	0	\N	\N	\N	{}
6	1	http://orchard.example/fr	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.221448+00	1	0	\N	indexed	\N	\N	200	text/html	150	\N	\N	2026-12-31 07:50:31.221448+00	1	\N	\N	\N	2a797f0cc4685f5cb9d05b901ca922fd	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	9faf1f49f295de1e47816cc9aeeb57e4	\N	\N	3b63eb0ae44d796dc864d9d2a3f2559f	3b63eb0ae44d796dc864d9d2a3f2559f	8a04cb6ca85167191ccf28a28c472751	8a04cb6ca85167191ccf28a28c472751	0	\N	\N	\N	{}
4	1	http://orchard.example/pears-print	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.17376+00	1	0	\N	duplicate	duplicate	of http://orchard.example/pears	200	text/html	165	\N	\N	2026-12-31 07:50:31.17376+00	1	\N	\N	\N	2653091c89ff23cb403686f083aa4e42	duplicate	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	22d37d32c913d2b15eb1520b1d71214b	3	22d37d32c913d2b15eb1520b1d71214b	8fa29936ee9bf57b293f83e9502e9bc5	\N	541f71f32ab759725ed9f3e3fa421a74	\N	0	\N	\N	\N	{}
10	1	http://orchard.example/members	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.221448+00	1	0	\N	skipped	removed	\N	200	text/html	146	\N	\N	2026-12-31 07:50:31.221448+00	1	\N	\N	\N	5033278907646e9f71398f6e886193ae	\N	e7a1039abdbab12052e6ef5426df34e5	\N	\N	00:00:00	\N	\N	\N	\N	e47e593bce09c638e4c1c24b48cfc6b4	\N	71a33306936dd3decea7ca00d6fcafaf	\N	0	\N	\N	\N	{}
9	1	http://orchard.example/blossom.jpg	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-31 07:50:31.254627+00	1	0	\N	indexed	\N	\N	200	image/jpeg	2705	\N	\N	2026-12-31 07:50:31.254627+00	1	\N	\N	\N	b92b419816fd25179ca964f95dccf639	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	3932d0f0a63554a9b98285e170ce5e27	\N	\N	b92b419816fd25179ca964f95dccf639	b92b419816fd25179ca964f95dccf639	\N	\N	0	\N	\N	\N	{}
12	2	http://office.example/	office.example	page	start	\N	\N	0	f	f	\N	{}	8	\N	0	2026-12-31 07:51:12.319191+00	1	0	\N	indexed	\N	\N	200	text/html	156	\N	\N	2026-12-31 07:51:12.319191+00	8	\N	\N	\N	5eb69862e53c69ed771cc779ec164e79	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:01:16.298576	\N	695d962897026abf5c553c4d23f7a4e9	\N	\N	89725290d340b5cecb675d4a17ab28f8	89725290d340b5cecb675d4a17ab28f8	4a78ebc9a7f69b761d5b596a620908c2	4a78ebc9a7f69b761d5b596a620908c2	0	\N	\N	\N	{}
13	2	http://office.example/sitemap.xml	office.example	listing	guess	\N	\N	0	f	f	\N	{}	8	\N	0	2026-12-31 07:51:13.158294+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	\N	2026-12-31 07:51:13.158294+00	8	2026-12-31 07:50:34.213876+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N	0	\N	\N	\N	{}
25	2	http://office.example/budget	office.example	page	start	\N	\N	0	f	f	\N	{}	8	clean	0	2026-12-31 07:51:19.259166+00	1	0	\N	queued	\N	\N	200	text/html	147	\N	\N	2026-12-31 07:51:19.259166+00	8	\N	\N	\N	cb087220602731731ea1c9510b6a297b	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	\N	00:00:00	\N	f66e4dee5995e4c4b99e867da28994d7	\N	\N	12d0b3ac75b7401a95efbbb71c58d9b4	\N	e1ebd0975c0125e32811ac1c74f35469	\N	0	\N	\N	\N	{}
15	3	http://wiki.example/sitemap.xml	wiki.example	listing	guess	\N	\N	0	f	f	\N	{}	5	\N	0	2026-12-31 07:50:47.372002+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	\N	2026-12-31 07:50:47.372002+00	5	2026-12-31 07:50:34.982334+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N	0	\N	\N	\N	{}
16	3	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000000	wiki.example	page	link	14	More	1	f	f	\N	{}	5	\N	1	2026-12-31 07:50:47.372002+00	1	0	\N	indexed	\N	\N	200	text/html	112	\N	\N	2026-12-31 07:50:47.372002+00	5	\N	\N	\N	6c4e455865d75c1c92e9c48b46b49f97	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:00:20.61178	\N	977c9e370eb12a14885895fc2ea1aa68	\N	\N	417e35ecb02ca9f7b5da7e2dfb82b9fa	417e35ecb02ca9f7b5da7e2dfb82b9fa	d9d5dd9d9bad56941cee5aec3e82e3a6	d9d5dd9d9bad56941cee5aec3e82e3a6	0	\N	\N	\N	{}
19	3	http://wiki.example/rules	wiki.example	page	link	14	the mowing rules	1	f	f	\N	{}	5	\N	1	2026-12-31 07:50:47.395653+00	1	0	\N	indexed	\N	\N	200	text/html	125	\N	\N	2026-12-31 07:50:47.395653+00	5	\N	\N	\N	77291fbcda1adbcb67ee47d1b1b63fd4	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:00:20.820868	\N	5a8b8854bd2c92dbd88bc7339e644c69	\N	\N	3fcbe2431dd19409ff1dcfc00c9611b8	3fcbe2431dd19409ff1dcfc00c9611b8	30fdd01740d9aff4d8637598229e86ab	30fdd01740d9aff4d8637598229e86ab	0	\N	\N	\N	{"the mowing rules"}
17	3	http://wiki.example/undo	wiki.example	page	link	14	More	1	f	f	\N	{}	5	\N	1	2026-12-31 07:50:47.395653+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	{http://wiki.example/post?action=trash&token=feedface0badcafe0000000000000002}	2026-12-31 07:50:47.395653+00	5	2026-12-31 07:50:34.982334+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N	0	\N	\N	\N	{More}
14	3	http://wiki.example/	wiki.example	page	start	\N	\N	0	f	f	\N	{}	5	\N	0	2026-12-31 07:50:47.336074+00	1	0	\N	indexed	\N	\N	200	text/html	2862	\N	\N	2026-12-31 07:50:47.336074+00	5	\N	\N	\N	64c993f7ebe7663e1614d5514faf576f	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:00:00	\N	4af75e49c36d7124f8a26609dac9352a	\N	\N	cf01f17b8009e90478420eb32fc42e2d	cf01f17b8009e90478420eb32fc42e2d	0426b6b6df5204327bb991713d7ed1d4	0426b6b6df5204327bb991713d7ed1d4	0	\N	\N	\N	{}
22	1	http://orchard.example/quince	orchard.example	page	added	\N	\N	0	f	f	operator	{recipes}	6	\N	0	2026-12-31 07:50:53.961854+00	1	0	\N	indexed	\N	\N	200	text/html	153	\N	\N	2026-12-31 07:50:53.961854+00	6	\N	\N	\N	793972190176bb6b0bbd7051d4e37778	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	8d90f252f5aeae04cd328c2a38824b2f	00:00:00	\N	6eee17043260f87bbae1de1a5ec0dc3f	\N	\N	dac5b10662bb720f9c19a0ca01430ea0	dac5b10662bb720f9c19a0ca01430ea0	44c2d99bd10347350de59019bb336835	44c2d99bd10347350de59019bb336835	0	\N	\N	\N	{}
26	2	http://office.example/leases	office.example	page	start	\N	\N	0	f	f	\N	{}	8	extract	0	2026-12-31 07:51:23.944374+00	1	0	\N	queued	\N	\N	200	text/html	141	\N	\N	2026-12-31 07:51:23.944374+00	8	\N	\N	\N	6056d9213ed0f8899dc8f72cfdc95b91	\N	e7a1039abdbab12052e6ef5426df34e5	\N	\N	00:00:00	\N	\N	\N	\N	73802573aba38472858302265cd0c475	\N	\N	\N	0	\N	\N	\N	{}
18	3	http://wiki.example/report.txt?token=signed4download	wiki.example	page	link	14	More	1	f	f	\N	{}	5	\N	1	2026-12-31 07:50:47.395653+00	1	0	\N	indexed	\N	\N	200	text/plain	17	\N	\N	2026-12-31 07:50:47.395653+00	5	\N	\N	\N	48d92696763b658ac66398134da13b50	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:00:20.61178	\N	5fd99e5e79b484f8b4fe96356246d87f	\N	\N	48d92696763b658ac66398134da13b50	48d92696763b658ac66398134da13b50	9c066ee761c4f343bf1bb3cafd3733a4	9c066ee761c4f343bf1bb3cafd3733a4	0	\N	\N	\N	{More}
20	3	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000001	wiki.example	page	link	14	More	1	f	f	\N	{}	5	\N	1	2026-12-31 07:50:47.395653+00	1	0	\N	indexed	\N	\N	200	text/html	112	\N	\N	2026-12-31 07:50:47.395653+00	5	\N	\N	\N	c1e732f02c4f81dc013fb5e5587f3405	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:00:14.24538	\N	8eb78c3505e3e269d409640c157d9b93	\N	\N	417e35ecb02ca9f7b5da7e2dfb82b9fa	417e35ecb02ca9f7b5da7e2dfb82b9fa	d9d5dd9d9bad56941cee5aec3e82e3a6	d9d5dd9d9bad56941cee5aec3e82e3a6	0	\N	\N	\N	{}
21	3	http://wiki.example/?do=revert&sectok=feedface0badcafe0000000000000002	wiki.example	page	link	14	More	1	f	f	\N	{}	5	\N	1	2026-12-31 07:50:47.403481+00	1	0	\N	indexed	\N	\N	200	text/html	112	\N	\N	2026-12-31 07:50:47.403481+00	5	\N	\N	\N	9e3f7b0ebcca77d5243fce024cd0ef66	\N	e7a1039abdbab12052e6ef5426df34e5	b5e91fd993955afc30778c5fcf18790e	f50dd22b9b80bd8f8d72b5ceba93a0ed	00:00:00	\N	7b4918b4a24064002bf719a54192b243	\N	\N	417e35ecb02ca9f7b5da7e2dfb82b9fa	417e35ecb02ca9f7b5da7e2dfb82b9fa	d9d5dd9d9bad56941cee5aec3e82e3a6	d9d5dd9d9bad56941cee5aec3e82e3a6	0	\N	\N	\N	{More}
\.


--
-- Data for Name: pending_change; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.pending_change (id, site, former_site, change, urls) FROM stdin;
\.


--
-- Data for Name: pending_statistics; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.pending_statistics (id, site_id, stemmer, documents, sections, words, term_ids, term_documents, term_tiers) FROM stdin;
\.


--
-- Data for Name: pin; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.pin (query, site_id, url, "position") FROM stdin;
\.


--
-- Data for Name: reader; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.reader (role, sites) FROM stdin;
orchard_app	{orchard}
\.


--
-- Data for Name: request; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.request (id, body, created_at, used_by) FROM stdin;
\.


--
-- Data for Name: run; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.run (id, site_id, crawl_id, request, dag_id, dag_run_id, clear_number, embedding_failure) FROM stdin;
1	1	1	{"site": "orchard", "sites_file": "/srv/sitedex/sites.yaml", "is_attended": true}	\N	\N	0	\N
2	2	2	{"site": "office", "sites_file": "/srv/sitedex/sites.yaml", "is_attended": true}	\N	\N	0	\N
3	3	3	{"site": "wiki", "sites_file": "/srv/sitedex/sites.yaml", "is_attended": true}	\N	\N	0	\N
4	3	4	{"site": "wiki", "sites_file": "/srv/sitedex/sites.yaml", "is_attended": true}	\N	\N	0	\N
5	3	5	{"site": "wiki", "sites_file": "/srv/sitedex/sites.yaml", "is_attended": true}	\N	\N	0	\N
6	1	6	{"kind": "add", "site": "orchard", "additions": [["http://orchard.example/quince", ["recipes"]]], "sites_file": "/srv/sitedex/sites.yaml", "is_attended": true}	\N	\N	0	\N
7	7	7	{"kind": "topic", "site": "topics", "topic": {"words": "quinces", "search": null, "searxng": null, "language": null, "max_minutes": 15.0, "max_records": 100, "max_requests": 1000}, "sites_file": "/srv/sitedex/sites.yaml", "start_urls": ["http://orchard.example/quince"], "is_attended": true}	\N	\N	0	\N
8	2	8	{"site": "office"}	\N	\N	0	\N
9	2	8	{"site": "office"}	\N	\N	0	\N
10	2	8	{"site": "office"}	\N	\N	0	\N
11	2	8	{"site": "office"}	\N	\N	0	\N
\.


--
-- Data for Name: section; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.section (page_id, "position", start, length, word_count, anchor, headings, heading, context, body) FROM stdin;
1	0	0	0	0	\N	{}			 the  orchard \t\n\n\t\t
1	1	0	41	8	\N	{}		 the  orchard 	 welcom  to  the  orchard  and  its  old  tree 
3	0	0	0	0	\N	{}			 perri  pear \t\n\n\t\t pear 
3	1	0	76	15	\N	{}		 perri  pear 	 perri  pear  ripen  slowli  on  the  north  wall  the  ,  wasp  took  250  of  them 
8	0	0	0	0	\N	{}			 graft \t propag \n\n orchard  offic \t\t graft  pdf \n graftingpdf 
8	1	0	59	12	page=1	{}		 graft 	 bind  the  scion  to  the  rootstock  and  seal  the  cut  with  wax 
9	0	0	0	0	\N	{}			 more \t\n damson  blossom  by  the  gate \n\n 400  300 \t\t blossom  jpg \n blossomjpg 
9	1	0	0	0	\N	{}		 more 	
5	0	0	0	0	\N	{}			 obstgart \t\n\n\t\t de 
5	1	0	67	10	\N	{}		 obstgart 	 das  syst  der  bewasser  versorgt  die  alt  apfelbaum  im  somm 
6	0	0	0	0	\N	{}			 verger \t\n\n\t\t fr 
6	1	0	65	10	\N	{}		 verger 	 le  pommi  ancien  sont  taill  chaqu  hiv  par  le  benevol 
7	0	0	0	0	\N	{}			 果  果樹  樹  樹園  園 \t\n\n\t\t ja 
7	1	0	19	1	\N	{}		 果  果樹  樹  樹園  園 	 秋  秋に  に  にな  な  なる  る  ると  と  と果  果  果樹  樹  樹園  園  園で  で  でり  り  りん  ん  んご  ご  ごを  を  を収  収  収穫  穫  穫し  し  しま  ま  ます  す 
12	0	0	0	0	\N	{}			 the  offic \t\n\n\t\t
12	1	0	71	13	\N	{}		 the  offic 	 the  salari  of  the  picker  are  confidenti  as  is  the  price  of  pear 
18	0	0	0	0	\N	{}			 more \t\n\n\t more \t report  txt \n reporttxt 
18	1	0	17	4	\N	{}		 more 	 the  hay  was  good 
19	0	0	0	0	\N	{}			 rule \t\n\n\t the  mow  rule \t rule 
19	1	0	45	7	\N	{}		 rule 	 nobodi  mow  before  the  orchid  have  flower 
16	0	0	0	0	\N	{}			 revert \t\n\n\t\t
16	1	0	29	6	\N	{}		 revert 	 it  has  been  revert  0  time 
14	0	0	0	0	\N	{}			 wiki \t\n\n\t\t
14	1	0	49	9	\N	{}		 wiki 	 read  the  mow  rule  before  you  start  the  mower 
14	2	50	2015	443	\N	{Tools}	 tool 	 wiki 	 tool  tool  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed  a  scyth  with  a  long  handl  of  ash  the  north  shed 
20	0	0	0	0	\N	{}			 revert \t\n\n\t\t
20	1	0	29	6	\N	{}		 revert 	 it  has  been  revert  1  time 
21	0	0	0	0	\N	{}			 revert \t\n\n\t more \t
21	1	0	29	6	\N	{}		 revert 	 it  has  been  revert  2  time 
22	0	0	0	0	\N	{}			 quinc  jelli \t recip \n\n\t\t quinc 
22	1	0	66	11	\N	{}		 quinc  jelli 	 simmer  the  quinc  until  they  are  soft  and  strain  them  overnight 
23	0	0	0	0	\N	{}			 quinc  jelli \t\n\n\t\t quinc 
23	1	0	66	11	\N	{}		 quinc  jelli 	 simmer  the  quinc  until  they  are  soft  and  strain  them  overnight 
\.


--
-- Data for Name: site; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.site (id, name, is_configured, stemmers, field_names, landings, rejected_entries) FROM stdin;
3	wiki	t	50daf97005a72a5e7cc198c105588d9e	{}	{}	0
1	orchard	t	50daf97005a72a5e7cc198c105588d9e	{}	{}	0
7	topics	f	50daf97005a72a5e7cc198c105588d9e	{}	{}	0
2	office	t	50daf97005a72a5e7cc198c105588d9e	{}	{}	0
\.


--
-- Data for Name: sketch; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.sketch (page_id, hashes, keys) FROM stdin;
\.


--
-- Data for Name: takedown; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.takedown (url, site, asked_for, created_at) FROM stdin;
http://orchard.example/members	\N	http://orchard.example/members	2026-12-31 07:50:59.866321+00
\.


--
-- Data for Name: term; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.term (id, site_id, documents, tiers) FROM stdin;
-8966116122423911264	1	1	1
-6584299736107899232	1	1	1
-6290563081640811904	1	1	1
-3683951728334593664	1	1	1
-128459977351644896	1	1	1
692926614846542592	1	1	4
906111048758064384	1	1	256
1141894535242866848	1	1	4
1348301655657294656	1	1	256
1396658460168077376	1	1	2
1953970139232811392	1	1	512
1993941962801964544	1	2	768
2238299874260557600	1	1	2
2310890852895478432	1	1	32768
2388867807988252096	1	1	512
2754548711622097024	1	1	256
2946259498761999360	1	1	2
3158061521299569760	1	1	256
4825000992270983872	1	2	131076
4858821005007464224	1	1	256
5004078886455572032	1	1	256
5213495505356715808	1	1	256
6171461107499514016	1	1	256
6340403609182632032	1	1	256
6550762514172184416	1	1	4
6729108485087325632	1	1	256
6780272373028272320	1	1	256
6924832449532451744	1	1	256
6979639946355679904	1	1	4
7052439803719030528	1	1	4
7756611629492570208	1	1	256
7825606162371163392	1	1	2
7828376320445114016	1	1	4
7962761926225804192	1	1	4
8164315830851563552	1	1	256
8177925587507835200	1	1	32768
8607808740378022016	1	1	512
8891984479525603424	1	1	256
8980507665148693440	1	1	256
9106530433928287168	1	1	4
9201801059435042368	1	1	512
-5749452998864770144	1	1	1
-433658549954513920	1	1	1
409289065375520192	1	1	256
929259566854137408	1	1	512
1104172262768388416	1	1	512
1493475517821828992	1	1	512
3126009175683883008	1	1	512
3763243714458027744	1	1	512
4269228639991416480	1	1	512
6707444471120089344	1	1	512
7009645794987286848	1	1	512
7254640381397488512	1	1	512
7530774995626636608	1	1	512
8235961329374930176	1	1	2
2535756521950301472	1	3	768
-5686615085951302656	1	1	1
-688998626823893280	1	1	1
753145149344465120	1	1	512
1121432413278393888	1	1	512
1368511415126656416	1	1	512
2877916853691873600	1	1	2
3437469744007388992	1	1	256
3502936339717591328	1	1	4096
3759464880489687968	1	1	512
6065679650611376832	1	1	512
6081988564760759456	1	1	512
8355663853036460448	1	1	512
8686805653105411264	1	1	512
-7230874229427708640	1	6	1
-3046954431522052992	1	5	1
-5535930388419327104	1	1	1
-2984956440473350528	1	1	1
-2138567203347851040	1	5	1
272160814477745920	1	1	512
559811005702304096	1	1	512
1217964953381071968	1	1	512
1416814882686796992	1	1	131072
1670065169721930240	1	1	512
1813110640395349216	1	1	512
2540756809840530208	1	1	512
2647528243743224480	1	1	2
2906651459744751584	1	1	131072
3082905128131115296	1	1	512
3286703163245269760	1	1	512
3325808131030028000	1	1	512
3333303308456614112	1	1	512
3346983656334526400	1	1	512
3507464603744756192	1	1	131072
3549780196666130464	1	1	512
3592474441562216288	1	1	512
3611252796973882560	1	1	512
3636021380102683936	1	1	512
3640692038402340352	1	1	512
3977615111849019232	1	1	512
4323094934104056288	1	1	512
4339074312414126720	1	1	512
4506104696467511616	1	1	512
4991777761735944928	1	1	131072
5444116829313226752	1	1	512
5568371404496882880	1	1	512
5697803692638158368	1	1	131072
5829349976270246208	1	1	512
6166019276286588064	1	1	512
6222104877146868832	1	1	512
6859850231830728800	1	1	512
7635111587996560832	1	1	512
8014235590825052544	1	1	512
9064761489136641504	1	1	512
9148567654884848000	1	1	512
8908541164544835904	1	2	768
-8203125499268036480	1	6	1
-891951431434797472	1	8	1
1052280321758374528	1	1	256
3050688148444542400	1	5	145924
6002158242574862720	1	1	256
6322142238922625696	1	1	768
-8203125499268036480	2	1	1
-8090060763664018848	2	1	1
-7230874229427708640	2	1	1
-3046954431522052992	2	1	1
-2138567203347851040	2	1	1
2014829981564902976	2	1	512
3050688148444542400	2	1	4194304
3052988248366411872	2	1	512
3430127993591504160	2	1	512
4532975678616511008	2	1	512
6002158242574862720	2	1	4096
6322142238922625696	2	1	512
6628044132002388448	2	1	512
7347484708768364032	2	1	512
8177925587507835200	2	1	512
9106530433928287168	2	1	256
-7436900658122179264	3	1	1
-1324632918715306656	3	1	1
276849838547633600	3	1	8192
1185938016096525152	3	1	8192
1415233443849367712	3	1	262144
1517023432452718912	3	1	256
2343199117714977408	3	1	8192
2398025453179629760	3	1	2
2517625005233406496	3	1	8192
2779977004716855648	3	1	8192
3050688148444542400	3	3	401408
3468119259725533280	3	1	2
3495852818318424352	3	1	262144
4158381408136563648	3	1	262144
4469923165079658592	3	1	2048
5667406926108975552	3	1	262144
6002158242574862720	3	1	262144
6171461107499514016	3	1	262144
6677234689298556224	3	1	262144
6916757668427355776	3	1	8192
7756611629492570208	3	1	262144
7890202459418001248	3	1	2
8101859013907956480	3	1	8192
8797521704386171008	3	1	524288
9172572608333489472	3	1	8192
8309902498018450048	3	1	8192
1601826681233157536	3	1	1536
3193144897057600032	3	1	1536
6563463902675971552	3	1	1536
6632421334155253312	3	2	3584
7088475775233991456	3	1	1536
7357115223335259104	3	2	9728
8975214466634082496	3	2	132608
-8719184357642299104	3	6	1
-8203125499268036480	3	5	1
-7230874229427708640	3	5	1
-3046954431522052992	3	6	1
-2138567203347851040	3	6	1
2437801421208393376	3	1	8192
2692106595893669024	3	3	8192
4652517334135259872	3	3	8192
5485980088438087040	3	3	8192
8164315830851563552	3	2	2064
8566028624625011968	3	3	8192
8720984381670796928	3	3	2097152
-3109105678758027488	1	1	1
519476621769667072	1	1	512
1913259709604588512	1	1	512
2329645475143283328	1	1	256
2599510376903691840	1	1	512
3437996426299858336	1	1	512
5563877690610765312	1	1	512
7856462431408534432	1	1	4
8172140436000575872	1	1	65536
8908434246013920352	1	1	512
-8203125499268036480	7	1	1
-7230874229427708640	7	1	1
-6555694726995906912	7	1	1
-3046954431522052992	7	1	1
-2138567203347851040	7	1	1
519476621769667072	7	1	512
1913259709604588512	7	1	512
2329645475143283328	7	1	256
2535756521950301472	7	1	512
2599510376903691840	7	1	512
3050688148444542400	7	1	512
3437996426299858336	7	1	512
5563877690610765312	7	1	512
6322142238922625696	7	1	512
8172140436000575872	7	1	131072
8908434246013920352	7	1	512
8908541164544835904	7	1	512
\.


--
-- Data for Name: topic_crawl; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.topic_crawl (crawl_id, topic, requests, results, seconds, has_searched, search_failure, id, started_at, stopped_at, is_current) FROM stdin;
7	quinces	1	1	0.9218517110000448	t	\N	1	2026-12-31 07:51:02.088185+00	\N	t
\.


--
-- Data for Name: topic_result; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.topic_result (topic_crawl_id, page_id, matching_words, matching_links, score) FROM stdin;
1	23	2	0	3.9926116
\.


--
-- Data for Name: word; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.word (term_id, site_id, is_noise, stemmer, word, lookup, lexeme) FROM stdin;
3050688148444542400	1	t	english_stem	the	the	the
4825000992270983872	1	f	english_stem	orchard	orchard	orchard
8607808740378022016	1	f	english_stem	welcome	welcome	welcom
1993941962801964544	1	t	english_stem	to	to	to
2535756521950301472	1	t	english_stem	and	and	and
9201801059435042368	1	t	english_stem	its	its	its
1953970139232811392	1	f	english_stem	old	old	old
2388867807988252096	1	f	english_stem	trees	trees	tree
2310890852895478432	1	f	english_stem	perry	perry	perri
8177925587507835200	1	f	english_stem	pears	pears	pear
6780272373028272320	1	f	english_stem	ripen	ripen	ripen
906111048758064384	1	f	english_stem	slowly	slowly	slowli
1052280321758374528	1	t	english_stem	on	on	on
6171461107499514016	1	f	english_stem	north	north	north
2754548711622097024	1	f	english_stem	wall	wall	wall
3158061521299569760	1	f	english_stem	wasps	wasps	wasp
5004078886455572032	1	f	english_stem	took	took	took
8891984479525603424	1	f	english_stem	250	250	250
6002158242574862720	1	t	english_stem	of	of	of
8908541164544835904	1	t	english_stem	them	them	them
1348301655657294656	1	f	english_stem	grafting	grafting	graft
7052439803719030528	1	f	english_stem	propagation	propagation	propag
9106530433928287168	1	f	english_stem	office	office	offic
8980507665148693440	1	f	english_stem	bind	bind	bind
6340403609182632032	1	f	english_stem	scion	scion	scion
5213495505356715808	1	f	english_stem	rootstock	rootstock	rootstock
6729108485087325632	1	f	english_stem	seal	seal	seal
4858821005007464224	1	f	english_stem	cut	cut	cut
7756611629492570208	1	t	english_stem	with	with	with
6924832449532451744	1	f	english_stem	wax	wax	wax
7825606162371163392	1	f	english_stem	pdf	pdf	pdf
2238299874260557600	1	f	english_stem	grafting.pdf	graftingpdf	graftingpdf
8164315830851563552	1	t	english_stem	more	more	more
6979639946355679904	1	f	english_stem	damson	damson	damson
7828376320445114016	1	f	english_stem	blossom	blossom	blossom
7962761926225804192	1	t	english_stem	by	by	by
6550762514172184416	1	f	english_stem	gate	gate	gate
692926614846542592	1	f	english_stem	400	400	400
1141894535242866848	1	f	english_stem	300	300	300
2946259498761999360	1	f	english_stem	jpg	jpg	jpg
1396658460168077376	1	f	english_stem	blossom.jpg	blossomjpg	blossomjpg
6322142238922625696	1	t	english_stem	are	are	are
8645687831492920000	1	t	english_stem	this	this	this
409289065375520192	1	f	german_stem	obstgärten	obstgarten	obstgart
7530774995626636608	1	t	german_stem	das	das	das
1493475517821828992	1	f	german_stem	system	system	syst
7254640381397488512	1	t	german_stem	der	der	der
3763243714458027744	1	f	german_stem	bewässerung	bewasserung	bewasser
1104172262768388416	1	f	german_stem	versorgt	versorgt	versorgt
3126009175683883008	1	t	german_stem	die	die	die
6707444471120089344	1	f	german_stem	alten	alten	alt
929259566854137408	1	f	german_stem	apfelbäume	apfelbaume	apfelbaum
4269228639991416480	1	t	german_stem	im	im	im
7009645794987286848	1	f	german_stem	sommer	sommer	somm
8235961329374930176	1	f	german_stem	de	de	de
3437469744007388992	1	f	french_stem	vergers	vergers	verger
3502936339717591328	1	f	french_stem	les	les	le
6081988564760759456	1	f	french_stem	pommiers	pommiers	pommi
1368511415126656416	1	f	french_stem	anciens	anciens	ancien
3759464880489687968	1	t	french_stem	sont	sont	sont
6065679650611376832	1	f	french_stem	taillés	tailles	taill
8355663853036460448	1	f	french_stem	chaque	chaque	chaqu
753145149344465120	1	f	french_stem	hiver	hiver	hiv
8686805653105411264	1	t	french_stem	par	par	par
1121432413278393888	1	f	french_stem	bénévoles	benevoles	benevol
2877916853691873600	1	f	french_stem	fr	fr	fr
5697803692638158368	1	f	simple	果	果	果
3507464603744756192	1	f	simple	果樹	果樹	果樹
1416814882686796992	1	f	simple	樹	樹	樹
4991777761735944928	1	f	simple	樹園	樹園	樹園
2906651459744751584	1	f	simple	園	園	園
3611252796973882560	1	f	simple	秋	秋	秋
9148567654884848000	1	f	simple	秋に	秋に	秋に
4339074312414126720	1	f	simple	に	に	に
5568371404496882880	1	f	simple	にな	にな	にな
1217964953381071968	1	f	simple	な	な	な
7635111587996560832	1	f	simple	なる	なる	なる
3549780196666130464	1	f	simple	る	る	る
6222104877146868832	1	f	simple	ると	ると	ると
3640692038402340352	1	f	simple	と	と	と
272160814477745920	1	f	simple	と果	と果	と果
3977615111849019232	1	f	simple	園で	園で	園で
3325808131030028000	1	f	simple	で	で	で
559811005702304096	1	f	simple	でり	でり	でり
6859850231830728800	1	f	simple	り	り	り
3592474441562216288	1	f	simple	りん	りん	りん
8014235590825052544	1	f	simple	ん	ん	ん
3346983656334526400	1	f	simple	んご	んご	んご
5829349976270246208	1	f	simple	ご	ご	ご
3333303308456614112	1	f	simple	ごを	ごを	ごを
3082905128131115296	1	f	simple	を	を	を
2540756809840530208	1	f	simple	を収	を収	を収
1813110640395349216	1	f	simple	収	収	収
5444116829313226752	1	f	simple	収穫	収穫	収穫
1670065169721930240	1	f	simple	穫	穫	穫
9064761489136641504	1	f	simple	穫し	穫し	穫し
6166019276286588064	1	f	simple	し	し	し
4323094934104056288	1	f	simple	しま	しま	しま
3286703163245269760	1	f	simple	ま	ま	ま
4506104696467511616	1	f	simple	ます	ます	ます
3636021380102683936	1	f	simple	す	す	す
2647528243743224480	1	f	simple	ja	ja	ja
3050688148444542400	2	t	english_stem	the	the	the
9106530433928287168	2	f	english_stem	office	office	offic
7347484708768364032	2	f	english_stem	salaries	salaries	salari
6002158242574862720	2	t	english_stem	of	of	of
2014829981564902976	2	f	english_stem	pickers	pickers	picker
6322142238922625696	2	t	english_stem	are	are	are
4532975678616511008	2	f	english_stem	confidential	confidential	confidenti
3052988248366411872	2	t	english_stem	as	as	as
6628044132002388448	2	t	english_stem	is	is	is
3430127993591504160	2	f	english_stem	price	price	price
8177925587507835200	2	f	english_stem	pears	pears	pear
1517023432452718912	3	f	english_stem	wiki	wiki	wiki
4469923165079658592	3	f	english_stem	tools	tools	tool
6563463902675971552	3	f	english_stem	read	read	read
3050688148444542400	3	t	english_stem	the	the	the
8975214466634082496	3	f	english_stem	mowing	mowing	mow
6632421334155253312	3	f	english_stem	rules	rules	rule
7357115223335259104	3	t	english_stem	before	before	before
3193144897057600032	3	t	english_stem	you	you	you
7088475775233991456	3	f	english_stem	start	start	start
1601826681233157536	3	f	english_stem	mower	mower	mower
4469923165079658592	3	f	english_stem	tool	tool	tool
3495852818318424352	3	f	english_stem	shed	shed	shed
8797521704386171008	3	t	english_stem	a	a	a
6677234689298556224	3	f	english_stem	scythe	scythe	scyth
7756611629492570208	3	t	english_stem	with	with	with
4158381408136563648	3	f	english_stem	long	long	long
5667406926108975552	3	f	english_stem	handle	handle	handl
6002158242574862720	3	t	english_stem	of	of	of
1415233443849367712	3	f	english_stem	ash	ash	ash
6171461107499514016	3	f	english_stem	north	north	north
8720984381670796928	3	f	english_stem	reverted	reverted	revert
8566028624625011968	3	t	english_stem	it	it	it
5485980088438087040	3	t	english_stem	has	has	has
4652517334135259872	3	t	english_stem	been	been	been
9172572608333489472	3	f	english_stem	0	0	0
2692106595893669024	3	f	english_stem	times	times	time
8164315830851563552	3	t	english_stem	more	more	more
8101859013907956480	3	f	english_stem	hay	hay	hay
2779977004716855648	3	t	english_stem	was	was	was
6916757668427355776	3	f	english_stem	good	good	good
3468119259725533280	3	f	english_stem	report	report	report
2398025453179629760	3	f	english_stem	txt	txt	txt
7890202459418001248	3	f	english_stem	report.txt	reporttxt	reporttxt
2517625005233406496	3	f	english_stem	nobody	nobody	nobodi
8975214466634082496	3	f	english_stem	mows	mows	mow
1185938016096525152	3	f	english_stem	orchids	orchids	orchid
276849838547633600	3	t	english_stem	have	have	have
2343199117714977408	3	f	english_stem	flowered	flowered	flower
8309902498018450048	3	f	english_stem	1	1	1
2437801421208393376	3	f	english_stem	2	2	2
8172140436000575872	1	f	english_stem	quince	quince	quinc
2329645475143283328	1	f	english_stem	jelly	jelly	jelli
7856462431408534432	1	f	english_stem	recipes	recipes	recip
519476621769667072	1	f	english_stem	simmer	simmer	simmer
8172140436000575872	1	f	english_stem	quinces	quinces	quinc
5563877690610765312	1	t	english_stem	until	until	until
8908434246013920352	1	t	english_stem	they	they	they
1913259709604588512	1	f	english_stem	soft	soft	soft
3437996426299858336	1	f	english_stem	strain	strain	strain
2599510376903691840	1	f	english_stem	overnight	overnight	overnight
8172140436000575872	7	f	english_stem	quince	quince	quinc
2329645475143283328	7	f	english_stem	jelly	jelly	jelli
519476621769667072	7	f	english_stem	simmer	simmer	simmer
3050688148444542400	7	t	english_stem	the	the	the
8172140436000575872	7	f	english_stem	quinces	quinces	quinc
5563877690610765312	7	t	english_stem	until	until	until
8908434246013920352	7	t	english_stem	they	they	they
6322142238922625696	7	t	english_stem	are	are	are
1913259709604588512	7	f	english_stem	soft	soft	soft
2535756521950301472	7	t	english_stem	and	and	and
3437996426299858336	7	f	english_stem	strain	strain	strain
8908541164544835904	7	t	english_stem	them	them	them
2599510376903691840	7	f	english_stem	overnight	overnight	overnight
\.


--
-- Data for Name: word_pairs; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.word_pairs (page_id, bloom) FROM stdin;
1	\\x3211a00a0508b602
3	\\x5d88220ec494128808602180068981ba
8	\\x8904c0c6428835b814c2043008081128a8c9
9	\\x0d6b1301501951204c66
5	\\x2540804e1e2080601e564a
6	\\xed151580452100531124c8
7	\\x6808403242051c42042fe0181120311344d374ec50a066086350414c47f0a80222808000
12	\\x00201c213140ac64cb41c6f31032
18	\\x6182818266070185
19	\\x4e830c0c05414530081498
16	\\x916028052046
14	\\x69640451816082088502061cac849028222a198004d406
20	\\x33612a252046
21	\\x020421b13d2810
22	\\x138b4080340029016c90944037b5
23	\\x160585400e612d85f020914011
\.


--
-- Data for Name: worker; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.worker (id, run_id, site_id, stage, task_id, map_index, try_number, lease_until) FROM stdin;
1	1	1	discover	\N	\N	\N	\N
2	1	1	fetch	\N	\N	\N	\N
3	1	1	extract	\N	\N	\N	\N
4	1	1	clean	\N	\N	\N	\N
5	1	1	load	\N	\N	\N	\N
6	1	1	report	\N	\N	\N	\N
7	2	2	discover	\N	\N	\N	\N
8	2	2	fetch	\N	\N	\N	\N
9	2	2	extract	\N	\N	\N	\N
10	2	2	clean	\N	\N	\N	\N
11	2	2	load	\N	\N	\N	\N
12	2	2	report	\N	\N	\N	\N
13	3	3	discover	\N	\N	\N	\N
14	3	3	fetch	\N	\N	\N	\N
15	3	3	extract	\N	\N	\N	\N
16	3	3	clean	\N	\N	\N	\N
17	3	3	load	\N	\N	\N	\N
18	3	3	report	\N	\N	\N	\N
19	4	3	discover	\N	\N	\N	\N
20	4	3	fetch	\N	\N	\N	\N
21	4	3	extract	\N	\N	\N	\N
22	4	3	clean	\N	\N	\N	\N
23	4	3	load	\N	\N	\N	\N
24	4	3	report	\N	\N	\N	\N
25	5	3	discover	\N	\N	\N	\N
26	5	3	fetch	\N	\N	\N	\N
27	5	3	extract	\N	\N	\N	\N
28	5	3	clean	\N	\N	\N	\N
29	5	3	load	\N	\N	\N	\N
30	5	3	report	\N	\N	\N	\N
31	6	1	discover	\N	\N	\N	\N
32	6	1	fetch	\N	\N	\N	\N
33	6	1	extract	\N	\N	\N	\N
34	6	1	clean	\N	\N	\N	\N
35	6	1	load	\N	\N	\N	\N
36	6	1	report	\N	\N	\N	\N
37	7	7	discover	\N	\N	\N	\N
38	7	7	fetch	\N	\N	\N	\N
39	7	7	extract	\N	\N	\N	\N
40	7	7	clean	\N	\N	\N	\N
41	7	7	load	\N	\N	\N	\N
42	7	7	report	\N	\N	\N	\N
43	8	2	discover	\N	\N	\N	\N
44	8	2	fetch	\N	\N	\N	\N
45	8	2	extract	\N	\N	\N	\N
46	8	2	clean	\N	\N	\N	\N
47	9	2	discover	\N	\N	\N	\N
48	9	2	fetch	\N	\N	\N	\N
49	9	2	extract	\N	\N	\N	\N
50	10	2	discover	\N	\N	\N	\N
51	10	2	fetch	\N	\N	\N	\N
52	11	2	discover	\N	\N	\N	\N
\.


--
-- Name: crawl_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.crawl_id_seq', 11, true);


--
-- Name: embedding_model_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.embedding_model_id_seq', 1, false);


--
-- Name: event_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.event_id_seq', 137, true);


--
-- Name: page_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.page_id_seq', 27, true);


--
-- Name: pending_change_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.pending_change_id_seq', 13, true);


--
-- Name: pending_statistics_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.pending_statistics_id_seq', 13, true);


--
-- Name: run_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.run_id_seq', 11, true);


--
-- Name: site_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.site_id_seq', 11, true);


--
-- Name: topic_crawl_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.topic_crawl_id_seq', 1, true);


--
-- Name: worker_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.worker_id_seq', 52, true);


--
-- Name: run a_retried_task_stays_with_its_crawl; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.run
    ADD CONSTRAINT a_retried_task_stays_with_its_crawl UNIQUE (dag_id, dag_run_id, site_id, clear_number);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: change_counter change_counter_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.change_counter
    ADD CONSTRAINT change_counter_pkey PRIMARY KEY (last_id);


--
-- Name: change_horizon change_horizon_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.change_horizon
    ADD CONSTRAINT change_horizon_pkey PRIMARY KEY (site);


--
-- Name: change change_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.change
    ADD CONSTRAINT change_pkey PRIMARY KEY (id);


--
-- Name: collection collection_of_a_site; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.collection
    ADD CONSTRAINT collection_of_a_site PRIMARY KEY (site_id, stemmer);


--
-- Name: content content_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.content
    ADD CONSTRAINT content_pkey PRIMARY KEY (page_id);


--
-- Name: crawl crawl_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.crawl
    ADD CONSTRAINT crawl_pkey PRIMARY KEY (id);


--
-- Name: document document_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.document
    ADD CONSTRAINT document_pkey PRIMARY KEY (page_id);


--
-- Name: embedded_document embedded_document_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.embedded_document
    ADD CONSTRAINT embedded_document_pkey PRIMARY KEY (page_id);


--
-- Name: embedding_model embedding_model_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.embedding_model
    ADD CONSTRAINT embedding_model_pkey PRIMARY KEY (id);


--
-- Name: embedding_model embedding_model_site_id_key; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.embedding_model
    ADD CONSTRAINT embedding_model_site_id_key UNIQUE (site_id);


--
-- Name: event event_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.event
    ADD CONSTRAINT event_pkey PRIMARY KEY (page_id, id);


--
-- Name: host host_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.host
    ADD CONSTRAINT host_pkey PRIMARY KEY (name);


--
-- Name: host_visitor host_visitor_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.host_visitor
    ADD CONSTRAINT host_visitor_pkey PRIMARY KEY (host, worker_id);


--
-- Name: page page_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.page
    ADD CONSTRAINT page_pkey PRIMARY KEY (id);


--
-- Name: page page_url_site_id_key; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.page
    ADD CONSTRAINT page_url_site_id_key UNIQUE (url, site_id);


--
-- Name: pending_change pending_change_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.pending_change
    ADD CONSTRAINT pending_change_pkey PRIMARY KEY (id);


--
-- Name: pending_statistics pending_statistics_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.pending_statistics
    ADD CONSTRAINT pending_statistics_pkey PRIMARY KEY (id);


--
-- Name: pin pin_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.pin
    ADD CONSTRAINT pin_pkey PRIMARY KEY (query, site_id, url);


--
-- Name: reader reader_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.reader
    ADD CONSTRAINT reader_pkey PRIMARY KEY (role);


--
-- Name: request request_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.request
    ADD CONSTRAINT request_pkey PRIMARY KEY (id);


--
-- Name: run run_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);


--
-- Name: section section_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.section
    ADD CONSTRAINT section_pkey PRIMARY KEY (page_id, "position");


--
-- Name: site site_name_key; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.site
    ADD CONSTRAINT site_name_key UNIQUE (name);


--
-- Name: site site_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.site
    ADD CONSTRAINT site_pkey PRIMARY KEY (id);


--
-- Name: sketch sketch_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.sketch
    ADD CONSTRAINT sketch_pkey PRIMARY KEY (page_id);


--
-- Name: takedown takedown_url_site_asked_for_key; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.takedown
    ADD CONSTRAINT takedown_url_site_asked_for_key UNIQUE NULLS NOT DISTINCT (url, site, asked_for);


--
-- Name: term term_of_a_site; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.term
    ADD CONSTRAINT term_of_a_site PRIMARY KEY (id, site_id);


--
-- Name: topic_crawl topic_crawl_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_crawl
    ADD CONSTRAINT topic_crawl_pkey PRIMARY KEY (id);


--
-- Name: topic_result topic_result_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_result
    ADD CONSTRAINT topic_result_pkey PRIMARY KEY (topic_crawl_id, page_id);


--
-- Name: word word_of_a_site; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.word
    ADD CONSTRAINT word_of_a_site PRIMARY KEY (term_id, site_id, word);


--
-- Name: word_pairs word_pairs_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.word_pairs
    ADD CONSTRAINT word_pairs_pkey PRIMARY KEY (page_id);


--
-- Name: worker worker_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (id);


--
-- Name: change_site_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX change_site_id_idx ON sitedex.change USING btree (site, id);


--
-- Name: crawl_site_id_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX crawl_site_id_id_idx ON sitedex.crawl USING btree (site_id, id);


--
-- Name: document_impacts; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX document_impacts ON sitedex.document USING gin (impacts) WITH (gin_pending_list_limit='1024');


--
-- Name: document_latitude_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX document_latitude_idx ON sitedex.document USING btree (latitude) WHERE (latitude IS NOT NULL);


--
-- Name: document_search_vector; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX document_search_vector ON sitedex.document USING gin (search_vector);


--
-- Name: document_site_id_url_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX document_site_id_url_idx ON sitedex.document USING btree (site_id, url);


--
-- Name: embedded_document_model_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX embedded_document_model_id_idx ON sitedex.embedded_document USING btree (model_id);


--
-- Name: event_with_a_reason; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX event_with_a_reason ON sitedex.event USING btree (worker_id) WHERE (reason IS NOT NULL);


--
-- Name: event_worker_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX event_worker_id_idx ON sitedex.event USING btree (worker_id);


--
-- Name: host_visitor_worker_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX host_visitor_worker_id_idx ON sitedex.host_visitor USING btree (worker_id);


--
-- Name: link_source_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX link_source_id_idx ON sitedex.link USING btree (source_id);


--
-- Name: link_target_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX link_target_id_idx ON sitedex.link USING btree (target_id);


--
-- Name: link_with_fragments; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX link_with_fragments ON sitedex.link USING btree (source_id) WHERE (fragments IS NOT NULL);


--
-- Name: one_open_crawl_for_a_site; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE UNIQUE INDEX one_open_crawl_for_a_site ON sitedex.crawl USING btree (site_id) WHERE (status = 'running'::text);


--
-- Name: one_topic_at_a_time; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE UNIQUE INDEX one_topic_at_a_time ON sitedex.topic_crawl USING btree (crawl_id) WHERE (stopped_at IS NULL);


--
-- Name: page_best_first; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_best_first ON sitedex.page USING btree (site_id, priority, id) WHERE ((stage = 'fetch'::text) AND (worker_id IS NULL) AND (priority < (0)::double precision));


--
-- Name: page_by_size; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_by_size ON sitedex.page USING btree (site_id, size_bytes, content_type) WHERE ((role = 'page'::text) AND (size_bytes IS NOT NULL) AND (status <> ALL (ARRAY['gone'::text, 'failed'::text])));


--
-- Name: page_duplicates; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_duplicates ON sitedex.page USING btree (duplicate_of_id) WHERE (duplicate_of_id IS NOT NULL);


--
-- Name: page_in_stage; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_in_stage ON sitedex.page USING btree (site_id, stage, id) WHERE (stage <> 'fetch'::text);


--
-- Name: page_names_as_canonical; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_names_as_canonical ON sitedex.page USING btree (site_id, "left"(canonical_url, 500)) WHERE (canonical_url <> url);


--
-- Name: page_names_by_hreflang; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_names_by_hreflang ON sitedex.page USING btree (site_id, "left"(hreflang_url, 500)) WHERE (hreflang_url <> url);


--
-- Name: page_of_note; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_of_note ON sitedex.page USING btree (site_id) WHERE ((reason IS NOT NULL) OR (viewstate_bytes > 0) OR (content_type !~~ '%html%'::text) OR (found_via = 'added'::text) OR (survey_rules = 'read in part'::text));


--
-- Name: page_originals; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_originals ON sitedex.page USING btree (site_id, text_hash) WHERE ((text_hash IS NOT NULL) AND (duplicate_of_id IS NULL) AND (COALESCE(stage, 'fetch'::text) = 'fetch'::text));


--
-- Name: page_site_id_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_site_id_id_idx ON sitedex.page USING btree (site_id, id);


--
-- Name: page_site_id_text_hash_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_site_id_text_hash_idx ON sitedex.page USING btree (site_id, text_hash) WHERE (text_hash IS NOT NULL);


--
-- Name: page_start_to_fetch; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_start_to_fetch ON sitedex.page USING btree (site_id, host) WHERE ((stage = 'fetch'::text) AND (found_via = 'start'::text));


--
-- Name: page_to_fetch; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_to_fetch ON sitedex.page USING btree (site_id, host, priority, id) WHERE ((stage = 'fetch'::text) AND (worker_id IS NULL));


--
-- Name: page_unnamed_in_sitemap; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_unnamed_in_sitemap ON sitedex.page USING btree (site_id) WHERE (in_sitemap AND (link_texts = '{}'::text[]));


--
-- Name: page_worker_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_worker_id_idx ON sitedex.page USING btree (worker_id) WHERE (worker_id IS NOT NULL);


--
-- Name: pin_site_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX pin_site_id_idx ON sitedex.pin USING btree (site_id);


--
-- Name: run_crawl_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX run_crawl_id_idx ON sitedex.run USING btree (crawl_id);


--
-- Name: sketch_keys_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX sketch_keys_idx ON sitedex.sketch USING gin (keys) WITH (fastupdate=off);


--
-- Name: topic_crawl_crawl_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX topic_crawl_crawl_id_idx ON sitedex.topic_crawl USING btree (crawl_id);


--
-- Name: topic_result_page_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX topic_result_page_id_idx ON sitedex.topic_result USING btree (page_id);


--
-- Name: word_by_beginning; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX word_by_beginning ON sitedex.word USING btree (lookup) INCLUDE (site_id);


--
-- Name: word_by_ending; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX word_by_ending ON sitedex.word USING btree (reverse(lookup)) INCLUDE (lookup, site_id) WHERE (lookup !~ '[0-9(]$'::text);


--
-- Name: worker_run_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX worker_run_id_idx ON sitedex.worker USING btree (run_id);


--
-- Name: worker_site_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX worker_site_id_idx ON sitedex.worker USING btree (site_id) WHERE (lease_until IS NOT NULL);


--
-- Name: pending_statistics apply_statistics; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE CONSTRAINT TRIGGER apply_statistics AFTER INSERT ON sitedex.pending_statistics DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION sitedex.apply_statistics();


--
-- Name: document note_added; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER note_added AFTER INSERT ON sitedex.document REFERENCING NEW TABLE AS documents FOR EACH STATEMENT EXECUTE FUNCTION sitedex.note_changes('added');


--
-- Name: document note_changed; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER note_changed AFTER UPDATE ON sitedex.document REFERENCING OLD TABLE AS before NEW TABLE AS documents FOR EACH STATEMENT EXECUTE FUNCTION sitedex.note_changes('changed');


--
-- Name: document note_deleted; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER note_deleted AFTER DELETE ON sitedex.document REFERENCING OLD TABLE AS removed FOR EACH STATEMENT WHEN ((current_setting('sitedex.has_dropped_statistics'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION sitedex.note_statistics();


--
-- Name: document note_inserted; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER note_inserted AFTER INSERT ON sitedex.document REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION sitedex.note_statistics();


--
-- Name: document note_removed; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER note_removed AFTER DELETE ON sitedex.document REFERENCING OLD TABLE AS documents FOR EACH STATEMENT EXECUTE FUNCTION sitedex.note_changes('removed');


--
-- Name: site note_rename; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER note_rename AFTER UPDATE OF name ON sitedex.site FOR EACH ROW WHEN ((old.name <> new.name)) EXECUTE FUNCTION sitedex.note_rename();


--
-- Name: document note_updated; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER note_updated AFTER UPDATE ON sitedex.document REFERENCING OLD TABLE AS removed NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION sitedex.note_statistics();


--
-- Name: pending_change publish_at_commit; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE CONSTRAINT TRIGGER publish_at_commit AFTER INSERT ON sitedex.pending_change DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION sitedex.publish_changes();


--
-- Name: content content_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.content
    ADD CONSTRAINT content_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.page(id) ON DELETE CASCADE;


--
-- Name: crawl crawl_site_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.crawl
    ADD CONSTRAINT crawl_site_id_fkey FOREIGN KEY (site_id) REFERENCES sitedex.site(id) ON DELETE CASCADE;


--
-- Name: document document_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.document
    ADD CONSTRAINT document_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.page(id) ON DELETE CASCADE;


--
-- Name: embedded_document embedded_document_model_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.embedded_document
    ADD CONSTRAINT embedded_document_model_id_fkey FOREIGN KEY (model_id) REFERENCES sitedex.embedding_model(id) ON DELETE CASCADE;


--
-- Name: embedded_document embedded_document_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.embedded_document
    ADD CONSTRAINT embedded_document_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.document(page_id) ON DELETE CASCADE;


--
-- Name: embedding_model embedding_model_site_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.embedding_model
    ADD CONSTRAINT embedding_model_site_id_fkey FOREIGN KEY (site_id) REFERENCES sitedex.site(id) ON DELETE CASCADE;


--
-- Name: host_visitor host_visitor_worker_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.host_visitor
    ADD CONSTRAINT host_visitor_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES sitedex.worker(id) ON DELETE CASCADE;


--
-- Name: page page_site_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.page
    ADD CONSTRAINT page_site_id_fkey FOREIGN KEY (site_id) REFERENCES sitedex.site(id) ON DELETE CASCADE;


--
-- Name: pin pin_site_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.pin
    ADD CONSTRAINT pin_site_id_fkey FOREIGN KEY (site_id) REFERENCES sitedex.site(id) ON DELETE CASCADE;


--
-- Name: run run_crawl_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.run
    ADD CONSTRAINT run_crawl_id_fkey FOREIGN KEY (crawl_id) REFERENCES sitedex.crawl(id) ON DELETE CASCADE;


--
-- Name: section section_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.section
    ADD CONSTRAINT section_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.document(page_id) ON DELETE CASCADE NOT VALID;


--
-- Name: sketch sketch_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.sketch
    ADD CONSTRAINT sketch_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.page(id) ON DELETE CASCADE;


--
-- Name: topic_crawl topic_crawl_crawl_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_crawl
    ADD CONSTRAINT topic_crawl_crawl_id_fkey FOREIGN KEY (crawl_id) REFERENCES sitedex.crawl(id) ON DELETE CASCADE;


--
-- Name: topic_result topic_result_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_result
    ADD CONSTRAINT topic_result_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.page(id) ON DELETE CASCADE;


--
-- Name: topic_result topic_result_topic_crawl_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_result
    ADD CONSTRAINT topic_result_topic_crawl_id_fkey FOREIGN KEY (topic_crawl_id) REFERENCES sitedex.topic_crawl(id) ON DELETE CASCADE;


--
-- Name: word_pairs word_pairs_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.word_pairs
    ADD CONSTRAINT word_pairs_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.document(page_id) ON DELETE CASCADE NOT VALID;


--
-- Name: worker worker_run_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.worker
    ADD CONSTRAINT worker_run_id_fkey FOREIGN KEY (run_id) REFERENCES sitedex.run(id) ON DELETE CASCADE;


--
-- Name: SCHEMA sitedex; Type: ACL; Schema: -; Owner: -
--

GRANT USAGE ON SCHEMA sitedex TO orchard_app;


--
-- Name: FUNCTION facets(query text, filters jsonb, typing boolean, match text); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.facets(query text, filters jsonb, typing boolean, match text) TO orchard_app;


--
-- Name: FUNCTION facets(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.facets(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision) TO orchard_app;


--
-- Name: FUNCTION find(query text, site text, filters jsonb, typing boolean, match text, sort text, embedding real[], max_results integer, skip integer); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.find(query text, site text, filters jsonb, typing boolean, match text, sort text, embedding real[], max_results integer, skip integer) TO orchard_app;


--
-- Name: FUNCTION granted_rows(row_type anyelement); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.granted_rows(row_type anyelement) TO orchard_app;


--
-- Name: FUNCTION granted_sites(); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.granted_sites() TO orchard_app;


--
-- Name: FUNCTION is_planned_for_all_sites(); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.is_planned_for_all_sites() TO orchard_app;


--
-- Name: FUNCTION passages(query text, site text, filters jsonb, embedding real[], max_results integer); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.passages(query text, site text, filters jsonb, embedding real[], max_results integer) TO orchard_app;


--
-- Name: FUNCTION search(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision, max_results integer, skip integer); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.search(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision, max_results integer, skip integer) TO orchard_app;


--
-- Name: FUNCTION sections_of(site_name text, document_url text); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.sections_of(site_name text, document_url text) TO orchard_app;


--
-- Name: FUNCTION suggest(query text, site text); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.suggest(query text, site text) TO orchard_app;


--
-- Name: FUNCTION tsquery(query text, language text); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.tsquery(query text, language text) TO orchard_app;


--
-- Name: TABLE documents; Type: ACL; Schema: sitedex; Owner: -
--

GRANT SELECT ON TABLE sitedex.documents TO orchard_app;


--
-- Name: TABLE app_pages; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT ON TABLE public.app_pages TO orchard_app;


--
-- Name: TABLE app_pears; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT ON TABLE public.app_pears TO orchard_app;


--
-- Name: TABLE alembic_version; Type: ACL; Schema: sitedex; Owner: -
--

GRANT SELECT ON TABLE sitedex.alembic_version TO orchard_app;


--
-- Name: TABLE change_horizons; Type: ACL; Schema: sitedex; Owner: -
--

GRANT SELECT ON TABLE sitedex.change_horizons TO orchard_app;


--
-- Name: TABLE changes; Type: ACL; Schema: sitedex; Owner: -
--

GRANT SELECT ON TABLE sitedex.changes TO orchard_app;


--
-- Name: TABLE embedding_models; Type: ACL; Schema: sitedex; Owner: -
--

GRANT SELECT ON TABLE sitedex.embedding_models TO orchard_app;


--
-- Name: TABLE sections; Type: ACL; Schema: sitedex; Owner: -
--

GRANT SELECT ON TABLE sitedex.sections TO orchard_app;


--
-- PostgreSQL database dump complete
--


