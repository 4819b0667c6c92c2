-- name: forget_links
with source as (
    select value::bigint as id from json_array_elements_text(%(source_ids)s)
), anchors as (
    delete from sitedex.anchor_list where page_id = any (array(select id from source))
)
delete from sitedex.link where source_id = any (array(select id from source))

-- name: copy_links
copy sitedex.link (source_id, target_id, href, anchor_text, depth_step, fragments) from stdin

-- name: copy_anchors
copy sitedex.anchor_list (page_id, anchors) from stdin

-- name: sources_of_new_items
-- The list pages that link to a new item: one that was first found on that page, or that no other page links to.
select distinct source_id from json_to_recordset(%(items)s) as item (source_id bigint, target_id bigint)
where source_id = (select found_on_id from sitedex.page where id = target_id)
    or (select true from sitedex.link where target_id = item.target_id and source_id <> item.source_id limit 1) is null

-- name: only_linked_as_actions
-- Leaves out a URL that a plain link, a sitemap or a user names too. Rails has one URL to show and to delete a record.
select id from sitedex.page
where id = any (%(page_ids)s::bigint[]) and coalesce(reason, '') not in ('action_link', 'removed')
    and found_via = 'link' and not in_sitemap and added_by is null
    and coalesce(stage, 'fetch') = 'fetch' and worker_id is null
    and not exists (select from sitedex.link where target_id = page.id and depth_step is not null)
order by id
