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

-- name: document
-- For a confined role, the view `sections` would go through the role's documents a second time.
select site, url, title, description, keywords, tags, author, published_at, language, content_type, file_type,
    latitude, longitude, fields, indexed_at, array(
        select json_build_array(anchor, section, markdown) from sitedex.sections_of(site, url) order by position
    ) as sections
from sitedex.documents
where url = %(url)s collate "C" and (%(sites)s::text[] is null or site = any(%(sites)s::text[]))
order by site limit 1

-- name: limit_transaction
-- For this transaction alone, so that a transaction-mode pooler works. A null gives a setting its default.
select set_config('statement_timeout', %(timeout)s::text, true), set_config('transaction_read_only', 'on', true),
    set_config('sitedex.shown_sites', %(fields_of)s::text[]::text, true)
