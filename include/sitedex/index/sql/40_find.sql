-- The public functions. Their settings hold for all that they call: each query has one good plan, which uses an index.
-- They are thin, because PL/pgSQL, which keeps its plans, allows no argument and column of one name.

create or replace function sitedex.forgiving_hits(
    given text, filters sitedex.filters, typing boolean, match text, sort text, embedding real[],
    max_results integer, skip integer
) returns setof sitedex.hit
language plpgsql stable as $$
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

create or replace function sitedex.find(
    query text default '',
    site text default null,
    filters jsonb default '{}',
    typing boolean default false,
    match text default 'any',
    sort text default 'relevance',
    embedding real[] default null,
    max_results integer default 10,
    skip integer default 0
) returns setof sitedex.hit
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off set work_mem = '32MB'
set max_parallel_workers_per_gather = 0
as $$
declare
    checked constant sitedex.filters := sitedex.checked_filters(site, filters);
begin
    return query select * from sitedex.forgiving_hits(
        query, checked, coalesce(typing, false), match, coalesce(lower(sort), 'relevance'),
        sitedex.checked_embedding(embedding, checked.site_ids), coalesce(max_results, 10), coalesce(skip, 0)
    );
end
$$;

create or replace function sitedex.searched(typed text, match text, given jsonb, max_results integer, skip integer)
returns setof sitedex.hit
language plpgsql stable as $$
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

-- Unlike `find`, it takes the query as it is given.
create or replace function sitedex.search(
    query text,
    match text default 'any',
    site text default null,
    content_type text default null,
    file_type text default null,
    language text default null,
    tag text default null,
    near_lat double precision default null,
    near_lon double precision default null,
    radius_km double precision default null,
    max_results integer default 10,
    skip integer default 0
) returns table (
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
    published_at timestamptz,
    latitude double precision,
    longitude double precision,
    distance_km double precision
)
language sql stable security definer
set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off set work_mem = '32MB'
set max_parallel_workers_per_gather = 0
as $$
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
