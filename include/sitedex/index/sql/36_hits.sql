-- One page of results: which documents are on it, and their columns.

drop type if exists sitedex.result_page cascade;
create type sitedex.result_page as (query sitedex.query, matches sitedex.ranked[], total bigint, is_exact boolean);

-- The first `wanted` matches. `max_results` is the size of a page.
create or replace function sitedex.first_matches(
    query sitedex.query, filters sitedex.filters, sort text, embedding real[], max_results integer, wanted bigint
) returns sitedex.result_page
language plpgsql stable as $$
declare
    pinned bigint[] := '{}';
    sorted record;
    candidates sitedex.candidates;
    matches sitedex.ranked[];
    hybrid record;
    total bigint;
    is_exact boolean := true;
begin
    if sort not in ('relevance', 'newest', 'oldest', 'nearest') then
        raise invalid_parameter_value using message = 'sort is ''relevance'', ''newest'', ''oldest'' or ''nearest''';
    elsif sort = 'nearest' and filters.near_lat is null then
        raise invalid_parameter_value using message = 'sorting by nearest needs the filter near';
    end if;

    if sort <> 'relevance' or query.word_count = 0 and embedding is null then
        select * into sorted from sitedex.sorted_matches(query, filters, sort, wanted);
        matches := sorted.matches;
        total := sorted.total;
    elsif query.word_count > 0 then
        query := sitedex.for_few_matches(query);
        candidates := sitedex.candidates_for(query, filters);
        matches := sitedex.best_matches(
            query, filters, candidates,
            greatest(wanted, case when embedding is not null then sitedex.pooled_matches() end)
        );
        total := candidates.total;
        is_exact := candidates.is_exact;
        pinned := sitedex.pinned_documents(query.text, filters);
    end if;

    if sort = 'relevance' and embedding is not null then
        hybrid := sitedex.hybrid_matches(query, filters, embedding, matches, max_results);
        matches := hybrid.matches;
        total := coalesce(total, 0) + cardinality(array(select unnest(hybrid.added) except select unnest(pinned)));
    end if;

    if pinned <> '{}' then
        total := total + cardinality(pinned)
            - cardinality(sitedex.passing(pinned, sitedex.match_condition(query, filters)));
        matches := array(select (unnest(pinned), matches[1].score, null)::sitedex.ranked)
            || array(select match from unnest(matches) as match where page_id <> all(pinned));
    end if;

    matches := array(select match from unnest(matches) as match limit wanted);
    return (query, matches, total, is_exact)::sitedex.result_page;
end
$$;

-- A page that several sites hold is shown once, so more matches may be needed to fill the page.
create or replace function sitedex.page_of_matches(
    query sitedex.query, filters sitedex.filters, sort text, embedding real[], max_results integer, skip integer
) returns sitedex.result_page
language plpgsql stable as $$
declare
    most_recounted constant integer := 1000;
    wanted constant bigint := skip::bigint + max_results;
    asked bigint := wanted;
    page sitedex.result_page;
    shown sitedex.ranked[];
    all_ids bigint[];
begin
    if max_results < 0 or skip < 0 then
        raise invalid_parameter_value using message = 'max_results and skip are 0 or more';
    end if;
    loop
        page := sitedex.first_matches(query, filters, sort, embedding, max_results, asked);
        shown := case
            when cardinality(filters.site_ids) > 1 then sitedex.without_repeats(page.matches) else page.matches
        end;
        exit when cardinality(shown) >= wanted or cardinality(page.matches) < asked;
        asked := 2 * asked;
    end loop;

    if cardinality(shown) < cardinality(page.matches) then
        if cardinality(page.matches) < asked then
            page.total := cardinality(shown);
        elsif page.total <= most_recounted then
            all_ids := array(
                select page_id from unnest(page.matches)
                union select unnest(sitedex.some_documents(sitedex.match_condition(query, filters), null))
            );
            page.total := page.total - cardinality(all_ids)
                + cardinality(sitedex.without_repeats(array(select (unnest(all_ids), null, null)::sitedex.ranked)));
        else
            page.is_exact := false;
        end if;
    end if;
    page.matches := array(select match from unnest(shown) as match offset skip limit max_results);
    return page;
end
$$;

create or replace function sitedex.hits_of(page sitedex.result_page, filters sitedex.filters) returns setof sitedex.hit
language plpgsql stable as $$
#variable_conflict use_column
declare
    query constant sitedex.query := page.query;
    patterns constant text[] := sitedex.highlight_patterns(sitedex.spellings(query, filters.site_ids));
    unscored constant bigint[] := array(select page_id from unnest(page.matches) where passage is null);
    scores sitedex.ranked[];
begin
    if unscored <> '{}' then
        scores := sitedex.scores(query, sitedex.as_candidates(unscored));
    end if;
    return query
    select
        url collate "default", title,
        sitedex.snippet(patterns, passage_text, description),
        coalesce(hit.score, late.score), (select name from sitedex.site where id = site_id), content_type, file_type,
        description, author, language, keywords, tags, published_at, latitude, longitude,
        sitedex.distance_km(filters.near_lat, filters.near_lon, latitude, longitude),
        anchor, url collate "default" || coalesce('#' || sitedex.as_fragment(anchor), ''), headings, fields,
        page.total, page.is_exact, query.searched_for
    from unnest(page.matches) with ordinality as hit
    left join unnest(scores) as late using (page_id), lateral (
        select document.*, anchor, headings, (
            -- A passage that is only a heading shows the text after it.
            select convert_from(substr(convert_to(content, 'UTF8'), start + 1, length), 'UTF8')
            from sitedex.passage_place
            where page_id = hit.page_id and number >= coalesce(hit.passage, late.passage) and length > 0
            order by number limit 1
        ) as passage_text
        from sitedex.document join sitedex.section using (page_id)
        where page_id = hit.page_id and position = coalesce((
            select section from sitedex.passage_place
            where page_id = hit.page_id and number = coalesce(hit.passage, late.passage)
        ), 1)
        offset 0
    ) as document
    order by ordinality;
end
$$;
