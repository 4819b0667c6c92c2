-- name: waiting
-- The largest losses come first.
select id, lost_bytes, (select octet_length(content) from sitedex.document where page_id = page.id) as stored_bytes
from sitedex.page
where site_id = %(site_id)s and stage = 'load' and lost_bytes is not null and worker_id is null
order by lost_bytes desc, id

-- name: held
-- The pages that this crawl has held back, unless a reindex has mended them since.
select distinct page.id, url, lost_bytes,
    (select octet_length(content) from sitedex.document where document.page_id = page.id) as stored_bytes
from sitedex.event, lateral (select * from sitedex.page where id = page_id limit 1) as page
where event.worker_id = any (array(
    select worker.id from sitedex.run join sitedex.worker on run_id = run.id
    where crawl_id = %(crawl_id)s and worker.stage = 'load'
)) and event.reason = 'text_loss' and page.reason = 'text_loss' and page.stage is null
order by page.id

-- name: cleaned_by
select page_id from sitedex.event
where worker_id = any (array(select id from sitedex.worker where run_id = %(run_id)s and stage = 'clean'))

-- name: site_bytes
-- A long text's size is stored in its row, so no text is read.
select coalesce(sum(octet_length(content)), 0) from sitedex.document where site_id = %(site_id)s
