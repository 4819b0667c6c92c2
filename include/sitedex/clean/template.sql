-- name: repeated_blocks
-- The order of the hashes makes a sample that is random, yet the same whatever order the pages came in.
with sample as (
    select distinct on (text_hash) id from sitedex.page
    where site_id = %(site_id)s and text_hash is not null and content_type like '%%html%%'
    order by text_hash, url limit %(sample)s
)
select hash
from sample join sitedex.content on page_id = sample.id, unnest(margin_hashes) as hash
group by hash having count(*) >= greatest(2, %(share)s * (select count(*) from sample))
