-- name: search
select * from sitedex.search(
    %(query)s, %(match)s, %(site)s, %(content_type)s, %(file_type)s, %(language)s, %(tag)s,
    %(near_lat)s, %(near_lon)s, %(radius_km)s, %(max_results)s::integer, %(skip)s::integer
)

-- name: facets
select * from sitedex.facets(
    %(query)s, %(match)s, %(site)s, %(content_type)s, %(file_type)s, %(language)s, %(tag)s,
    %(near_lat)s, %(near_lon)s, %(radius_km)s
)

-- name: suggest
select sitedex.suggest(%(query)s, %(site)s)
