-- One page of results, as `search` returns it.
create or replace function sitedex.hits(
    typed text, match text, filters sitedex.filters, max_results integer, skip integer
) returns table (
    url text, title text, snippet text, score double precision, site text, content_type text, file_type text,
    description text, author text, language text, keywords text[], tags text[], published_at timestamptz,
    latitude double precision, longitude double precision, distance_km double precision
)
language plpgsql stable as $$
#variable_conflict use_column
declare
    query constant sitedex.query := sitedex.parsed_query(typed, match, filters.site_ids);
    spellings constant text[] := sitedex.spellings(typed, query);
    highlight constant text := sitedex.highlight_pattern(spellings);
    anchors constant text[] := sitedex.fold(left(typed, 200)) || spellings;
    wanted constant bigint := skip::bigint + max_results;
begin
    if max_results < 0 or skip < 0 then
        raise invalid_parameter_value using message = 'max_results and skip are 0 or more';
    end if;
    return query
    select
        url collate "default", title,
        sitedex.snippet(highlight, sitedex.likely_part(content, anchors), content, description, title), score,
        (select name from sitedex.site where id = site_id), content_type, file_type, description, author, language,
        keywords, tags, published_at, latitude, longitude,
        sitedex.distance_km(filters.near_lat, filters.near_lon, latitude, longitude)
    from (
        select * from sitedex.best_matches(query, filters, wanted) with ordinality where filters.near_lat is null
        union all
        select * from sitedex.nearest_matches(query, filters, wanted) with ordinality where filters.near_lat is not null
    ) as hit
    join sitedex.document using (page_id)
    where ordinality > skip
    order by ordinality;
end
$$;
