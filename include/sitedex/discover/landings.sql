-- name: landings
select landings from sitedex.site where id = %(site_id)s

-- name: set_landings
update sitedex.site set landings = %(landings)s::jsonb where id = %(site_id)s
