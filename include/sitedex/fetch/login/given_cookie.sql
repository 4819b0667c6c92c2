-- name: indexed_pages
select url, indexed_fingerprint from sitedex.page
where site_id = %(site_id)s and host = any (%(hosts)s) and indexed_fingerprint is not null and added_by is null
    and exists (select from sitedex.document where page_id = page.id)
order by depth, id
limit 2
