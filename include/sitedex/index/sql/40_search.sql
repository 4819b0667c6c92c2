-- The planner's settings hold for the functions that this one calls: each has one good plan, which uses an index.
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
as $$
    -- PL/pgSQL, which keeps its plans, allows no argument and column of one name; hence the two functions.
    select * from sitedex.hits(
        query,
        match,
        sitedex.checked_filters(site, content_type, file_type, language, tag, near_lat, near_lon, radius_km),
        coalesce(max_results, 10),
        coalesce(skip, 0)
    )
$$;
