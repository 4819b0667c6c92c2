-- Shorthands for `find` and `facets`, with an argument for each filter. They take the query as it is given.

-- Without a word or a place they find nothing, where `find` would list every document. No site is called ''.
create or replace function sitedex.shorthand_filters(
    query text, site text, content_type text, file_type text, language text, tag text,
    near_lat double precision, near_lon double precision, radius_km double precision
) returns jsonb
language sql stable as $$
    select jsonb_build_object(
        'content_type', content_type, 'file_type', file_type, 'language', language, 'tag', tag,
        'site', case when near_lat is not null or exists (
            select from sitedex.clauses(query, sitedex.readable_site_ids(nullif(array[site], '{null}')))
            where not is_excluded
        ) then site else '' end,
        'near', case when num_nonnulls(near_lat, near_lon, radius_km) > 0 then
            jsonb_build_object('lat', near_lat, 'lon', near_lon, 'radius_km', radius_km)
        end
    )
$$;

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
language sql stable security definer set search_path = pg_catalog, pg_temp as $$
    select url, title, snippet, score, hit.site, hit.content_type, hit.file_type, description, author, hit.language,
        keywords, tags, published_at, latitude, longitude, distance_km
    from sitedex.find(
        query, match => match, max_results => max_results, skip => skip, correct => false,
        sort => case when near_lat is not null then 'nearest' end,
        filters => sitedex.shorthand_filters(
            query, site, content_type, file_type, language, tag, near_lat, near_lon, radius_km
        )
    ) as hit
$$;

create or replace function sitedex.facets(
    query text,
    match text default 'any',
    site text default null,
    content_type text default null,
    file_type text default null,
    language text default null,
    tag text default null,
    near_lat double precision default null,
    near_lon double precision default null,
    radius_km double precision default null
) returns table (facet text, value text, documents bigint)
language sql stable security definer set search_path = pg_catalog, pg_temp as $$
    select * from sitedex.facets(
        query, match => match, correct => false,
        filters => sitedex.shorthand_filters(
            query, site, content_type, file_type, language, tag, near_lat, near_lon, radius_km
        )
    )
$$;

-- The query with its unknown words corrected as `find` would, and its excluded ones too; or null if none could be.
create or replace function sitedex.suggest(query text, site text default null) returns text
language sql stable security definer
set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
    select nullif(sitedex.corrected_text(typed, sitedex.query_terms(typed, false, site_ids), true, site_ids), typed)
    from left(query, 2000) as typed, sitedex.readable_site_ids(nullif(array[site], '{null}')) as site_ids
$$;
