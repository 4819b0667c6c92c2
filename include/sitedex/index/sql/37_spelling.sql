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

-- The known word with the fewest slips. Ties go to one with the same letters, and then to the commonest.
-- Only words with the same beginning or the same end are compared, since one slip cannot change both.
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
create or replace function sitedex.corrected_text(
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

-- The query that the user meant. One that has text, but no word, finds nothing; a blank one lists every document.
create or replace function sitedex.intended_query(
    given text, match text, typing boolean, correct boolean, site_ids integer[]
) returns sitedex.query
language plpgsql stable as $$
declare
    typed text := sitedex.plain_quotes(coalesce(given, ''));
    parsed sitedex.query;
    corrected text;
begin
    -- A phrase that is still open is taken as its words.
    if typing and (length(typed) - length(replace(typed, '"', ''))) % 2 = 1 then
        typed := regexp_replace(typed, '(?<!-)"([^"]*)$', ' \1');
    end if;
    parsed := sitedex.parsed_query(typed, match, typing, site_ids);
    corrected := case when correct then sitedex.corrected_text(typed, parsed.terms, false, site_ids) end;
    if corrected <> typed then
        parsed := sitedex.parsed_query(corrected, match, typing, site_ids);
        parsed.searched_for := corrected;
    end if;
    if parsed.terms = '{}' and trim(parsed.text) <> '' then
        parsed.checks := ' and false';
    end if;
    return parsed;
end
$$;

-- The query without the quotes of those phrases that no document has. Under `match => 'all'` they stay.
create or replace function sitedex.loosened_query(parsed sitedex.query, match text, typing boolean, site_ids integer[])
returns sitedex.query
language plpgsql stable as $$
declare
    by_site constant sitedex.filters := sitedex.site_filter(site_ids);
    vain bigint[];
    unquoted text;
begin
    if lower(match) = 'all' or parsed.required = '' then
        return parsed;
    end if;
    vain := array(
        select number from (
            select body, is_excluded, row_number() over (order by clause) as number
            from sitedex.clauses(parsed.text, site_ids) where is_quoted
        ) as phrase
        where case when not is_excluded then sitedex.some_documents(
            sitedex.match_condition(sitedex.parsed_query('"' || body || '"', 'any', false, site_ids), by_site), 1
        ) = '{}' end
    );
    if vain <> '{}' then
        -- The quotes of the nth phrase stand before the parts 2n and 2n + 1.
        select trim(regexp_replace(string_agg(
            case when place = 1 then '' when place / 2 = any(vain) then ' ' else '"' end || part, '' order by place
        ), ' +', ' ', 'g'))
        into unquoted from string_to_table(parsed.text, '"') with ordinality as parts (part, place);
        parsed := sitedex.intended_query(unquoted, match, typing, true, site_ids);
        parsed.searched_for := parsed.text;
    end if;
    return parsed;
end
$$;
