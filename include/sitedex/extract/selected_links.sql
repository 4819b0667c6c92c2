-- name: link_texts
select distinct source_id, anchor_text from sitedex.link where source_id = any (%(page_ids)s)

-- name: store
update sitedex.content set selected_link_texts = %(texts)s where page_id = %(page_id)s
