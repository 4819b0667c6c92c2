-- name: repeated_blocks
-- Ordering by hash gives a random sample that does not depend on the order of fetching.
with sample as (
    select distinct on (text_hash) id from sitedex.page
    where site_id = %(site_id)s and text_hash is not null and content_type like '%%html%%'
    order by text_hash, url limit %(sample)s
)
select hash
from sample join sitedex.content on page_id = sample.id, unnest(margin_hashes) as hash
group by hash having count(*) >= greatest(2, %(share)s * (select count(*) from sample))
