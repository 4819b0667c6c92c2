-- name: reading
-- In `as_run`, "-force" becomes "--force" if it is that flag. A site that lacks the flag would exclude the word.
with asked as materialized (
    select site_ids,
        case when %(correct)s then sitedex.loosened_query(intended, %(match)s, false, site_ids) else intended end as meant
    from sitedex.readable_site_ids(%(sites)s::text[]) as site_ids, lateral (
        select sitedex.intended_query(%(query)s, %(match)s, false, %(correct)s, site_ids) offset 0
    ) as query (intended)
)
select (meant).searched_for, excluded, without_exclusions, (
    select coalesce(string_agg(
        concat(case when is_excluded then '-' end, case when is_quoted then '"' || body || '"' else body end),
        ' ' order by clause
    ), '')
    from sitedex.clauses((meant).text, site_ids)
) as as_run
from asked, lateral (
    select coalesce(array_agg(body order by clause) filter (where is_excluded), '{}') as excluded,
        coalesce(string_agg(case when is_quoted then '"' || body || '"' else body end, ' ' order by clause), '')
            as without_exclusions
    from sitedex.clauses(%(query)s, site_ids)
) as typed

-- name: known_fields
select name from unnest(%(names)s::text[]) as name
where sitedex.is_a_field(name, sitedex.readable_site_ids(%(sites)s::text[]))
