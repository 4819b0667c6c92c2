-- The order of the matches.

drop type if exists sitedex.ranked cascade;
create type sitedex.ranked as (page_id bigint, score double precision, section integer);

-- BM25's saturation of a frequency that is already divided by its text's `length_norm`.
create or replace function sitedex.saturated(frequency double precision) returns double precision
language sql immutable parallel safe as $$
    select sitedex.saturation() + 1
        - sitedex.saturation() * (sitedex.saturation() + 1) / (frequency + sitedex.saturation())
$$;

create or replace function sitedex.length_norm(length float8, usual float8, effect float8) returns float8
language sql immutable parallel safe as $$
    select 1 - effect + effect * length / usual
$$;

create or replace function sitedex.occurrences(needle text, lexemes text) returns integer
language sql immutable parallel safe as $$
    select (octet_length(lexemes) - octet_length(replace(lexemes, needle, ''))) / octet_length(needle)
$$;

-- The tier of a term in a document, or 0 if it lacks the term. It is a binary search.
create or replace function sitedex.tier_in(impacts bigint[], id bigint) returns bigint
language sql immutable parallel safe as $$
    select greatest(impacts[width_bucket(id + 31, impacts)], id) - id
$$;

-- The candidates that get an exact score: the best by their impacts, and fewer where the texts are very long.
create or replace function sitedex.shortlist(query sitedex.query, candidates bigint[]) returns bigint[]
language plpgsql stable as $$
declare
    terms constant sitedex.scored_term[] := array(select term from unnest(query.scored) as term where id = second_id);
begin
    return array(
        with term as materialized (select id, weight from unnest(terms))
        select page_id from (
            select page_id, row_number() over best as place, sum(word_count) over best as words
            from (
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

-- A document's score is that of its best section, plus what the whole page adds. docs/ranking.md gives the formula.
create or replace function sitedex.scores(query sitedex.query, filters sitedex.filters, page_ids bigint[])
returns sitedex.ranked[]
language plpgsql stable as $$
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
            select document.page_id, hit.*,
                sitedex.length_norm(document.word_count, page_length, sitedex.length_effect()) as page_norm
            from document, lateral (
                with present as materialized (
                    select slot, needle, weight from term
                    where sitedex.tier_in(impacts, id) > 0 and sitedex.tier_in(impacts, second_id) > 0
                )
                select position, slot, needle, weight, in_body, in_heading, in_context,
                    sitedex.length_norm(word_count, section_length, sitedex.section_length_effect()) as section_norm,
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
                    + sitedex.heading_weight() * sitedex.saturated(in_heading::integer
                        / sitedex.length_norm(heading_length, sitedex.usual_heading_bytes(), sitedex.length_effect()))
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
                    sitedex.page_weight() * sitedex.saturated((
                        in_body + sitedex.title_mentions() * in_title
                        + sitedex.summary_mentions() * sitedex.occurrences(needle, split_part(lexemes, E'\t', 2))
                        + sitedex.margin_mentions() * sitedex.occurrences(needle, split_part(lexemes, E'\t', 4))
                    ) / page_norm)
                    + sitedex.title_weight() * sitedex.saturated(least(in_title, 1) / sitedex.length_norm(
                        strpos(lexemes, E'\t'), sitedex.usual_title_bytes(), sitedex.length_effect()
                    ))
                    + sitedex.link_text_weight()
                        * sitedex.saturated(sitedex.occurrences(needle, split_part(lexemes, E'\t', 3)))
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

-- Best first. A page that others name as canonical comes before them.
create or replace function sitedex.in_order(scores sitedex.ranked[]) returns sitedex.ranked[]
language plpgsql stable as $$
begin
    return array(
        with scored as materialized (
            select page_id, score, section, site_id, url, nullif(canonical_url collate "C", url) as canonical_url
            from unnest(scores), lateral (select * from sitedex.page where id = page_id offset 0) as page
        ), raised as (
            select page_id, section, url, greatest(score, sitedex.canonical_lead() * (
                select max(score) from scored as other
                where (other.site_id, other.canonical_url) = (scored.site_id, scored.url)
            )) as score
            from scored
        )
        select (page_id, score, section)::sitedex.ranked from raised order by score desc, url, page_id
    );
end
$$;

-- The first `wanted` matches, best first. Those after the shortlist get the lowest exact score, and no section yet.
-- Neither step depends on `wanted`, so pages of results never overlap.
create or replace function sitedex.best_matches(
    query sitedex.query, filters sitedex.filters, candidates bigint[], wanted bigint
) returns sitedex.ranked[]
language plpgsql stable as $$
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

-- The first `wanted` matches in another order than that of their scores, and how many there are.
create or replace function sitedex.sorted_matches(
    query sitedex.query, filters sitedex.filters, sort text, wanted bigint,
    out matches sitedex.ranked[], out total bigint
)
language plpgsql stable as $$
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
$$;

create or replace function sitedex.pin_key(query text) returns text
language sql immutable as $$
    select string_agg(sitedex.unaccented(word), ' ') from sitedex.words(left(query, 2000)) as word
$$;

-- The documents that their sites pin to this query, and that the filters let through.
create or replace function sitedex.pinned_documents(typed text, filters sitedex.filters) returns bigint[]
language plpgsql stable as $$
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
