-- Counts a query's matches by site, file type, language, keyword and custom field. The sites add up to the total.

-- The planner expects few matches, and would group them by sorting, which takes several times as long as hashing.
create or replace function sitedex.facet_counts(query sitedex.query, filters sitedex.filters)
returns table (facet text, value text, documents bigint)
language plpgsql stable set enable_sort = off as $$
begin
    return query execute format($sql$
        with alike as (
            select site_id, facet_key as key, min(page_id) as example_id, count(*) as size
            from sitedex.index_entry where %s group by 1, 2
        ), kinds as (
            select kind.*, size
            from (select min(example_id) as example_id, sum(size) as size from alike group by key) as of_all_sites,
                lateral (
                    select file_type, language, tags, keywords, fields from sitedex.document
                    where page_id = example_id offset 0
                ) as kind
        ), counted as (
            select facet, min(value) as value, sum(size)::bigint as documents,
                row_number() over (partition by facet order by sum(size) desc, min(value)) as place
            from kinds, lateral (
                values ('file_type', file_type), ('language', language)
                union select 'keyword', sitedex.fold(unnest(tags || keywords))
                union select name, min(value) from sitedex.field_values(fields) group by name, sitedex.fold(value)
            ) as label (facet, value)
            where value is not null
            group by facet, sitedex.fold(value)  -- As a filter compares them.
        )
        select facet, value, documents from counted where place <= 100
        union all
        select 'site', (select name from sitedex.site where id = site_id), sum(size)::bigint from alike group by site_id
        order by facet, documents desc, value
    $sql$, sitedex.match_condition(query, filters));
end
$$;

-- Of what `find` matches. `filters` has no default, or a call of the shorthand `facets` would be ambiguous.
create or replace function sitedex.facets(
    query text, filters jsonb, typing boolean default false, match text default 'any', correct boolean default true
) returns table (facet text, value text, documents bigint)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off set work_mem = '32MB'
set max_parallel_workers_per_gather = 0 set enable_memoize = off
as $$
declare
    checked constant sitedex.filters := sitedex.checked_filters(null, filters);
    meant sitedex.query := sitedex.intended_query(query, match, typing is true, correct is not false, checked.site_ids);
begin
    if correct is not false then
        meant := sitedex.loosened_query(meant, match, typing is true, checked.site_ids);
    end if;
    return query select * from sitedex.facet_counts(meant, checked);
end
$$;
