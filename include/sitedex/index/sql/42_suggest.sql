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

-- The nearest word, and of those the most common. One slip leaves a word's beginning or its end as it was.
create or replace function sitedex.correction(typo text, site_ids integer[]) returns text
language plpgsql stable as $$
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

-- The query with its first eight unknown words corrected, or null if none could be.
create or replace function sitedex.suggest(query text, site text default null) returns text
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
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
$$;
