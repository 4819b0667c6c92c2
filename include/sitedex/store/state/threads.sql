-- name: next_pages
-- The pages that the next claims would take. See claim_batch for the form of the conditions.
select count(*) as pages, coalesce(sum(size_bytes), 0) as bytes, coalesce(max(claims), 0) as claims
from (
    select size_bytes, claims from sitedex.page
    where site_id = %(site_id)s and stage between %(stage)s and %(stage)s and stage <> 'fetch' and worker_id is null
    order by stage, id limit %(pages)s
) as waiting
