-- name: grant
select sitedex.grant_sites(%(role)s, %(sites)s::text[])
