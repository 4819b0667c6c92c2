-- name: delete_pins
delete from sitedex.pin where site_id = %(site_id)s

-- name: add_pins
insert into sitedex.pin (query, site_id, url, position)
select sitedex.pin_key(query), %(site_id)s, url, position
from json_each(%(pins)s) as pin (query, urls), json_array_elements_text(urls) with ordinality as pinned (url, position)
on conflict do nothing
