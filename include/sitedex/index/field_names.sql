-- name: store
update sitedex.site set field_names = %(names)s::text[] where id = %(site_id)s and field_names <> %(names)s::text[]
