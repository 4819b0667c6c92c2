-- The order of the matches.

-- BM25 with b = 0.75, and half as much again for a document that has a preferred phrase.
create or replace function sitedex.scores(query sitedex.query, page_ids bigint[])
returns table (page_id bigint, url text, score double precision)
language plpgsql stable as $$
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

-- The first `wanted` matches, best first. The most promising, the head, are scored exactly, and the rest follow by
-- estimate. Neither step depends on `wanted`, so pages never overlap.
create or replace function sitedex.best_matches(query sitedex.query, filters sitedex.filters, wanted bigint)
returns table (page_id bigint, score double precision)
language plpgsql stable as $$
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

create or replace function sitedex.nearest_matches(query sitedex.query, filters sitedex.filters, wanted bigint)
returns table (page_id bigint, score double precision)
language plpgsql stable as $$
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
