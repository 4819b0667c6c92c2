-- Which documents match a query, with an estimate of their scores from the index alone.

-- BM25's saturation, with k1 = 1.2, of a frequency that is already divided by the document's relative length.
create or replace function sitedex.saturated(frequency double precision) returns double precision
language sql immutable parallel safe as $$
    select frequency * 2.2 / (frequency + 1.2)
$$;

-- The index keys of a query's terms, the most valuable first. The tiers are those of load/impacts.py.
create or replace function sitedex.query_impacts(terms sitedex.query_term[])
returns table (impact bigint, gain double precision, is_required boolean, required_terms bigint)
language sql immutable parallel safe as $$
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

-- LIKE is many times quicker than the regular expression, and turns most documents away.
create or replace function sitedex.has_phrase(wording text, phrase sitedex.query_phrase) returns boolean
language sql immutable parallel safe as $$
    select wording like phrase.outline and wording ~ phrase.pattern
$$;

-- The required phrases that a document lacks, and the excluded ones that it has.
create or replace function sitedex.broken_phrases(page bigint, phrases sitedex.query_phrase[]) returns setof text
language sql stable parallel safe as $$
    select pattern
    from sitedex.document join unnest(phrases) as phrase using (site_id, stemmer)
    where page_id = page and effect <> 'preferred' and sitedex.has_phrase(wording, phrase) = (effect = 'excluded')
$$;

-- The `wanted` best matches by estimate, among the first `budget` postings; null is no limit. Only postings that
-- pass the filters and the excluded words count against the budget.
create or replace function sitedex.matches(query sitedex.query, filters sitedex.filters, budget integer, wanted bigint)
returns table (page_id bigint, estimate double precision)
language plpgsql stable as $$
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

-- Every match. With a place and no word to search for, that is every document there which is not excluded.
create or replace function sitedex.all_matches(query sitedex.query, filters sitedex.filters) returns setof bigint
language plpgsql stable as $$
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
