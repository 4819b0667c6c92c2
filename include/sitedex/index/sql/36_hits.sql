-- One page of results: which documents are on it, and their columns.

drop type if exists sitedex.result_page cascade;
create type sitedex.result_page as (query sitedex.query, matches sitedex.ranked[], total bigint, is_exact boolean);

create or replace function sitedex.page_of_matches(
    query sitedex.query, filters sitedex.filters, sort text, embedding real[], max_results integer, skip integer
) returns sitedex.result_page
language plpgsql stable as $$
declare
    wanted constant bigint := skip::bigint + max_results;
    pinned bigint[] := '{}';
    candidates record;
    matches sitedex.ranked[];
    hybrid record;
    total bigint;
    is_exact boolean := true;
begin
    if max_results < 0 or skip < 0 then
        raise invalid_parameter_value using message = 'max_results and skip are 0 or more';
    elsif sort not in ('relevance', 'newest', 'oldest', 'nearest') then
        raise invalid_parameter_value using message = 'sort is ''relevance'', ''newest'', ''oldest'' or ''nearest''';
    elsif sort = 'nearest' and filters.near_lat is null then
        raise invalid_parameter_value using message = 'sorting by nearest needs the filter near';
    end if;

    if sort <> 'relevance' or query.word_count = 0 and embedding is null then
        select * into candidates from sitedex.sorted_matches(query, filters, sort, wanted);
        matches := candidates.matches;
        total := candidates.total;
    elsif query.word_count > 0 then
        candidates := sitedex.candidates(query, filters);
        matches := sitedex.best_matches(query, filters, candidates.page_ids, wanted);
        total := candidates.total;
        if total is null then
            select * into total, is_exact from sitedex.total(query, filters, candidates.at_least);
        end if;
        pinned := sitedex.pinned_documents(query.text, filters);
    end if;

    if sort = 'relevance' and embedding is not null then
        hybrid := sitedex.hybrid_matches(query, filters, embedding, matches, max_results);
        matches := hybrid.matches;
        total := coalesce(total, 0) + cardinality(array(select unnest(hybrid.added) except select unnest(pinned)));
    end if;

    if pinned <> '{}' then
        total := total + cardinality(pinned) - cardinality(sitedex.some_documents(
            format('page_id = any(%L::bigint[]) and %s', pinned, sitedex.match_condition(query, filters)),
            cardinality(pinned)
        ));
        matches := array(select (unnest(pinned), matches[1].score, null)::sitedex.ranked)
            || array(select match from unnest(matches) as match where page_id <> all(pinned));
    end if;

    matches := array(select match from unnest(matches) as match offset skip limit max_results);
    return (query, matches, total, is_exact)::sitedex.result_page;
end
$$;

create or replace function sitedex.hits_of(page sitedex.result_page, filters sitedex.filters) returns setof sitedex.hit
language plpgsql stable as $$
#variable_conflict use_column
declare
    query constant sitedex.query := page.query;
    spellings constant text[] := sitedex.spellings(query, filters.site_ids);
    patterns constant text[] := sitedex.highlight_patterns(spellings);
    anchors constant text[] := sitedex.fold(left(query.text, 200)) || spellings;
    unscored constant bigint[] := array(select page_id from unnest(page.matches) where section is null);
    scores sitedex.ranked[];
begin
    if unscored <> '{}' then
        scores := sitedex.scores(query, filters, unscored);
    end if;
    return query
    select
        url collate "default", title,
        sitedex.snippet(patterns, sitedex.likely_part(passage, anchors), passage, description, title),
        coalesce(hit.score, late.score), (select name from sitedex.site where id = site_id), content_type, file_type,
        description, author, language, keywords, tags, published_at, latitude, longitude,
        sitedex.distance_km(filters.near_lat, filters.near_lon, latitude, longitude),
        anchor, url collate "default" || coalesce('#' || sitedex.as_fragment(anchor), ''), headings, fields,
        page.total, page.is_exact, query.searched_for
    from unnest(page.matches) with ordinality as hit
    left join unnest(scores) as late using (page_id), lateral (
        select document.*, anchor, headings, substr(content, start + 1, length) as passage
        from sitedex.document join sitedex.section using (page_id)
        where page_id = hit.page_id and position = coalesce(hit.section, late.section)
        offset 0
    ) as document
    order by ordinality;
end
$$;
