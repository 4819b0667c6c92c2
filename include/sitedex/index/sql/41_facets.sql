-- Counts a query's matches by site, file type, language and keyword. The sites' counts add up to the total.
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
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off set work_mem = '32MB'
as $$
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
