-- name: linked_outside
select url from sitedex.page
where site_id = %(site_id)s and reason = 'out_of_scope' and host = any (%(hosts)s) and not is_asset
    and (select true from sitedex.link where target_id = page.id limit 1)
order by id limit %(limit)s

-- name: indexed_files
select url from sitedex.page
where site_id = %(site_id)s and status = 'indexed' and host = any (%(hosts)s) and content_type not like '%%html%%'
    and added_by is null
order by id limit %(limit)s
