-- name: reading
-- A site that lacks the flag "-force" would exclude the word. So `as_run` spells it as the flag that it stood for:
-- "--force", or "(-force)", where the hyphen no longer begins a clause.
with asked as materialized (
    select site_ids,
        case when %(correct)s then sitedex.loosened_query(intended, %(match)s, false, site_ids) else intended end as meant
    from sitedex.readable_site_ids(%(sites)s::text[]) as site_ids, lateral (
        select sitedex.intended_query(%(query)s, %(match)s, false, %(correct)s, site_ids) offset 0
    ) as query (intended)
)
select (meant).searched_for, excluded, without_exclusions, (
    select coalesce(string_agg(
        concat(case when is_excluded then '-' end, case
            when is_quoted then '"' || body || '"'
            when body like '-_%%' and sitedex.flag_hyphens(substr(body, 2), '{}') is null then '(' || body || ')'
            else body
        end),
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
