--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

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
	content_type text,
	file_type text,
	language text,
	tag text,
	near_lat double precision,
	near_lon double precision,
	radius_km double precision
);


--
-- Name: query_phrase; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.query_phrase AS (
	site_id integer,
	stemmer text COLLATE pg_catalog."C",
	pattern text COLLATE pg_catalog."C",
	outline text COLLATE pg_catalog."C",
	effect text
);


--
-- Name: query_term; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.query_term AS (
	id bigint,
	site_id integer,
	stemmer text COLLATE pg_catalog."C",
	tiers bigint,
	weight double precision,
	average_length double precision,
	is_required boolean
);


--
-- Name: query; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.query AS (
	word_count integer,
	terms sitedex.query_term[],
	excluded_impacts bigint[],
	phrases sitedex.query_phrase[]
);


--
-- Name: query_word; Type: TYPE; Schema: sitedex; Owner: -
--

CREATE TYPE sitedex.query_word AS (
	site_id integer,
	stemmer text COLLATE pg_catalog."C",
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


--
-- Name: all_matches(sitedex.query, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.all_matches(query sitedex.query, filters sitedex.filters) RETURNS SETOF bigint
    LANGUAGE plpgsql STABLE
    AS $$
declare
    degrees constant double precision := filters.radius_km / 111;  -- No degree of latitude is shorter.
begin
    if query.word_count > 0 or filters.near_lat is null then
        return query select page_id from sitedex.matches(query, filters, null, null);
    else
        return query
        select page_id from sitedex.document
        where latitude between filters.near_lat - degrees and filters.near_lat + degrees
            and site_id = any(filters.site_ids)
            and sitedex.passes(document, filters)
            and (query.excluded_impacts = '{}' or not impacts && query.excluded_impacts)
            and (query.phrases = '{}' or not exists (select from sitedex.broken_phrases(page_id, query.phrases)));
    end if;
end
$$;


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
-- Name: best_matches(sitedex.query, sitedex.filters, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.best_matches(query sitedex.query, filters sitedex.filters, wanted bigint) RETURNS TABLE(page_id bigint, score double precision)
    LANGUAGE plpgsql STABLE
    AS $$
declare
    -- One word's best documents are in its top tiers. Those of several words may be in none of theirs.
    head_size constant integer := case when query.word_count > 1 then 400 else 100 end;
    -- Never so small that it could run out before the head is full.
    budget constant integer := greatest(
        case when query.word_count > 1 then 15000 else 1500 end, head_size * query.word_count
    );
    head constant bigint[] := array(
        select best.page_id from sitedex.matches(query, filters, budget, head_size) as best
    );
    lowest double precision;
begin
    for page_id, score in
        select exact.page_id, exact.score from sitedex.scores(query, head) as exact
        order by exact.score desc, url collate "C", exact.page_id
        limit wanted
    loop
        lowest := score;
        return next;
    end loop;
    if wanted > head_size and cardinality(head) = head_size then
        return query
        select rest.page_id, least(estimate, lowest) from sitedex.matches(query, filters, null, wanted) as rest
        where rest.page_id <> all(head)
        limit wanted - head_size;
    end if;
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
-- Name: broken_phrases(bigint, sitedex.query_phrase[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.broken_phrases(page bigint, phrases sitedex.query_phrase[]) RETURNS SETOF text
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select pattern
    from sitedex.document join unnest(phrases) as phrase using (site_id, stemmer)
    where page_id = page and effect <> 'preferred' and sitedex.has_phrase(wording, phrase) = (effect = 'excluded')
$$;


--
-- Name: checked_filters(text, text, text, text, text, double precision, double precision, double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.checked_filters(site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision) RETURNS sitedex.filters
    LANGUAGE plpgsql STABLE
    AS $$
begin
    if (near_lat is null) <> (near_lon is null) or (radius_km is not null and near_lat is null) then
        raise invalid_parameter_value using message = 'a place needs both near_lat and near_lon';
    elsif abs(near_lat) > 90 or abs(near_lon) > 180 then
        raise invalid_parameter_value using message = 'near_lat is from -90 to 90, and near_lon from -180 to 180';
    elsif radius_km < 0 or radius_km = 'NaN' then
        raise invalid_parameter_value using message = 'radius_km is a distance of 0 or more';
    end if;
    return (
        sitedex.readable_site_ids(site), lower(content_type), lower(ltrim(file_type, '.')), lower(language),
        sitedex.fold(trim(tag)), near_lat, near_lon, coalesce(radius_km, 'Infinity')
    );
end
$$;


--
-- Name: clauses(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.clauses(query text) RETURNS TABLE(clause bigint, body text, is_quoted boolean, is_excluded boolean)
    LANGUAGE sql IMMUTABLE ROWS 3 PARALLEL SAFE
    AS $$
    select clause, trim(parts[2], '"'), parts[2] like '"%', parts[1] = '-' and parts[2] not like '-%'
    from regexp_matches(
        translate(left(query, 2000), '“”„«»＂', '""""""') collate "und-x-icu", '(-?)("[^"]*"?|[^\s"]+)', 'g'
    ) with ordinality as found (parts, clause)
$$;


--
-- Name: correction(text, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.correction(typo text, site_ids integer[]) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
declare
    slips constant integer := case when length(typo) < 6 then 1 else 2 end;
    intact constant integer := least((length(typo) - 1) / 2, 3);
    beginning constant text collate "C" := left(typo, intact);
    ending constant text collate "C" := left(reverse(typo), intact);
begin
    return (
        select word from (
            -- Letters that one has and the other lacks are a cheap first measure.
            select word, unaccented, sum(coalesce(documents, 0)) as documents, bool_or(is_noise) as is_noise
            from sitedex.word left join sitedex.term on id = term_id, lateral (
                select length(translate(typo, unaccented, '')), length(translate(unaccented, typo, ''))
            ) as letters (lacking, extra)
            where (
                    unaccented between beginning and beginning || U&'\+10FFFF'
                    or reverse(unaccented) between ending and ending || U&'\+10FFFF'
                )
                and site_id = any(site_ids)
                and abs(length(unaccented) - length(typo)) <= slips and lacking <= slips and extra <= slips
            group by word, unaccented, lacking, extra
            order by lacking + extra + abs(length(unaccented) - length(typo)), 3 desc, word
            limit 50
        ) as candidate, sitedex.edit_distance(typo, unaccented collate "default") as distance
        where distance between 1 and slips
        order by distance, is_noise desc, documents desc, word
        limit 1
    );
end
$$;


--
-- Name: count_documents(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.count_documents() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    AS $$
begin
    perform from sitedex.site where id in (select site_id from added) order by id for no key update;

    insert into sitedex.collection as known
    select site_id, stemmer, count(*), sum(length::numeric) from added group by site_id, stemmer
    on conflict (site_id, stemmer) do update
    set documents = known.documents + excluded.documents, total_length = known.total_length + excluded.total_length;

    insert into sitedex.term as known
    select impact & -32, count(*), bit_or(1::bigint << (impact & 31)::integer)
    from (select unnest(impacts) from added) as postings (impact)
    group by 1
    order by 1
    on conflict (id) do update
    set documents = known.documents + excluded.documents, tiers = known.tiers | excluded.tiers;
    return null;
end
$$;


--
-- Name: discount_documents(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.discount_documents() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
declare
    unused bigint[];
    emptied record;
begin
    if not exists (select from removed) then
        return null;
    end if;
    perform from sitedex.site where id in (select site_id from removed) order by id for no key update;

    with lowered as (
        update sitedex.term set documents = term.documents - lost.documents
        from (
            select impact & -32, count(*) from (select unnest(impacts) from removed) as postings (impact) group by 1
        ) as lost (id, documents)
        where term.id = lost.id
        returning term.id, term.documents
    )
    select array_agg(id) into unused from lowered where documents = 0;
    delete from sitedex.term where id = any(unused);
    -- Noise words are in few documents' terms or none, and queries must still know them.
    delete from sitedex.word where term_id = any(unused) and not is_noise;

    update sitedex.collection
    set documents = collection.documents - lost.documents, total_length = collection.total_length - lost.length
    from (
        select site_id, stemmer, count(*) as documents, sum(length::numeric) as length from removed group by 1, 2
    ) as lost
    where (collection.site_id, collection.stemmer) = (lost.site_id, lost.stemmer);
    for emptied in delete from sitedex.collection where documents = 0 returning site_id, stemmer loop
        delete from sitedex.word where (site_id, stemmer) = (emptied.site_id, emptied.stemmer);
    end loop;
    return null;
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
-- Name: facets(text, text, text, text, text, text, text, double precision, double precision, double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.facets(query text, match text DEFAULT 'any'::text, site text DEFAULT NULL::text, content_type text DEFAULT NULL::text, file_type text DEFAULT NULL::text, language text DEFAULT NULL::text, tag text DEFAULT NULL::text, near_lat double precision DEFAULT NULL::double precision, near_lon double precision DEFAULT NULL::double precision, radius_km double precision DEFAULT NULL::double precision) RETURNS TABLE(facet text, value text, documents bigint)
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    AS $$
declare
    filters constant sitedex.filters := sitedex.checked_filters(
        site, content_type, file_type, language, tag, near_lat, near_lon, radius_km
    );
    parsed constant sitedex.query := sitedex.parsed_query(query, match, filters.site_ids);
begin
    return query
    with kinds as (
        select site_id, document.file_type, document.language, tags || keywords as labels, count(*) as size
        from sitedex.all_matches(parsed, filters) as match_id join sitedex.document on page_id = match_id
        group by 1, 2, 3, 4
    )
    select * from (
        select 'site', name, sum(size)::bigint from kinds join sitedex.site on id = site_id group by 2
        union all
        select 'file_type', kinds.file_type, sum(size)::bigint from kinds group by 2
        union all
        select 'language', kinds.language, sum(size)::bigint from kinds where kinds.language is not null group by 2
        union all (
            select 'keyword', folded, sum(size)::bigint
            from kinds, lateral (select distinct sitedex.fold(label) from unnest(labels) as label) as labels (folded)
            group by 2
            order by 3 desc, 2
            limit 100
        )
    ) as counted
    order by 1, 3 desc, 2;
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
-- Name: grant_sites(text, text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.grant_sites(role_name text, sites text[]) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    grantee constant regrole := (select oid from pg_roles where rolname = role_name);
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
    execute format('grant select on sitedex.documents, sitedex.alembic_version to %I', role_name);
    execute format(
        'grant execute on function sitedex.search, sitedex.facets, sitedex.suggest, sitedex.granted_sites to %I',
        role_name
    );
end
$$;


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
-- Name: has_label(text[], text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.has_label(labels text[], folded text) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $$
declare
    label text;
begin
    foreach label in array labels loop
        if sitedex.fold(label) = folded then
            return true;
        end if;
    end loop;
    return false;
end
$$;


--
-- Name: has_phrase(text, sitedex.query_phrase); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.has_phrase(wording text, phrase sitedex.query_phrase) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select wording like phrase.outline and wording ~ phrase.pattern
$$;


--
-- Name: highlight_pattern(text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.highlight_pattern(spellings text[]) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
begin
    return (
        select concat_ws(
            '|',
            -- To a regular expression, though not to the index, an underscore is part of a word.
            '(?:\m|_)(?:' || string_agg(pattern, '|') filter (where edges = 'spaces') || ')(?:\M|(?=_))',
            '\m(?:' || string_agg(pattern, '|') filter (where edges = 'symbol') || ')',
            string_agg(pattern, '|') filter (where edges = 'none')
        )
        from unnest(spellings) as spelling, sitedex.literal_pattern(spelling) as pattern, lateral (
            select case
                when spelling collate "C" ~ ('[' || sitedex.unspaced_letters() || ']') then 'none'
                when spelling collate "und-x-icu" ~ '\w$' then 'spaces'
                else 'symbol'
            end
        ) as kind (edges)
    );
end
$_$;


--
-- Name: hits(text, text, sitedex.filters, integer, integer); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.hits(typed text, match text, filters sitedex.filters, max_results integer, skip integer) RETURNS TABLE(url text, title text, snippet text, score double precision, site text, content_type text, file_type text, description text, author text, language text, keywords text[], tags text[], published_at timestamp with time zone, latitude double precision, longitude double precision, distance_km double precision)
    LANGUAGE plpgsql STABLE
    AS $$
#variable_conflict use_column
declare
    query constant sitedex.query := sitedex.parsed_query(typed, match, filters.site_ids);
    spellings constant text[] := sitedex.spellings(typed, query);
    highlight constant text := sitedex.highlight_pattern(spellings);
    anchors constant text[] := sitedex.fold(left(typed, 200)) || spellings;
    wanted constant bigint := skip::bigint + max_results;
begin
    if max_results < 0 or skip < 0 then
        raise invalid_parameter_value using message = 'max_results and skip are 0 or more';
    end if;
    return query
    select
        url collate "default", title,
        sitedex.snippet(highlight, sitedex.likely_part(content, anchors), content, description, title), score,
        (select name from sitedex.site where id = site_id), content_type, file_type, description, author, language,
        keywords, tags, published_at, latitude, longitude,
        sitedex.distance_km(filters.near_lat, filters.near_lon, latitude, longitude)
    from (
        select * from sitedex.best_matches(query, filters, wanted) with ordinality where filters.near_lat is null
        union all
        select * from sitedex.nearest_matches(query, filters, wanted) with ordinality where filters.near_lat is not null
    ) as hit
    join sitedex.document using (page_id)
    where ordinality > skip
    order by ordinality;
end
$$;


--
-- Name: likely_part(text, text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.likely_part(plain text, anchors text[]) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
    reach constant integer := 8000;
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
-- Name: link_verdict(text, smallint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.link_verdict(reason text, http_status smallint) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (reason = ANY (ARRAY['not_found'::text, 'soft_404'::text, 'redirect_loop'::text, 'bad_redirect'::text])) THEN 'broken'::text WHEN ((reason = 'bot_challenge'::text) OR ((reason = 'http_error'::text) AND (http_status < 500))) THEN 'blocked'::text WHEN (reason = ANY (ARRAY['http_error'::text, 'timeout'::text, 'connection_error'::text, 'tls_error'::text, 'host_down'::text, 'robots_unreachable'::text])) THEN 'unreachable'::text ELSE NULL::text END;


--
-- Name: literal_pattern(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.literal_pattern(literal text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $_$
    select regexp_replace(literal, '[][\\^$.|?*+(){}]', '\\\&', 'g')
$_$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: collection; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.collection (
    site_id integer NOT NULL,
    stemmer text NOT NULL COLLATE pg_catalog."C",
    documents integer NOT NULL,
    total_length numeric NOT NULL
);


--
-- Name: look_up(text, sitedex.collection); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.look_up(typed text, collection sitedex.collection) RETURNS TABLE(lexeme text, is_noise boolean)
    LANGUAGE sql STABLE ROWS 1 PARALLEL SAFE
    AS $$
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


--
-- Name: matches(sitedex.query, sitedex.filters, integer, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.matches(query sitedex.query, filters sitedex.filters, budget integer, wanted bigint) RETURNS TABLE(page_id bigint, estimate double precision)
    LANGUAGE plpgsql STABLE
    AS $$
declare
    -- Worked out once, not for each posting.
    has_filters constant boolean := num_nonnulls(
        filters.content_type, filters.file_type, filters.language, filters.tag, filters.near_lat
    ) > 0;
    has_exclusions constant boolean := query.excluded_impacts <> '{}';
    has_phrases constant boolean := exists (select from unnest(query.phrases) where effect <> 'preferred');
begin
    if has_phrases or exists (select from unnest(query.terms) where is_required) then
        budget := null;  -- Any posting might be the one that completes a match.
    end if;
    return query
    with postings as (
        select holder.page_id, gain, is_required, required_terms
        from sitedex.query_impacts(query.terms), lateral (
            select document.page_id from sitedex.document
            where impacts @> array[impact] and (not has_filters or sitedex.passes(document, filters))
            offset 0
        ) as holder
        where not has_exclusions or holder.page_id not in (
            select document.page_id from sitedex.document where impacts && query.excluded_impacts
        )
        limit budget
    )
    select * from (
        select postings.page_id, sum(gain) from postings
        group by 1
        having count(*) filter (where is_required) = max(required_terms)
        order by 2 desc, 1
        offset 0  -- Phrases are checked after sorting, and only until enough documents have passed.
    ) as candidate
    where not has_phrases or not exists (select from sitedex.broken_phrases(candidate.page_id, query.phrases))
    limit wanted;
end
$$;


--
-- Name: nearest_matches(sitedex.query, sitedex.filters, bigint); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.nearest_matches(query sitedex.query, filters sitedex.filters, wanted bigint) RETURNS TABLE(page_id bigint, score double precision)
    LANGUAGE plpgsql STABLE
    AS $$
declare
    nearest constant bigint[] := array(
        select document.page_id
        from sitedex.all_matches(query, filters) as match_id join sitedex.document on document.page_id = match_id
        order by sitedex.distance_km(filters.near_lat, filters.near_lon, latitude, longitude), url, document.page_id
        limit wanted
    );
begin
    return query
    select exact.page_id, exact.score
    from unnest(nearest) with ordinality as near (page_id, place)
    join sitedex.scores(query, nearest) as exact using (page_id)
    order by place;
end
$$;


--
-- Name: parsed_query(text, text, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.parsed_query(query text, match text, site_ids integer[]) RETURNS sitedex.query
    LANGUAGE plpgsql STABLE
    AS $$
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


--
-- Name: document; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.document (
    page_id bigint NOT NULL,
    site_id integer NOT NULL,
    length real NOT NULL,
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
    frequencies real[] NOT NULL,
    wording text NOT NULL COLLATE pg_catalog."C",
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
ALTER TABLE ONLY sitedex.document ALTER COLUMN frequencies SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN frequencies SET COMPRESSION lz4;
ALTER TABLE ONLY sitedex.document ALTER COLUMN wording SET STATISTICS 0;
ALTER TABLE ONLY sitedex.document ALTER COLUMN wording SET COMPRESSION lz4;


--
-- Name: passes(sitedex.document, sitedex.filters); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.passes(document sitedex.document, filters sitedex.filters) RETURNS boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select (filters.content_type is null or document.content_type = filters.content_type)
        and (filters.file_type is null or document.file_type = filters.file_type)
        and (filters.language is null or document.language = filters.language)
        and (filters.tag is null or sitedex.has_label(document.tags || document.keywords, filters.tag))
        and (filters.near_lat is null or filters.radius_km >= sitedex.distance_km(
            filters.near_lat, filters.near_lon, document.latitude, document.longitude
        ))
$$;


--
-- Name: query_impacts(sitedex.query_term[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.query_impacts(terms sitedex.query_term[]) RETURNS TABLE(impact bigint, gain double precision, is_required boolean, required_terms bigint)
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select id + tier, weight * sitedex.saturated(2 ^ ((tier - 9) / 3::float8)), is_required, required_terms
    from (
        select *,
            count(*) filter (where is_required) over collection as required_terms,
            bool_or(is_required and tiers is null) over collection as is_hopeless
        from unnest(terms)
        window collection as (partition by site_id, stemmer)
    ) as term, generate_series(0, 31) as tier
    where (tiers >> tier) & 1 = 1 and not is_hopeless
    order by 2 desc, 1
$$;


--
-- Name: query_phrases(sitedex.query_word[], boolean); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.query_phrases(words sitedex.query_word[], needs_all boolean) RETURNS sitedex.query_phrase[]
    LANGUAGE plpgsql STABLE
    AS $$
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


--
-- Name: query_terms(sitedex.query_word[], boolean); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.query_terms(words sitedex.query_word[], needs_all boolean) RETURNS sitedex.query_term[]
    LANGUAGE plpgsql STABLE
    AS $$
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


--
-- Name: query_words(text, integer[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.query_words(query text, site_ids integer[]) RETURNS sitedex.query_word[]
    LANGUAGE plpgsql STABLE
    AS $_$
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
$_$;


--
-- Name: readable_site_ids(text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.readable_site_ids(site_name text) RETURNS integer[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
    granted constant text[] := sitedex.granted_sites();
begin
    return array(
        select id from sitedex.site
        where (site_name is null or name = lower(site_name)) and (granted is null or name = any(granted))
    );
end
$$;


--
-- Name: saturated(double precision); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.saturated(frequency double precision) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select frequency * 2.2 / (frequency + 1.2)
$$;


--
-- Name: scores(sitedex.query, bigint[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.scores(query sitedex.query, page_ids bigint[]) RETURNS TABLE(page_id bigint, url text, score double precision)
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return query
    select scored.page_id, scored.url collate "default", bm25 * case when query.phrases <> '{}' and exists (
        select from unnest(query.phrases) as phrase
        where (phrase.site_id, phrase.stemmer, effect) = (scored.site_id, scored.stemmer, 'preferred')
            and sitedex.has_phrase(wording, phrase)
    ) then 1.5 else 1 end::float8
    from (
        -- Concatenation fetches each array once, rather than once for each term.
        select document.page_id, document.url, site_id, stemmer, length, wording,
            impacts || '{}'::bigint[] as impacts, frequencies || '{}'::real[] as frequencies
        from sitedex.document where document.page_id = any(page_ids)
        offset 0
    ) as scored, lateral (
        select coalesce(sum(weight * sitedex.saturated(frequencies[slot] / (0.25 + 0.75 * length / average_length))), 0)
        from (
            select id, weight, average_length, width_bucket(id + 31, impacts) as slot  -- A binary search.
            from unnest(query.terms) as term where term.site_id = scored.site_id
            offset 0
        ) as term
        where impacts[slot] >= id
    ) as total (bm25);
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
    AS $$
    -- PL/pgSQL, which keeps its plans, allows no argument and column of one name; hence the two functions.
    select * from sitedex.hits(
        query,
        match,
        sitedex.checked_filters(site, content_type, file_type, language, tag, near_lat, near_lon, radius_km),
        coalesce(max_results, 10),
        coalesce(skip, 0)
    )
$$;


--
-- Name: snippet(text, text[]); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.snippet(pattern text, VARIADIC texts text[]) RETURNS text
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
    plain text;
    marked text;
    start integer;
begin
    texts := array_remove(array_remove(texts, null), '');
    if pattern <> '' then
        foreach plain in array texts loop
            marked := regexp_replace(plain collate "und-x-icu", pattern, E'\x01\\&\x02', 'gi');
            start := sitedex.best_passage(marked);
            exit when start is not null;
        end loop;
    end if;
    marked := case when start is null then sitedex.excerpt(texts[1], 1) else sitedex.excerpt(marked, start) end;
    marked := replace(sitedex.escaped(coalesce(marked, '')), E'\x01_', E'_\x01');
    return replace(replace(marked, E'\x01', '<mark>'), E'\x02', '</mark>');
end
$$;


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
-- Name: spellings(text, sitedex.query); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.spellings(typed text, query sitedex.query) RETURNS text[]
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return array(
        select sitedex.fold(body) collate "default" from sitedex.clauses(typed)
        where not is_excluded and query.phrases <> '{}' and (select count(*) from sitedex.words(body)) > 1
    ) || array(
        select word collate "default"
        from unnest(query.terms) as term,
            lateral (select word from sitedex.word where term_id = term.id offset 0) as known
        group by word
        order by max(weight) desc, word
    );
end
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
            case stemmer when 'english_stem' then sitedex.unaccented(word) else word end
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
    AS $_$
declare
    site_ids constant integer[] := sitedex.readable_site_ids(site);
    corrected text collate "und-x-icu" := query;
    typo text;
begin
    for typo in
        select word from unnest(sitedex.query_words(query, site_ids))
        where word collate "und-x-icu" ~ '^[[:alpha:]]{3,}$'
        group by word
        having not bool_or(is_gap or exists (select from sitedex.term where id = term_id))
        order by min(clause), word
        limit 8
    loop
        corrected := coalesce(
            regexp_replace(
                corrected,
                '(?<![[:alnum:]])' || typo || '(?![[:alnum:]])',
                sitedex.correction(sitedex.unaccented(typo), site_ids),
                'gi'
            ),
            corrected
        );
    end loop;
    return nullif(corrected, query);
end
$_$;


--
-- Name: term_id(integer, text, text); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.term_id(site_id integer, stemmer text, lexeme text) RETURNS bigint
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    select ('x' || encode(substr(sha256(convert_to(concat_ws(' ', site_id, stemmer, lexeme), 'UTF8')), 1, 8), 'hex'))
        ::bit(64)::bigint & -32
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
            'øłđħıς', 'oldhiσ'
        ), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe')
    end
$$;


--
-- Name: unspaced_letters(); Type: FUNCTION; Schema: sitedex; Owner: -
--

CREATE FUNCTION sitedex.unspaced_letters() RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    select '\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3\u3005\u3041-\u3096\u30a1-\u30fa\u30fc'
        '\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\U00020000-\U000323af'
$$;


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
    is_configured boolean DEFAULT false NOT NULL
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
    document.indexed_at
   FROM (sitedex.document
     JOIN sitedex.site ON ((site.id = document.site_id)));


--
-- Name: granted_documents; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.granted_documents WITH (security_barrier='true') AS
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
    all_documents.indexed_at
   FROM sitedex.all_documents
  WHERE (all_documents.site = ANY (( SELECT sitedex.granted_sites() AS granted_sites)::text[]));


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
    all_documents.indexed_at
   FROM sitedex.all_documents
  WHERE (( SELECT sitedex.granted_sites() AS granted_sites) IS NULL)
UNION ALL
 SELECT granted_documents.site,
    granted_documents.url,
    granted_documents.title,
    granted_documents.description,
    granted_documents.keywords,
    granted_documents.tags,
    granted_documents.author,
    granted_documents.published_at,
    granted_documents.language,
    granted_documents.content_type,
    granted_documents.file_type,
    granted_documents.latitude,
    granted_documents.longitude,
    granted_documents.metadata,
    granted_documents.content,
    granted_documents.clean_text,
    granted_documents.search_vector,
    granted_documents.indexed_at
   FROM sitedex.granted_documents
  WHERE (( SELECT sitedex.granted_sites() AS granted_sites) IS NOT NULL);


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
-- Name: link; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.link (
    source_id bigint NOT NULL,
    target_id bigint,
    href text,
    anchor_text text NOT NULL,
    CONSTRAINT a_link_has_a_target_or_a_bad_href CHECK (((target_id IS NULL) <> (href IS NULL)))
);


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
    CONSTRAINT only_queued_pages_are_leased CHECK (((worker_id IS NULL) OR (stage IS NOT NULL))),
    CONSTRAINT page_added_by_check CHECK ((added_by = ANY (ARRAY['operator'::text, 'stranger'::text]))),
    CONSTRAINT page_role_check CHECK ((role = ANY (ARRAY['page'::text, 'listing'::text, 'check'::text]))),
    CONSTRAINT page_stage_check CHECK ((stage = ANY (ARRAY['fetch'::text, 'extract'::text, 'clean'::text, 'load'::text])))
)
WITH (fillfactor='80');


--
-- Name: live_links; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.live_links AS
 SELECT source.site_id,
    source.url AS found_on,
    link.source_id,
    link.target_id,
    link.href,
    link.anchor_text
   FROM (sitedex.link
     JOIN sitedex.page source ON ((source.id = link.source_id)))
  WHERE ((source.status <> ALL (ARRAY['gone'::text, 'redirected'::text])) AND ((source.reason = 'noindex'::text) OR (source.status <> 'skipped'::text)));


--
-- Name: broken_links; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.broken_links AS
 SELECT site.name AS site,
    target.url,
    live_links.found_on,
    live_links.anchor_text,
    target.http_status,
    sitedex.link_verdict(target.reason, target.http_status) AS verdict,
    target.failing_since AS since,
    target.reason,
    target.is_asset
   FROM ((sitedex.page target
     JOIN sitedex.site ON ((site.id = target.site_id)))
     JOIN sitedex.live_links ON ((live_links.target_id = target.id)))
  WHERE (sitedex.link_verdict(target.reason, target.http_status) IS NOT NULL);


--
-- Name: content; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.content (
    page_id bigint NOT NULL,
    declared_type text,
    body bytea,
    extracted bytea,
    margin_hashes bigint[],
    cleaned bytea
);
ALTER TABLE ONLY sitedex.content ALTER COLUMN body SET STORAGE EXTERNAL;
ALTER TABLE ONLY sitedex.content ALTER COLUMN extracted SET STORAGE EXTERNAL;
ALTER TABLE ONLY sitedex.content ALTER COLUMN cleaned SET STORAGE EXTERNAL;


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
    deletions_allowed boolean DEFAULT false NOT NULL,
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
    CONSTRAINT crawl_status_check CHECK ((status = ANY (ARRAY['running'::text, 'succeeded'::text, 'failed'::text]))),
    CONSTRAINT only_an_open_crawl_has_no_end CHECK (((status = 'running'::text) = (finished_at IS NULL)))
);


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
    crawl.message
   FROM (sitedex.crawl
     JOIN sitedex.site ON ((site.id = crawl.site_id)));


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
    paused_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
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
    dag_run_id text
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
    hashes bigint[] NOT NULL
);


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
    documents integer NOT NULL,
    tiers bigint NOT NULL
)
WITH (fillfactor='70');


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
    search_failure text
);


--
-- Name: topic_page; Type: TABLE; Schema: sitedex; Owner: -
--

CREATE TABLE sitedex.topic_page (
    topic text NOT NULL,
    page_id bigint NOT NULL,
    crawl_id bigint NOT NULL,
    matching_words integer NOT NULL,
    matching_links integer NOT NULL,
    score real NOT NULL
);


--
-- Name: topic_results; Type: VIEW; Schema: sitedex; Owner: -
--

CREATE VIEW sitedex.topic_results AS
 SELECT topic_page.topic,
    (document.url COLLATE "default") AS url,
    document.title,
    topic_page.matching_words,
    topic_page.matching_links,
    topic_page.score
   FROM (sitedex.topic_page
     JOIN sitedex.document USING (page_id));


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
    unaccented text NOT NULL COLLATE pg_catalog."C",
    lexeme text NOT NULL COLLATE pg_catalog."C"
);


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
0003
\.


--
-- Data for Name: collection; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.collection (site_id, stemmer, documents, total_length) FROM stdin;
1	german_stem	1	8.25
1	french_stem	1	10.25
1	simple	1	45.25
2	english_stem	1	9
1	english_stem	5	50.00
4	english_stem	1	9.25
\.


--
-- Data for Name: content; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.content (page_id, declared_type, body, extracted, margin_hashes, cleaned) FROM stdin;
1	text/html; charset=utf-8	\N	\\x785e458cc10ac23010447f659973d07bbf43f02821599bc07657d21114f1dfa560e9f5bd37f34109a73a6f7c3f1413a82f9e1b1743c2bd9beefc8fd8695b76692a314acba322c1b2cfcf3c6f421d69ffc484ab5a894585213c2692bd4ae72a61553854d713be3f26db2fcc	{}	\N
3	text/html; charset=utf-8	\N	\\x785e55cc410ac2301085e1ab3c665daa086e3c850bf71275da04a73321198945bcbb14eca2dbff7dbc0fdd4d9dd5af3e67a61339bf7d177d12ea6848c26bff274f2e0b3b732933328752a923093abec2b80cacd4ad9f5b8792322baa589319a6f0c8502b1ed182488f4b64dc2454e7075aa8b9c2cd9e381cf7b061d1534fdf1f724b3d3e	{}	\N
9	image/jpeg	\N	\\x785e358b416e84301004bf62f5d9bb6b9170f139d7bc2132307126b267101e0e08f18e3c281f8b88d8635757ed18558cc43e6c9b09115c53a6c7f74c191e9f5ce8795cc8d8cae9bdeb42f098a88d0bcfc62a88784bb5a9b8a1686b5addb039fb2297939d6a4992d794cf98e47f1bdb3a1162dfddbbdea3a8e48bdcba7bef51c9d2942c21ee98b89234566988780dc1fdfeb89710701c7f614740b4	{}	\N
4	text/html; charset=utf-8	\N	\\x785e55cc410ac2301085e1ab3c665daa086e3c850bf71275da04a73321198945bcbb14eca2dbff7dbc0fdd4d9dd5af3e67a61339bf7d177d12ea6848c26bff274f2e0b3b732933328752a923093abec2b80cacd4ad9f5b8792322baa589319a6f0c8502b1ed182488f4b64dc2454e7075aa8b9c2cd9e381cf7b061d1534fdf1f724b3d3e	{}	\N
5	text/html; charset=utf-8	\N	\\x785e358c410ac2301405aff2f9eba0fbee14f72e7a0049cd6b0c2469495ed522dea637e9c5a460b733c37cf43e6422f3c67984364abc797c304535da87889dff1103e3965dbb4abf2e85c86a34daec27eb37e1a0667f6aa3175ba59d2b91c4a1c819af75a91565ca5e9e2875289ee202c44622cb69ec11bb7599122424698794500efafd019cba3cac	{}	\N
6	text/html; charset=utf-8	\N	\\x785e35cc410ac2500c45d1ad848c8bce5d8363a7f22daf6d20cdaf495a1471415d473726053b3d5cee87db6a09cb7bbe27f08513af3c0f392a37dc89e2f03fa5a4eed90ddec3831bd662fd5cfa1d3be7e6f8f185af089aea380a3ca8582bb0a0a896944554b735a81dca73060db2c0692a4e8aa0c7b6dab62e551127fefe002fe43b2a	{}	\N
7	text/html; charset=utf-8	\N	\\x785e3dcc310ac2401484e1bb4c1db0cf6564913546d6d5e2098a08be2d0d28444184609b684e60e3658624d79080b1fd98f977982cbd582f63d9ae2c6288ddc868260b8708d3d4d9c17f24a9b87ed63e8ab67a37458e08cef8646d929ee706d150448caecca835f5c59051abff895a321c192ed42b43de9c4fddb3a6dea81fea9d8780fd1743ac4a1d	{}	\N
8	application/pdf	\N	\\x785e358eb18ac33010447f454c2d92dee53557de071c212cd2ca5e227685bcc63121ff1eece072de0c8f7921993aabdf7d6b8c01d45a95442ea6d7960b228a543edb2f71f1ba6f7f3b15171d11f1e06db59e670cff68dd1a8d8702b7085a7cb28e017f3d4dd473b0522431222ae9b8d0b8ab5811cf2b18f0239a834f1ce624a6c1ed08ddcc67b7f48881348799a91e3c2d1e56f129acf4bce0fd01c8db4990	{}	\N
12	text/html; charset=utf-8	\N	\\x785e35cd410a02310c85e1ab84ac8bee3d877b09f5752658d3d24450c4bb4b9999edcfc77b5fcecd0216b7f874f08503ef38aff1ac9cb868c5d1f7141a75b2eb0a6aa5680627ae62cb4b96d9619c8ec99db954190aa756285650d7fcc0709201cacd8ade61a152138993fa6686e679401d32fcc4bf3f25103a01	{}	\N
14	text/html; charset=utf-8	\N	\\x785e358c410ec2300c04bf62f91cc1bdbf403c0045c54d8c1c07d22d2242fc1da582ebcceebc79ae0e715cd0efc213435e386614e3c08b9afcf90f41616376dad467a19b98750e6cd1d316d330e21c78ae7b94273e6b29d20859e8b17f56da1c6a83748a4d68ad0b0245bfd28a16d58729549fd25c53c6813f5fa6cf39e9	{}	\N
15	text/html; charset=utf-8	\N	\\x785e358c410ec2300c04bf62f91cc1bdbf403c0045c54d8c1c07d22d2242fc1da582ebcceebc79ae0e715cd0efc213435e386614e3c08b9afcf90f41616376dad467a19b98750e6cd1d316d330e21c78ae7b94273e6b29d20859e8b17f56da1c6a83748a4d68ad0b0245bfd28a16d58729549fd25c53c6813f5fa6cf39e9	{}	\N
16	text/html; charset=utf-8	\N	\\x785e35cc410ac3201445d1ad7cfe38b4f3eca1b3ce8b312f2ae837e8131a4af75e02cdf470b91ff5d508e38bc70e9d9578f31e59b24ebaa58ccbffc4c47c668f6483e83a697616860b27c274ba7e3aeb33427c2d259180b8d080555865198738f1694593bda17759b0d5066184b8c151eca6df1f312b359b	{}	\\x785e6553cb8edb300cfc1582175d84a44ed176a15b915e7beb6d77612836630b952557a6da0d82fc7b41f9d56201431a50e40c3992ef989347833df3688ec778bdba860ef46687d1d3717021334da8b189812970cdb791d020d31b1f7b1e3c6abc3a4f6b7c09b1632f69dfb7fa96a626b9915d0c6842f65ee34fbafd89a99dd03cbf6a64db2dc866ee635ab3c67cf16eeaa9ad2daf316f43976d270a1450a3b7ec38b7b49dc7d0fd1718886d6bd9a2b93fb659d0e08f9ea089c3e09889c07689a8058e70c937b0d0b896128c89a6092e748d89807b029b390fe120a678b2a1162ff6595fc23b4261fb976b26408d4c6998d0dc71621a064a659e4ec6ad2522de26fa9529348e4a5eb90f34a7c3e9938c31eba0a9344aef055cf2adec45b0a03240418bb0a91e1ac57a173a340885155ec2fec1ca0dc20bc50f288c8b1db0b820f973396a9cc8a6a6af7f53c3727fa8ca8932d5575d3d7d03b5922af3e50c4a9895793a83bae49b32d58733a822a14c753a832a42ca541f25b78829537d3ee3dcfa6e87388345491cede551c8bafb239115e3ec14b5680a909228151117ebcaaad14a026e362efb66e6b26b9cdf059a15ec26afe0a131443751bdb4fd5c78b7f4b9578ef8fad0c82987c6ee3fc9e32f5f40359f
17	text/html; charset=utf-8	\N	\\x785e35ccc10ac2301084e15759f61cf4dea3779f4142334903e9ae2453b088ef2e157b9c8f9f79ebec46181fdc9fd0498917af0bd7a641736d38fd4fac6c4776db520135688b56b6580e836938ef74d2bb0f8a67e10259ddb04b710c71931653421f122d1dd340562b92bdffe27941ef15e3a29f2f2764371c	{}	\N
18	text/html; charset=utf-8	\\x785e258cc10d02310c045b310d90068c2be0490316b75c2c254e94184e748fc87d469a790c5fb6f68c6f07e5a845f84f2aeafb0d2e1c160572874e4c4ea7b1eb47382d563517eef2c8a0d20e0caad0ad1d6493063cb0d16bb44a91415d87cd4c6f0f2b2bcc3eccf72ba72e9cd6e9070ad7325a	\N	\N	\N
\.


--
-- Data for Name: crawl; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.crawl (id, site_id, kind, status, reason, message, started_at, finished_at, deletions_allowed, documents_before, admitted, requested, loaded, unchanged, skipped, failed, removed, held, documents) FROM stdin;
1	1	crawl	succeeded	\N	\N	2026-12-26 04:36:09.10677+00	2026-12-26 04:36:12.515162+00	f	0	10	10	8	0	1	1	0	0	8
2	2	crawl	succeeded	\N	\N	2026-12-26 04:36:12.560874+00	2026-12-26 04:36:14.524381+00	f	0	1	1	1	0	0	0	0	0	1
3	1	add	succeeded	\N	\N	2026-12-26 04:36:16.616065+00	2026-12-26 04:36:19.365558+00	f	8	1	1	1	0	0	0	0	0	9
4	4	topic	succeeded	\N	\N	2026-12-26 04:36:25.917855+00	2026-12-26 04:36:29.167561+00	f	0	1	1	1	0	0	0	0	0	1
5	2	crawl	running	\N	\N	2026-12-26 04:36:33.527899+00	\N	f	1	5	0	0	0	0	0	0	0	0
\.


--
-- Data for Name: document; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.document (page_id, site_id, length, latitude, longitude, published_at, indexed_at, stemmer, language, content_type, file_type, url, keywords, tags, title, description, author, metadata, content, clean_text, search_vector, impacts, frequencies, wording) FROM stdin;
1	1	8	\N	\N	\N	2026-12-26 04:36:12.447693+00	english_stem	en	text/html	html	http://orchard.example/	{}	{}	The orchard	\N	\N	{}	Welcome to the orchard and its old trees.	orchard\nWelcome orchard old trees	'old':13C 'orchard':2A,10C 'the':1A 'tree':14C 'welcom':7C	{-4070361136245165236,-1145543126319114583,329125733931941673,2661148525398210249,3737393692145785582}	{2,1,1,1,3}	 the orchard \n \n \n \n welcom   orchard   old tree \n 
3	1	12.25	\N	\N	\N	2026-12-26 04:36:12.447693+00	english_stem	en	text/html	html	http://orchard.example/pears	{}	{}	Perry pears	\N	\N	{}	Perry pears ripen slowly on the north wall. The **** wasps took 250 of them.	Perry pears\nPerry pears ripen slowly north wall wasps took	'north':13C 'pear':2A,8C,23 'perri':1A,7C 'ripen':9C 'slowli':10C 'took':18C 'wall':14C 'wasp':17C	{-5657985512201385720,-3853041247152022328,-734318986663767928,112888735548549256,767581744050993901,1515813661024605352,5752391329322405997,8000690665778243048}	{1,1,1,1,3.25,1,3,1}	 perri pear \n \n \n \n perri pear ripen slowli   north wall   wasp took 250   \n pear 
8	1	12	\N	\N	\N	2026-12-26 04:36:12.447693+00	english_stem	en	application/pdf	pdf	http://orchard.example/grafting.pdf	{propagation}	{}	Grafting	\N	Orchard office	{}	Bind the scion to the rootstock, and seal the cut with wax.	Grafting\npropagation\nOrchard office Bind scion rootstock seal cut wax	'bind':9C 'cut':18C 'graft':1A,22 'offic':7C 'orchard':6C 'pdf':23 'propag':3B 'rootstock':14C 'scion':11C 'seal':16C 'wax':20C	{-6430270007858120312,-5859111112115700472,-5824250538641560414,-5504728719853927640,-3531126471675110584,-1366617051934342616,-984068558423366484,746717810114502216,3291858137735044872,3737393692145785576,7045075133498536010}	{1,1,0.25,1,1,1,2.25,1,1,1,1.5}	 graft \n propag \n \n orchard offic \n bind  scion   rootstock  seal  cut  wax \n graft pdf 
9	1	7	52.25	-2.5	\N	2026-12-26 04:36:12.447693+00	english_stem	en	image/jpeg	jpeg	http://orchard.example/blossom.jpg	{}	{}	More	Damson blossom by the gate	\N	{"dimensions": "400 × 300"}		Damson blossom gate	'blossom':5B,15 'damson':4B 'gate':8B 'jpg':16 'more':1A	{-8384767775153857044,124038132707181388,1078109116194499564,2273930710946352781,8381489607300979940}	{1.5,1.5,1.75,2,0.25}	 more \n \n damson blossom   gate \n \n 400 300 \n \n blossom jpg 
5	1	8.25	\N	\N	\N	2026-12-26 04:36:12.447693+00	german_stem	de	text/html	html	http://orchard.example/de	{}	{}	Obstgärten	\N	\N	{}	Das System der Bewässerung versorgt die alten Apfelbäume im Sommer.	Obstgärten\nSystem Bewässerung versorgt alten Apfelbäume Sommer	'alt':12C 'apfelbaum':13C 'bewasser':9C 'de':17 'obstgart':1A 'somm':15C 'syst':7C 'versorgt':10C	{-7673328083163635991,-5674318303975001175,-3916732047308346292,-3018746913118398839,2734819319296637129,3506011748805616707,7056016017086503785,8555429643053443497}	{1,1,2,1,1,0.25,1,1}	 obstgart \n \n \n \n  syst  bewasser versorgt  alt apfelbaum  somm \n de 
6	1	10.25	\N	\N	\N	2026-12-26 04:36:12.447693+00	french_stem	fr	text/html	html	http://orchard.example/fr	{}	{}	Vergers	\N	\N	{}	Les pommiers anciens sont taillés chaque hiver par les bénévoles.	Vergers\nLes pommiers anciens taillés chaque hiver les bénévoles	'ancien':8C 'benevol':15C 'chaqu':11C 'fr':17 'hiv':12C 'le':6C,14C 'pommi':7C 'taill':10C 'verger':1A	{-8141290488939254935,-6971955749623733591,-3606237652129599732,-2697669016581981821,-2363558854820397399,3177075036481130025,3360701875130433260,6854342855142965833,7586510918077999017}	{1,1,2,0.25,1,1,2,1,1}	 verger \n \n \n \n le pommi ancien  taill chaqu hiv  le benevol \n fr 
7	1	45.25	\N	\N	\N	2026-12-26 04:36:12.447693+00	simple	ja	text/html	html	http://orchard.example/ja	{}	{}	果樹園	\N	\N	{}	秋になると果樹園でりんごを収穫します。	果樹園\n秋になると果樹園でりんごを収穫します	'ja':46 'ご':32C 'ごを':33C 'し':40C 'しま':41C 'す':44C 'で':26C 'でり':27C 'と':18C 'と果':19C 'な':14C 'なる':15C 'に':12C 'にな':13C 'ま':42C 'ます':43C 'り':28C 'りん':29C 'る':16C 'ると':17C 'を':34C 'を収':35C 'ん':30C 'んご':31C '収':36C '収穫':37C '園':5A,24C '園で':25C '果':1A,20C '果樹':2A,21C '樹':3A,22C '樹園':4A,23C '秋':10C '秋に':11C '穫':38C '穫し':39C	{-9044218082497848695,-8821353055518752631,-8743222637076617106,-7160797910471759063,-6993987495663932663,-6768704320608225943,-6682797063318590871,-5927144768922244887,-5709665844535667447,-5525375900296138386,-5486183425294090807,-3723278897222700151,-3630375668197043058,-3541080256870939319,-3482083361664709687,-3383701488882143703,-3306815325130736402,-1300605685315309399,-186483865443732983,115856800018809065,653049499452686729,1640885579978449001,1831858955076690787,2368416835833263785,2519703945435817449,3270014112256780201,3515021609745768169,3734375230022264585,3836089433200464745,3838496343307612649,4970821208106141353,5689838109554510478,7876249160547117769,7977362217334380009,8162694604541867497,8875020798838866921}	{1,1,3,1,1,1,1,1,1,3,1,1,3,1,1,1,3,1,1,1,1,1,0.25,1,1,1,1,1,1,1,1,3,1,1,1,1}	 果 果樹 樹 樹園 園 \n \n \n \n 秋 秋に に にな な なる る ると と と果 果 果樹 樹 樹園 園 園で で でり り りん ん んご ご ごを を を収 収 収穫 穫 穫し し しま ま ます す \n ja 
12	2	9	\N	\N	\N	2026-12-26 04:36:14.490737+00	english_stem	en	text/html	html	http://office.example/	{}	{}	The office	\N	\N	{}	The salaries of the pickers are confidential, as is the price of pears.	office\nsalaries pickers confidential price pears	'confidenti':13C 'offic':2A 'pear':19C 'picker':11C 'price':17C 'salari':8C 'the':1A	{-8323322413845691956,-6957399199459558135,-1511878319583889495,-162222086169968151,951798927838516713,5252469157447803372,6724771523972846025}	{2,1,1,1,1,2,1}	 the offic \n \n \n \n  salari   picker  confidenti    price  pear \n 
14	1	10.75	\N	\N	\N	2026-12-26 04:36:19.196657+00	english_stem	en	text/html	html	http://orchard.example/quince	{}	{recipes}	Quince jelly	\N	\N	{}	Simmer the quinces until they are soft, and strain them overnight.	Quince jelly\nrecipes\nSimmer quinces soft strain overnight	'jelli':2A 'overnight':18C 'quinc':1A,10C,20 'recip':4B 'simmer':8C 'soft':14C 'strain':16C	{-7033894247639333780,-5039892493044647958,-2155994656011998487,-1282057542643439991,-1069897873640198807,-389353867853630642,-53447244230183223}	{2,1.5,1,1,1,3.25,1}	 quinc jelli \n recip \n \n \n simmer  quinc    soft  strain  overnight \n quinc 
15	4	9.25	\N	\N	\N	2026-12-26 04:36:29.059361+00	english_stem	en	text/html	html	http://orchard.example/quince	{}	{}	Quince jelly	\N	\N	{}	Simmer the quinces until they are soft, and strain them overnight.	Quince jelly\nSimmer quinces soft strain overnight	'jelli':2A 'overnight':17C 'quinc':1A,9C,19 'simmer':7C 'soft':13C 'strain':15C	{-8769169629618182295,-7020344791068182679,-152796997221919220,154163280674329417,3083356457738463881,3599214521131100366}	{1,1,2,1,1,3.25}	 quinc jelli \n \n \n \n simmer  quinc    soft  strain  overnight \n quinc 
\.


--
-- Data for Name: event; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.event (id, page_id, worker_id, occurred_at, http_status, stage, outcome, reason, detail, content_hash) FROM stdin;
1	1	1	2026-12-26 04:36:09.201612+00	\N	discover	queued	\N	found via start	\N
2	2	1	2026-12-26 04:36:09.202036+00	\N	discover	queued	\N	found via guess	\N
3	2	2	2026-12-26 04:36:09.467487+00	404	fetch	gone	not_found	\N	\N
4	1	2	2026-12-26 04:36:10.185447+00	200	fetch	fetched	\N	\N	cb8a5c6a9f79644cd42b422ed3b024cd
5	3	2	2026-12-26 04:36:10.2061+00	\N	discover	queued	\N	found via link	\N
6	4	2	2026-12-26 04:36:10.206141+00	\N	discover	queued	\N	found via link	\N
7	5	2	2026-12-26 04:36:10.206147+00	\N	discover	queued	\N	found via link	\N
8	6	2	2026-12-26 04:36:10.20615+00	\N	discover	queued	\N	found via link	\N
9	7	2	2026-12-26 04:36:10.206153+00	\N	discover	queued	\N	found via link	\N
10	8	2	2026-12-26 04:36:10.206155+00	\N	discover	queued	\N	found via link	\N
11	9	2	2026-12-26 04:36:10.206158+00	\N	discover	queued	\N	found via link	\N
12	10	2	2026-12-26 04:36:10.206161+00	\N	discover	queued	\N	found via link	\N
13	11	2	2026-12-26 04:36:10.206164+00	\N	discover	queued	\N	found via link	\N
14	3	2	2026-12-26 04:36:10.324931+00	200	fetch	fetched	\N	\N	2653091c89ff23cb403686f083aa4e42
15	9	2	2026-12-26 04:36:10.325061+00	200	fetch	fetched	\N	\N	b92b419816fd25179ca964f95dccf639
16	10	2	2026-12-26 04:36:10.325067+00	200	fetch	fetched	\N	\N	5033278907646e9f71398f6e886193ae
17	11	2	2026-12-26 04:36:10.351724+00	404	fetch	gone	not_found	\N	\N
18	4	2	2026-12-26 04:36:10.351748+00	200	fetch	fetched	\N	\N	2653091c89ff23cb403686f083aa4e42
19	5	2	2026-12-26 04:36:10.351753+00	200	fetch	fetched	\N	\N	2f95b19ed50959d135ec8e2bfdc53adb
20	6	2	2026-12-26 04:36:10.351756+00	200	fetch	fetched	\N	\N	2a797f0cc4685f5cb9d05b901ca922fd
21	7	2	2026-12-26 04:36:10.389689+00	200	fetch	fetched	\N	\N	e47707e4c316036244b354ca677f1a98
22	8	2	2026-12-26 04:36:10.389722+00	200	fetch	fetched	\N	\N	862fa07e5f81a846fe50f29e31625802
23	9	3	2026-12-26 04:36:12.316237+00	\N	extract	extracted	\N	jpeg, 0 characters	3932d0f0a63554a9b98285e170ce5e27
24	8	3	2026-12-26 04:36:12.316263+00	\N	extract	extracted	\N	pdf, 59 characters	c37570bf930bdae57d37bf35717c0caf
25	1	3	2026-12-26 04:36:12.316268+00	\N	extract	extracted	\N	html, 41 characters	7e20c3fd2548d83c4495cf67230cb27f
26	7	3	2026-12-26 04:36:12.316272+00	\N	extract	extracted	\N	html, 19 characters	a70f5e6f62d91c6584de9f75eb75e6af
27	5	3	2026-12-26 04:36:12.316275+00	\N	extract	extracted	\N	html, 67 characters	7ec42ff0b10b36f6117ec89ed1c31949
28	3	3	2026-12-26 04:36:12.316278+00	\N	extract	extracted	\N	html, 79 characters	22d37d32c913d2b15eb1520b1d71214b
29	4	3	2026-12-26 04:36:12.316287+00	\N	extract	extracted	\N	html, 79 characters	22d37d32c913d2b15eb1520b1d71214b
30	6	3	2026-12-26 04:36:12.316291+00	\N	extract	extracted	\N	html, 65 characters	9faf1f49f295de1e47816cc9aeeb57e4
31	10	3	2026-12-26 04:36:12.316294+00	\N	extract	extracted	\N	html, 64 characters	2fb09882495a0f50730dbbcf8936303a
32	1	4	2026-12-26 04:36:12.42221+00	\N	clean	cleaned	\N	language en	\N
33	3	4	2026-12-26 04:36:12.422234+00	\N	clean	cleaned	\N	language en	\N
34	4	4	2026-12-26 04:36:12.42224+00	\N	clean	cleaned	\N	language en	\N
35	5	4	2026-12-26 04:36:12.422243+00	\N	clean	cleaned	\N	language de	\N
36	6	4	2026-12-26 04:36:12.422254+00	\N	clean	cleaned	\N	language fr	\N
37	7	4	2026-12-26 04:36:12.422257+00	\N	clean	cleaned	\N	language ja	\N
38	8	4	2026-12-26 04:36:12.42226+00	\N	clean	cleaned	\N	language en	\N
39	9	4	2026-12-26 04:36:12.422263+00	\N	clean	cleaned	\N	language en	\N
40	10	4	2026-12-26 04:36:12.422266+00	\N	clean	cleaned	\N	language en	\N
41	1	5	2026-12-26 04:36:12.478059+00	\N	load	loaded	\N	\N	\N
42	3	5	2026-12-26 04:36:12.478086+00	\N	load	loaded	\N	\N	\N
43	5	5	2026-12-26 04:36:12.478091+00	\N	load	loaded	\N	\N	\N
44	6	5	2026-12-26 04:36:12.478095+00	\N	load	loaded	\N	\N	\N
45	7	5	2026-12-26 04:36:12.478098+00	\N	load	loaded	\N	\N	\N
46	8	5	2026-12-26 04:36:12.478101+00	\N	load	loaded	\N	\N	\N
47	9	5	2026-12-26 04:36:12.478104+00	\N	load	loaded	\N	\N	\N
48	10	5	2026-12-26 04:36:12.478107+00	\N	load	loaded	\N	\N	\N
49	4	5	2026-12-26 04:36:12.47811+00	\N	load	duplicate	duplicate	of http://orchard.example/pears	\N
50	12	7	2026-12-26 04:36:12.607217+00	\N	discover	queued	\N	found via start	\N
51	13	7	2026-12-26 04:36:12.607241+00	\N	discover	queued	\N	found via guess	\N
52	13	8	2026-12-26 04:36:12.704829+00	404	fetch	gone	not_found	\N	\N
53	12	8	2026-12-26 04:36:13.097363+00	200	fetch	fetched	\N	\N	5eb69862e53c69ed771cc779ec164e79
54	12	9	2026-12-26 04:36:14.40189+00	\N	extract	extracted	\N	html, 71 characters	695d962897026abf5c553c4d23f7a4e9
55	12	10	2026-12-26 04:36:14.47267+00	\N	clean	cleaned	\N	language en	\N
56	12	11	2026-12-26 04:36:14.500766+00	\N	load	loaded	\N	\N	\N
57	14	13	2026-12-26 04:36:16.661734+00	\N	discover	queued	\N	found via added	\N
58	14	14	2026-12-26 04:36:17.173519+00	200	fetch	fetched	\N	\N	793972190176bb6b0bbd7051d4e37778
59	14	15	2026-12-26 04:36:18.815345+00	\N	extract	extracted	\N	html, 66 characters	6eee17043260f87bbae1de1a5ec0dc3f
60	14	16	2026-12-26 04:36:19.129323+00	\N	clean	cleaned	\N	language en	\N
61	14	17	2026-12-26 04:36:19.240939+00	\N	load	loaded	\N	\N	\N
62	15	20	2026-12-26 04:36:26.084381+00	\N	discover	queued	\N	found via start	\N
63	15	20	2026-12-26 04:36:26.883393+00	200	fetch	fetched	\N	\N	793972190176bb6b0bbd7051d4e37778
64	15	21	2026-12-26 04:36:28.885517+00	\N	extract	extracted	\N	html, 66 characters	6eee17043260f87bbae1de1a5ec0dc3f
65	15	22	2026-12-26 04:36:29.019644+00	\N	clean	cleaned	\N	language en	\N
66	15	23	2026-12-26 04:36:29.085618+00	\N	load	loaded	\N	\N	\N
67	16	25	2026-12-26 04:36:33.568014+00	\N	discover	queued	\N	found via start	\N
68	13	26	2026-12-26 04:36:33.678743+00	404	fetch	gone	not_found	\N	\N
69	12	26	2026-12-26 04:36:33.678769+00	200	fetch	unchanged	\N	\N	5eb69862e53c69ed771cc779ec164e79
70	16	26	2026-12-26 04:36:34.232882+00	200	fetch	fetched	\N	\N	e0c758e2ed92a95913752162abae2f03
71	16	27	2026-12-26 04:36:35.748003+00	\N	extract	extracted	\N	html, 60 characters	8c62232cb51b61a199108ce776b46fa8
72	16	28	2026-12-26 04:36:35.88501+00	\N	clean	cleaned	\N	language en	\N
73	17	29	2026-12-26 04:36:37.68677+00	\N	discover	queued	\N	found via start	\N
74	17	30	2026-12-26 04:36:38.103156+00	200	fetch	fetched	\N	\N	cb087220602731731ea1c9510b6a297b
75	17	31	2026-12-26 04:36:40.106809+00	\N	extract	extracted	\N	html, 66 characters	f66e4dee5995e4c4b99e867da28994d7
76	18	32	2026-12-26 04:36:42.406572+00	\N	discover	queued	\N	found via start	\N
77	18	33	2026-12-26 04:36:43.041703+00	200	fetch	fetched	\N	\N	6056d9213ed0f8899dc8f72cfdc95b91
78	19	34	2026-12-26 04:36:45.51223+00	\N	discover	queued	\N	found via start	\N
\.


--
-- Data for Name: host; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.host (name, last_request_at, paused_until) FROM stdin;
orchard.example	-infinity	-infinity
office.example	-infinity	-infinity
\.


--
-- Data for Name: host_visitor; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.host_visitor (host, worker_id, delay, concurrency, lanes) FROM stdin;
\.


--
-- Data for Name: link; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.link (source_id, target_id, href, anchor_text) FROM stdin;
1	3	\N	More
1	4	\N	More
1	5	\N	More
1	6	\N	More
1	7	\N	More
1	8	\N	More
1	9	\N	More
1	10	\N	More
1	11	\N	More
\.


--
-- Data for Name: page; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.page (id, site_id, url, host, role, found_via, found_on_id, link_text, depth, is_asset, in_sitemap, added_by, tags, crawl_id, stage, priority, due_at, attempts, claims, worker_id, status, reason, detail, http_status, content_type, size_bytes, viewstate_bytes, redirects, checked_at, checked_in, failing_since, etag, last_modified, body_hash, body_reason, survey_rules, extract_rules, clean_rules, recheck_interval, canonical_url, text_hash, duplicate_of_id, duplicate_of_hash, likeness, indexed_likeness, text_likeness, indexed_text_likeness) FROM stdin;
2	1	http://orchard.example/sitemap.xml	orchard.example	listing	guess	\N	\N	0	f	f	\N	{}	1	\N	0	2026-12-26 04:36:09.442754+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	\N	2026-12-26 04:36:09.442754+00	1	2026-12-26 04:36:09.442754+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N
17	2	http://office.example/budget	office.example	page	start	\N	\N	0	f	f	\N	{}	5	clean	0	2026-12-26 04:36:38.098717+00	1	0	\N	queued	\N	\N	200	text/html	147	\N	\N	2026-12-26 04:36:38.098717+00	5	\N	\N	\N	cb087220602731731ea1c9510b6a297b	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	\N	00:00:00	\N	f66e4dee5995e4c4b99e867da28994d7	\N	\N	12d0b3ac75b7401a95efbbb71c58d9b4	\N	e1ebd0975c0125e32811ac1c74f35469	\N
11	1	http://orchard.example/lost	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.340929+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	\N	2026-12-26 04:36:10.340929+00	1	2026-12-26 04:36:10.340929+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N
18	2	http://office.example/leases	office.example	page	start	\N	\N	0	f	f	\N	{}	5	extract	0	2026-12-26 04:36:43.029349+00	1	0	\N	queued	\N	\N	200	text/html	141	\N	\N	2026-12-26 04:36:43.029349+00	5	\N	\N	\N	6056d9213ed0f8899dc8f72cfdc95b91	\N	198e641b0d5f0d1d073c06fdc9a3270c	\N	\N	00:00:00	\N	\N	\N	\N	73802573aba38472858302265cd0c475	\N	\N	\N
19	2	http://office.example/rota	office.example	page	start	\N	\N	0	f	f	\N	{}	5	fetch	0	2026-12-26 04:36:45.495862+00	0	0	\N	queued	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N
10	1	http://orchard.example/members	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.291798+00	1	0	\N	skipped	removed	\N	200	text/html	146	\N	\N	2026-12-26 04:36:10.291798+00	1	\N	\N	\N	5033278907646e9f71398f6e886193ae	\N	198e641b0d5f0d1d073c06fdc9a3270c	\N	\N	00:00:00	\N	\N	\N	\N	e47e593bce09c638e4c1c24b48cfc6b4	\N	71a33306936dd3decea7ca00d6fcafaf	\N
13	2	http://office.example/sitemap.xml	office.example	listing	guess	\N	\N	0	f	f	\N	{}	5	\N	0	2026-12-26 04:36:33.6693+00	1	0	\N	gone	not_found	\N	404	text/html	\N	\N	\N	2026-12-26 04:36:33.6693+00	5	2026-12-26 04:36:12.688652+00	\N	\N	\N	\N	\N	\N	\N	00:00:00	\N	\N	\N	\N	\N	\N	\N	\N
12	2	http://office.example/	office.example	page	start	\N	\N	0	f	f	\N	{}	5	\N	0	2026-12-26 04:36:33.6693+00	1	0	\N	indexed	\N	\N	200	text/html	156	\N	\N	2026-12-26 04:36:33.6693+00	5	\N	\N	\N	5eb69862e53c69ed771cc779ec164e79	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	6dd543e99ab77aac024c60d8b45bd79d	00:00:41.151574	\N	695d962897026abf5c553c4d23f7a4e9	\N	\N	89725290d340b5cecb675d4a17ab28f8	89725290d340b5cecb675d4a17ab28f8	4a78ebc9a7f69b761d5b596a620908c2	4a78ebc9a7f69b761d5b596a620908c2
1	1	http://orchard.example/	orchard.example	page	start	\N	\N	0	f	f	\N	{}	1	\N	0	2026-12-26 04:36:10.169005+00	1	0	\N	indexed	\N	\N	200	text/html	372	\N	\N	2026-12-26 04:36:10.169005+00	1	\N	\N	\N	cb8a5c6a9f79644cd42b422ed3b024cd	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	7e20c3fd2548d83c4495cf67230cb27f	\N	\N	83c0520a144f0e5e89d23f24ed5e6c40	83c0520a144f0e5e89d23f24ed5e6c40	6fa1afaacd75247109ebd0fea295f0c5	6fa1afaacd75247109ebd0fea295f0c5
3	1	http://orchard.example/pears	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.291798+00	1	0	\N	indexed	\N	\N	200	text/html	165	\N	\N	2026-12-26 04:36:10.291798+00	1	\N	\N	\N	2653091c89ff23cb403686f083aa4e42	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	22d37d32c913d2b15eb1520b1d71214b	\N	\N	8fa29936ee9bf57b293f83e9502e9bc5	8fa29936ee9bf57b293f83e9502e9bc5	541f71f32ab759725ed9f3e3fa421a74	541f71f32ab759725ed9f3e3fa421a74
5	1	http://orchard.example/de	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.340929+00	1	0	\N	indexed	\N	\N	200	text/html	155	\N	\N	2026-12-26 04:36:10.340929+00	1	\N	\N	\N	2f95b19ed50959d135ec8e2bfdc53adb	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	7ec42ff0b10b36f6117ec89ed1c31949	\N	\N	53006565048295aa05d5a46831bb7b9b	53006565048295aa05d5a46831bb7b9b	d14f6d6e28c39001518462be6e6e5607	d14f6d6e28c39001518462be6e6e5607
6	1	http://orchard.example/fr	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.340929+00	1	0	\N	indexed	\N	\N	200	text/html	150	\N	\N	2026-12-26 04:36:10.340929+00	1	\N	\N	\N	2a797f0cc4685f5cb9d05b901ca922fd	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	9faf1f49f295de1e47816cc9aeeb57e4	\N	\N	3b63eb0ae44d796dc864d9d2a3f2559f	3b63eb0ae44d796dc864d9d2a3f2559f	8a04cb6ca85167191ccf28a28c472751	8a04cb6ca85167191ccf28a28c472751
7	1	http://orchard.example/ja	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.368618+00	1	0	\N	indexed	\N	\N	200	text/html	141	\N	\N	2026-12-26 04:36:10.368618+00	1	\N	\N	\N	e47707e4c316036244b354ca677f1a98	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	a70f5e6f62d91c6584de9f75eb75e6af	\N	\N	a70f5e6f62d91c6584de9f75eb75e6af	a70f5e6f62d91c6584de9f75eb75e6af	19f51214d31938567551ee797ed7545b	19f51214d31938567551ee797ed7545b
8	1	http://orchard.example/grafting.pdf	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.368618+00	1	0	\N	indexed	\N	\N	200	application/pdf	709	\N	\N	2026-12-26 04:36:10.368618+00	1	\N	\N	\N	862fa07e5f81a846fe50f29e31625802	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	c37570bf930bdae57d37bf35717c0caf	\N	\N	862fa07e5f81a846fe50f29e31625802	862fa07e5f81a846fe50f29e31625802	9d1b1f4559d238b9044619ad15e32d02	9d1b1f4559d238b9044619ad15e32d02
9	1	http://orchard.example/blossom.jpg	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.291798+00	1	0	\N	indexed	\N	\N	200	image/jpeg	2705	\N	\N	2026-12-26 04:36:10.291798+00	1	\N	\N	\N	b92b419816fd25179ca964f95dccf639	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	3932d0f0a63554a9b98285e170ce5e27	\N	\N	b92b419816fd25179ca964f95dccf639	b92b419816fd25179ca964f95dccf639	\N	\N
4	1	http://orchard.example/pears-print	orchard.example	page	link	1	More	1	f	f	\N	{}	1	\N	1	2026-12-26 04:36:10.340929+00	1	0	\N	duplicate	duplicate	of http://orchard.example/pears	200	text/html	165	\N	\N	2026-12-26 04:36:10.340929+00	1	\N	\N	\N	2653091c89ff23cb403686f083aa4e42	duplicate	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	22d37d32c913d2b15eb1520b1d71214b	3	22d37d32c913d2b15eb1520b1d71214b	8fa29936ee9bf57b293f83e9502e9bc5	\N	541f71f32ab759725ed9f3e3fa421a74	\N
14	1	http://orchard.example/quince	orchard.example	page	added	\N	\N	0	f	f	operator	{recipes}	3	\N	0	2026-12-26 04:36:17.16696+00	1	0	\N	indexed	\N	\N	200	text/html	153	\N	\N	2026-12-26 04:36:17.16696+00	3	\N	\N	\N	793972190176bb6b0bbd7051d4e37778	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	3c3b5bc0c2f1ed72aa7cca730a516997	00:00:00	\N	6eee17043260f87bbae1de1a5ec0dc3f	\N	\N	dac5b10662bb720f9c19a0ca01430ea0	dac5b10662bb720f9c19a0ca01430ea0	44c2d99bd10347350de59019bb336835	44c2d99bd10347350de59019bb336835
16	2	http://office.example/minutes	office.example	page	start	\N	\N	0	f	f	\N	{}	5	load	0	2026-12-26 04:36:34.224371+00	1	0	\N	queued	\N	\N	200	text/html	142	\N	\N	2026-12-26 04:36:34.224371+00	5	\N	\N	\N	e0c758e2ed92a95913752162abae2f03	\N	198e641b0d5f0d1d073c06fdc9a3270c	1a56eb6ce8add78af18440f082a024d8	\N	00:00:00	\N	8c62232cb51b61a199108ce776b46fa8	\N	\N	a5c5f4a4b1b9965e740d9e8ecd89c12d	\N	96ba179ee785bbdf22b0d9bb1b19d5bf	\N
15	4	http://orchard.example/quince	orchard.example	page	start	\N	\N	0	f	f	\N	{}	4	\N	-20	2026-12-26 04:36:26.861188+00	1	0	\N	indexed	\N	\N	200	text/html	153	\N	\N	2026-12-26 04:36:26.861188+00	4	\N	\N	\N	793972190176bb6b0bbd7051d4e37778	\N	\N	1a56eb6ce8add78af18440f082a024d8	6dd543e99ab77aac024c60d8b45bd79d	00:00:00	\N	6eee17043260f87bbae1de1a5ec0dc3f	\N	\N	dac5b10662bb720f9c19a0ca01430ea0	dac5b10662bb720f9c19a0ca01430ea0	44c2d99bd10347350de59019bb336835	44c2d99bd10347350de59019bb336835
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

COPY sitedex.run (id, site_id, crawl_id, request, dag_id, dag_run_id) FROM stdin;
1	1	1	{"site": "orchard", "is_attended": true}	\N	\N
2	2	2	{"site": "office", "is_attended": true}	\N	\N
3	1	3	{"kind": "add", "site": "orchard", "additions": [["http://orchard.example/quince", ["recipes"]]], "is_attended": true}	\N	\N
4	4	4	{"kind": "topic", "site": "topics", "topic": {"words": "quinces", "search": null, "searxng": null, "max_minutes": 15.0, "max_records": 100, "max_requests": 1000}, "start_urls": ["http://orchard.example/quince"], "is_attended": true}	\N	\N
5	2	5	{"site": "office"}	\N	\N
6	2	5	{"site": "office"}	\N	\N
7	2	5	{"site": "office"}	\N	\N
8	2	5	{"site": "office"}	\N	\N
\.


--
-- Data for Name: site; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.site (id, name, is_configured) FROM stdin;
1	orchard	t
4	topics	f
2	office	t
\.


--
-- Data for Name: sketch; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.sketch (page_id, hashes) FROM stdin;
\.


--
-- Data for Name: takedown; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.takedown (url, site, asked_for, created_at) FROM stdin;
http://orchard.example/members	\N	http://orchard.example/members	2026-12-26 04:36:22.419607+00
\.


--
-- Data for Name: term; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.term (id, documents, tiers) FROM stdin;
-8384767775153857056	1	4096
-6430270007858120320	1	256
-5859111112115700480	1	256
-5824250538641560416	1	4
-5657985512201385728	1	256
-5504728719853927648	1	256
-4070361136245165248	1	4096
-3853041247152022336	1	256
-3531126471675110592	1	256
-1366617051934342624	1	256
-1145543126319114592	1	512
-984068558423366496	1	4096
-734318986663767936	1	256
112888735548549248	1	256
124038132707181376	1	4096
329125733931941664	1	512
746717810114502208	1	256
767581744050993888	1	8192
1078109116194499552	1	4096
1515813661024605344	1	256
2273930710946352768	1	8192
2661148525398210240	1	512
3291858137735044864	1	256
3737393692145785568	2	16640
5752391329322405984	1	8192
7045075133498536000	1	1024
8000690665778243040	1	256
8381489607300979936	1	16
-7673328083163636000	1	512
-5674318303975001184	1	512
-3916732047308346304	1	4096
-3018746913118398848	1	512
2734819319296637120	1	512
3506011748805616704	1	8
7056016017086503776	1	512
8555429643053443488	1	512
-8141290488939254944	1	512
-6971955749623733600	1	512
-3606237652129599744	1	4096
-2697669016581981824	1	8
-2363558854820397408	1	512
3177075036481130016	1	512
3360701875130433248	1	4096
6854342855142965824	1	512
7586510918077999008	1	512
-9044218082497848704	1	512
-8821353055518752640	1	512
-8743222637076617120	1	16384
-7160797910471759072	1	512
-6993987495663932672	1	512
-6768704320608225952	1	512
-6682797063318590880	1	512
-5927144768922244896	1	512
-5709665844535667456	1	512
-5525375900296138400	1	16384
-5486183425294090816	1	512
-3723278897222700160	1	512
-3630375668197043072	1	16384
-3541080256870939328	1	512
-3482083361664709696	1	512
-3383701488882143712	1	512
-3306815325130736416	1	16384
-1300605685315309408	1	512
-186483865443732992	1	512
115856800018809056	1	512
653049499452686720	1	512
1640885579978448992	1	512
1831858955076690784	1	8
2368416835833263776	1	512
2519703945435817440	1	512
3270014112256780192	1	512
3515021609745768160	1	512
3734375230022264576	1	512
3836089433200464736	1	512
3838496343307612640	1	512
4970821208106141344	1	512
5689838109554510464	1	16384
7876249160547117760	1	512
7977362217334380000	1	512
8162694604541867488	1	512
8875020798838866912	1	512
-8323322413845691968	1	4096
-6957399199459558144	1	512
-1511878319583889504	1	512
-162222086169968160	1	512
951798927838516704	1	512
5252469157447803360	1	4096
6724771523972846016	1	512
-7033894247639333792	1	4096
-5039892493044647968	1	1024
-2155994656011998496	1	512
-1282057542643440000	1	512
-1069897873640198816	1	512
-389353867853630656	1	16384
-53447244230183232	1	512
-8769169629618182304	1	512
-7020344791068182688	1	512
-152796997221919232	1	4096
154163280674329408	1	512
3083356457738463872	1	512
3599214521131100352	1	16384
\.


--
-- Data for Name: topic_crawl; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.topic_crawl (crawl_id, topic, requests, results, seconds, has_searched, search_failure) FROM stdin;
4	quinces	1	1	0.8322128539999767	t	\N
\.


--
-- Data for Name: topic_page; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.topic_page (topic, page_id, crawl_id, matching_words, matching_links, score) FROM stdin;
quinces	15	4	2	0	1.0986123
\.


--
-- Data for Name: word; Type: TABLE DATA; Schema: sitedex; Owner: -
--

COPY sitedex.word (term_id, site_id, is_noise, stemmer, word, unaccented, lexeme) FROM stdin;
-4070361136245165248	1	t	english_stem	the	the	the
3737393692145785568	1	f	english_stem	orchard	orchard	orchard
2661148525398210240	1	f	english_stem	welcome	welcome	welcom
-6517051396920669632	1	t	english_stem	to	to	to
1835112456501814592	1	t	english_stem	and	and	and
4167114298611525568	1	t	english_stem	its	its	its
329125733931941664	1	f	english_stem	old	old	old
-1145543126319114592	1	f	english_stem	trees	trees	tree
5752391329322405984	1	f	english_stem	perry	perry	perri
767581744050993888	1	f	english_stem	pears	pears	pear
112888735548549248	1	f	english_stem	ripen	ripen	ripen
8000690665778243040	1	f	english_stem	slowly	slowly	slowli
-7405633020539008992	1	t	english_stem	on	on	on
-3853041247152022336	1	f	english_stem	north	north	north
-5657985512201385728	1	f	english_stem	wall	wall	wall
1515813661024605344	1	f	english_stem	wasps	wasps	wasp
-734318986663767936	1	f	english_stem	took	took	took
-3131546279380496608	1	t	english_stem	of	of	of
8084613469586599136	1	t	english_stem	them	them	them
-984068558423366496	1	f	english_stem	grafting	grafting	graft
7045075133498536000	1	f	english_stem	propagation	propagation	propag
-5859111112115700480	1	f	english_stem	office	office	offic
746717810114502208	1	f	english_stem	bind	bind	bind
-1366617051934342624	1	f	english_stem	scion	scion	scion
-3531126471675110592	1	f	english_stem	rootstock	rootstock	rootstock
3291858137735044864	1	f	english_stem	seal	seal	seal
-6430270007858120320	1	f	english_stem	cut	cut	cut
-5431126741317645056	1	t	english_stem	with	with	with
-5504728719853927648	1	f	english_stem	wax	wax	wax
-5824250538641560416	1	f	english_stem	pdf	pdf	pdf
2273930710946352768	1	t	english_stem	more	more	more
-8384767775153857056	1	f	english_stem	damson	damson	damson
1078109116194499552	1	f	english_stem	blossom	blossom	blossom
-4136733840354065568	1	t	english_stem	by	by	by
124038132707181376	1	f	english_stem	gate	gate	gate
8381489607300979936	1	f	english_stem	jpg	jpg	jpg
5034741519680498016	1	t	english_stem	are	are	are
-7246850726526218944	1	t	english_stem	this	this	this
-3916732047308346304	1	f	german_stem	obstgärten	obstgarten	obstgart
6561032683062238368	1	t	german_stem	das	das	das
2734819319296637120	1	f	german_stem	system	system	syst
-9121488495926829536	1	t	german_stem	der	der	der
8555429643053443488	1	f	german_stem	bewässerung	bewasserung	bewasser
-5674318303975001184	1	f	german_stem	versorgt	versorgt	versorgt
784970747235754752	1	t	german_stem	die	die	die
-3018746913118398848	1	f	german_stem	alten	alten	alt
-7673328083163636000	1	f	german_stem	apfelbäume	apfelbaume	apfelbaum
6224136025800754656	1	t	german_stem	im	im	im
7056016017086503776	1	f	german_stem	sommer	sommer	somm
3506011748805616704	1	f	german_stem	de	de	de
3360701875130433248	1	f	french_stem	vergers	vergers	verger
-3606237652129599744	1	f	french_stem	les	les	le
3177075036481130016	1	f	french_stem	pommiers	pommiers	pommi
-6971955749623733600	1	f	french_stem	anciens	anciens	ancien
8646771180333647776	1	t	french_stem	sont	sont	sont
7586510918077999008	1	f	french_stem	taillés	tailles	taill
-2363558854820397408	1	f	french_stem	chaque	chaque	chaqu
-8141290488939254944	1	f	french_stem	hiver	hiver	hiv
3395605647124671584	1	t	french_stem	par	par	par
6854342855142965824	1	f	french_stem	bénévoles	benevoles	benevol
-2697669016581981824	1	f	french_stem	fr	fr	fr
5689838109554510464	1	f	simple	果	果	果
-3630375668197043072	1	f	simple	果樹	果樹	果樹
-5525375900296138400	1	f	simple	樹	樹	樹
-8743222637076617120	1	f	simple	樹園	樹園	樹園
-3306815325130736416	1	f	simple	園	園	園
3836089433200464736	1	f	simple	秋	秋	秋
-7160797910471759072	1	f	simple	秋に	秋に	秋に
-186483865443732992	1	f	simple	に	に	に
7876249160547117760	1	f	simple	にな	にな	にな
-3482083361664709696	1	f	simple	な	な	な
-3723278897222700160	1	f	simple	なる	なる	なる
2519703945435817440	1	f	simple	る	る	る
-3383701488882143712	1	f	simple	ると	ると	ると
3515021609745768160	1	f	simple	と	と	と
3734375230022264576	1	f	simple	と果	と果	と果
2368416835833263776	1	f	simple	園で	園で	園で
1640885579978448992	1	f	simple	で	で	で
-6682797063318590880	1	f	simple	でり	でり	でり
3270014112256780192	1	f	simple	り	り	り
-8821353055518752640	1	f	simple	りん	りん	りん
8875020798838866912	1	f	simple	ん	ん	ん
-5709665844535667456	1	f	simple	んご	んご	んご
7977362217334380000	1	f	simple	ご	ご	ご
-3541080256870939328	1	f	simple	ごを	ごを	ごを
4970821208106141344	1	f	simple	を	を	を
653049499452686720	1	f	simple	を収	を収	を収
8162694604541867488	1	f	simple	収	収	収
-5486183425294090816	1	f	simple	収穫	収穫	収穫
-5927144768922244896	1	f	simple	穫	穫	穫
-9044218082497848704	1	f	simple	穫し	穫し	穫し
3838496343307612640	1	f	simple	し	し	し
115856800018809056	1	f	simple	しま	しま	しま
-1300605685315309408	1	f	simple	ま	ま	ま
-6768704320608225952	1	f	simple	ます	ます	ます
-6993987495663932672	1	f	simple	す	す	す
1831858955076690784	1	f	simple	ja	ja	ja
5252469157447803360	2	t	english_stem	the	the	the
-8323322413845691968	2	f	english_stem	office	office	offic
-6957399199459558144	2	f	english_stem	salaries	salaries	salari
6254270662062306240	2	t	english_stem	of	of	of
6724771523972846016	2	f	english_stem	pickers	pickers	picker
-8838750338176134432	2	t	english_stem	are	are	are
-1511878319583889504	2	f	english_stem	confidential	confidential	confidenti
1736398134139660864	2	t	english_stem	as	as	as
-2735582264689060704	2	t	english_stem	is	is	is
951798927838516704	2	f	english_stem	price	price	price
-162222086169968160	2	f	english_stem	pears	pears	pear
-389353867853630656	1	f	english_stem	quince	quince	quinc
-7033894247639333792	1	f	english_stem	jelly	jelly	jelli
-5039892493044647968	1	f	english_stem	recipes	recipes	recip
-53447244230183232	1	f	english_stem	simmer	simmer	simmer
-389353867853630656	1	f	english_stem	quinces	quinces	quinc
5789182106677772416	1	t	english_stem	until	until	until
-4481192511280429120	1	t	english_stem	they	they	they
-1282057542643440000	1	f	english_stem	soft	soft	soft
-2155994656011998496	1	f	english_stem	strain	strain	strain
-1069897873640198816	1	f	english_stem	overnight	overnight	overnight
3599214521131100352	4	f	english_stem	quince	quince	quinc
-152796997221919232	4	f	english_stem	jelly	jelly	jelli
-7020344791068182688	4	f	english_stem	simmer	simmer	simmer
501675625680636096	4	t	english_stem	the	the	the
3599214521131100352	4	f	english_stem	quinces	quinces	quinc
9186494961505708704	4	t	english_stem	until	until	until
-7944839150697622048	4	t	english_stem	they	they	they
5250978832487315936	4	t	english_stem	are	are	are
154163280674329408	4	f	english_stem	soft	soft	soft
1915257982393191392	4	t	english_stem	and	and	and
3083356457738463872	4	f	english_stem	strain	strain	strain
3476880347872588160	4	t	english_stem	them	them	them
-8769169629618182304	4	f	english_stem	overnight	overnight	overnight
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
13	3	1	discover	\N	\N	\N	\N
14	3	1	fetch	\N	\N	\N	\N
15	3	1	extract	\N	\N	\N	\N
16	3	1	clean	\N	\N	\N	\N
17	3	1	load	\N	\N	\N	\N
18	3	1	report	\N	\N	\N	\N
19	4	4	discover	\N	\N	\N	\N
20	4	4	fetch	\N	\N	\N	\N
21	4	4	extract	\N	\N	\N	\N
22	4	4	clean	\N	\N	\N	\N
23	4	4	load	\N	\N	\N	\N
24	4	4	report	\N	\N	\N	\N
25	5	2	discover	\N	\N	\N	\N
26	5	2	fetch	\N	\N	\N	\N
27	5	2	extract	\N	\N	\N	\N
28	5	2	clean	\N	\N	\N	\N
29	6	2	discover	\N	\N	\N	\N
30	6	2	fetch	\N	\N	\N	\N
31	6	2	extract	\N	\N	\N	\N
32	7	2	discover	\N	\N	\N	\N
33	7	2	fetch	\N	\N	\N	\N
34	8	2	discover	\N	\N	\N	\N
\.


--
-- Name: crawl_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.crawl_id_seq', 8, true);


--
-- Name: event_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.event_id_seq', 78, true);


--
-- Name: page_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.page_id_seq', 19, true);


--
-- Name: run_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.run_id_seq', 8, true);


--
-- Name: site_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.site_id_seq', 8, true);


--
-- Name: worker_id_seq; Type: SEQUENCE SET; Schema: sitedex; Owner: -
--

SELECT pg_catalog.setval('sitedex.worker_id_seq', 34, true);


--
-- Name: run a_cleared_task_stays_with_its_crawl; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.run
    ADD CONSTRAINT a_cleared_task_stays_with_its_crawl UNIQUE (dag_id, dag_run_id, site_id);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: collection collection_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.collection
    ADD CONSTRAINT collection_pkey PRIMARY KEY (site_id, stemmer);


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
-- Name: term term_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.term
    ADD CONSTRAINT term_pkey PRIMARY KEY (id);


--
-- Name: topic_crawl topic_crawl_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_crawl
    ADD CONSTRAINT topic_crawl_pkey PRIMARY KEY (crawl_id);


--
-- Name: topic_page topic_page_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_page
    ADD CONSTRAINT topic_page_pkey PRIMARY KEY (topic, page_id);


--
-- Name: word word_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.word
    ADD CONSTRAINT word_pkey PRIMARY KEY (term_id, word);


--
-- Name: worker worker_pkey; Type: CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (id);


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
-- Name: one_open_crawl_for_a_site; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE UNIQUE INDEX one_open_crawl_for_a_site ON sitedex.crawl USING btree (site_id) WHERE (status = 'running'::text);


--
-- Name: page_in_stage; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_in_stage ON sitedex.page USING btree (site_id, stage, id) WHERE (stage <> 'fetch'::text);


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
-- Name: page_to_fetch; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_to_fetch ON sitedex.page USING btree (site_id, host, priority, id) WHERE ((stage = 'fetch'::text) AND (worker_id IS NULL));


--
-- Name: page_worker_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX page_worker_id_idx ON sitedex.page USING btree (worker_id) WHERE (worker_id IS NOT NULL);


--
-- Name: run_crawl_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX run_crawl_id_idx ON sitedex.run USING btree (crawl_id);


--
-- Name: sketch_hashes_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX sketch_hashes_idx ON sitedex.sketch USING gin ((hashes[1:4])) WITH (fastupdate=off);


--
-- Name: topic_page_page_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX topic_page_page_id_idx ON sitedex.topic_page USING btree (page_id);


--
-- Name: word_reverse_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX word_reverse_idx ON sitedex.word USING btree (reverse(unaccented));


--
-- Name: word_unaccented_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX word_unaccented_idx ON sitedex.word USING btree (unaccented);


--
-- Name: worker_run_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX worker_run_id_idx ON sitedex.worker USING btree (run_id);


--
-- Name: worker_site_id_idx; Type: INDEX; Schema: sitedex; Owner: -
--

CREATE INDEX worker_site_id_idx ON sitedex.worker USING btree (site_id) WHERE (lease_until IS NOT NULL);


--
-- Name: document count_inserted; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER count_inserted AFTER INSERT ON sitedex.document REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION sitedex.count_documents();


--
-- Name: document count_updated; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER count_updated AFTER UPDATE ON sitedex.document REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION sitedex.count_documents();


--
-- Name: document discount_deleted; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER discount_deleted AFTER DELETE ON sitedex.document REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION sitedex.discount_documents();


--
-- Name: document discount_updated; Type: TRIGGER; Schema: sitedex; Owner: -
--

CREATE TRIGGER discount_updated AFTER UPDATE ON sitedex.document REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION sitedex.discount_documents();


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
-- Name: run run_crawl_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.run
    ADD CONSTRAINT run_crawl_id_fkey FOREIGN KEY (crawl_id) REFERENCES sitedex.crawl(id) ON DELETE CASCADE;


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
-- Name: topic_page topic_page_page_id_fkey; Type: FK CONSTRAINT; Schema: sitedex; Owner: -
--

ALTER TABLE ONLY sitedex.topic_page
    ADD CONSTRAINT topic_page_page_id_fkey FOREIGN KEY (page_id) REFERENCES sitedex.page(id) ON DELETE CASCADE;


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
-- Name: FUNCTION facets(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.facets(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision) TO orchard_app;


--
-- Name: FUNCTION granted_sites(); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.granted_sites() TO orchard_app;


--
-- Name: FUNCTION search(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision, max_results integer, skip integer); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.search(query text, match text, site text, content_type text, file_type text, language text, tag text, near_lat double precision, near_lon double precision, radius_km double precision, max_results integer, skip integer) TO orchard_app;


--
-- Name: FUNCTION suggest(query text, site text); Type: ACL; Schema: sitedex; Owner: -
--

GRANT ALL ON FUNCTION sitedex.suggest(query text, site text) TO orchard_app;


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
-- PostgreSQL database dump complete
--


