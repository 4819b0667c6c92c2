-- name: forget_links
delete from sitedex.link
where source_id = any (array(select value::bigint from json_array_elements_text(%(source_ids)s)))

-- name: copy_links
copy sitedex.link (source_id, target_id, href, anchor_text) from stdin
