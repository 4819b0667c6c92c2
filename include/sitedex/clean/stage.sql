-- name: extracted
select page.id, url, tags, link_texts, text_hash, extracted
from sitedex.page left join sitedex.content on page_id = page.id
where page.id = any (%(page_ids)s)

-- name: store_cleaned
update sitedex.content set cleaned = %(packed)s where page_id = %(page_id)s

-- name: free_staged_space
-- It waits for no lock, and does nothing for a role that does not own the table.
vacuum (skip_locked, truncate false) sitedex.content
