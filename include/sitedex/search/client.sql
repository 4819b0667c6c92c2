-- name: find
select * from sitedex.find(
    %(query)s, %(site)s, %(filters)s::jsonb, %(typing)s, %(match)s, %(sort)s, %(embedding)s::real[],
    %(max_results)s::integer, %(skip)s::integer, %(correct)s
)

-- name: passages
select * from sitedex.passages(
    %(query)s, %(site)s, %(filters)s::jsonb, %(embedding)s::real[], %(max_results)s::integer, %(correct)s
)

-- name: embedding_models
-- The models of the sites that are searched.
select fingerprint, dimensions, settings
from sitedex.embedding_models, nullif(%(filters)s::jsonb -> 'site', 'null') as named
where site = coalesce(lower(%(site)s), site)
    and (named is null or site in (select lower(jsonb_path_query(named, 'lax $[*]') #>> '{}')))

-- name: facets_of_find
select * from sitedex.facets(%(query)s, %(filters)s::jsonb, %(typing)s, %(match)s, correct => %(correct)s)

-- name: search
select * from sitedex.search(
    %(query)s, %(match)s, %(site)s, %(content_type)s, %(file_type)s, %(language)s, %(tag)s,
    %(near_lat)s, %(near_lon)s, %(radius_km)s, %(max_results)s::integer, %(skip)s::integer
)

-- name: facets_of_search
select * from sitedex.facets(
    %(query)s, %(match)s, %(site)s, %(content_type)s, %(file_type)s, %(language)s, %(tag)s,
    %(near_lat)s, %(near_lon)s, %(radius_km)s
)

-- name: suggest
select sitedex.suggest(%(query)s, %(site)s)
