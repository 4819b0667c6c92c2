-- Spelling correction from the sites' own vocabulary, which holds no swear word. It needs no extension.

-- The fewest letters to add, drop, change, or swap with a neighbour, that turn one word into the other.
create or replace function sitedex.edit_distance(one text, other text) returns integer
language plpgsql immutable strict parallel safe as $$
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

-- The nearest word; of those, the one with the most of the same letters; and then the commonest.
-- One slip leaves a word's beginning or its end as it was.
create or replace function sitedex.correction(typo text, slips integer, site_ids integer[]) returns text
language plpgsql stable as $$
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
$$;

-- The query with the first eight words that no document has corrected, where they can be. A name that is not a
-- misspelling, such as getUserName or pep8, is cut into its parts.
create or replace function sitedex.corrected(
    typed text, terms sitedex.query_term[], also_excluded boolean, site_ids integer[]
) returns text
language plpgsql stable as $$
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
$$;

-- The query without the quotes of those phrases that no document has.
create or replace function sitedex.without_vain_quotes(typed text, site_ids integer[]) returns text
language plpgsql stable as $$
declare
    by_site constant sitedex.filters := sitedex.site_filter(site_ids);
    plain constant text := sitedex.plain_quotes(typed);
    vain constant bigint[] := array(
        select number from (
            select body, is_excluded, row_number() over (order by clause) as number
            from sitedex.clauses(plain, site_ids) where is_quoted
        ) as phrase
        where case when not is_excluded then sitedex.some_documents(
            sitedex.match_condition(sitedex.parsed_query('"' || body || '"', 'any', false, site_ids), by_site), 1
        ) = '{}' end
    );
begin
    if vain = '{}' then
        return plain;
    end if;
    -- The quotes of the nth phrase stand before the parts 2n and 2n + 1.
    return (
        select trim(regexp_replace(string_agg(
            case when place = 1 then '' when place / 2 = any(vain) then ' ' else '"' end || part, '' order by place
        ), ' +', ' ', 'g'))
        from string_to_table(plain, '"') with ordinality as parts (part, place)
    );
end
$$;

-- A query as `find` takes it: forgiving. One that has text, but no word, finds nothing; a blank one lists all.
create or replace function sitedex.understood(
    given text, match text, typing boolean, site_ids integer[],
    out typed text, out query sitedex.query, out searched_for text
)
language plpgsql stable as $$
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
$$;

-- The query with its unknown words corrected, or null if none could be.
create or replace function sitedex.suggest(query text, site text default null) returns text
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
declare
    site_ids constant integer[] := sitedex.readable_site_ids(nullif(array[site], '{null}'));
    typed constant text := left(query, 2000);
begin
    return nullif(sitedex.corrected(typed, sitedex.query_terms(typed, false, site_ids), true, site_ids), typed);
end
$$;
