-- The one path of a search. The settings of a public function hold for all that it calls.
-- docs/search-sql.md explains the idioms of these files, such as `offset 0` and `site_id + 0`.

-- Loosening the phrases takes time, so it is tried only when the search has found nothing.
create or replace function sitedex.results(
    given text, filters sitedex.filters, typing boolean, match text, sort text, embedding real[],
    max_results integer, skip integer, correct boolean
) returns sitedex.result_page
language plpgsql stable as $$
declare
    query sitedex.query := sitedex.intended_query(given, match, typing, correct, filters.site_ids);
    page constant sitedex.result_page := sitedex.page_of_matches(query, filters, sort, embedding, max_results, skip);
begin
    if page.matches = '{}' and correct then
        query := sitedex.loosened_query(query, match, typing, filters.site_ids);
        if query.text <> (page.query).text then
            return sitedex.page_of_matches(query, filters, sort, embedding, max_results, skip);
        end if;
    end if;
    return page;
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
    skip integer default 0,
    correct boolean default true
) returns setof sitedex.hit
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off set work_mem = '32MB'
set max_parallel_workers_per_gather = 0 set enable_memoize = off
as $$
declare
    checked constant sitedex.filters := sitedex.checked_filters(site, filters);
    page constant sitedex.result_page := sitedex.results(
        query, checked, typing is true, match, coalesce(lower(sort), 'relevance'),
        sitedex.checked_embedding(embedding, checked.site_ids), coalesce(max_results, 10), coalesce(skip, 0),
        correct is not false
    );
begin
    return query select * from sitedex.hits_of(page, checked);
end
$$;
