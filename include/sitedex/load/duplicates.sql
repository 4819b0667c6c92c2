-- name: same_text_or_twin
-- Leaves out pages that are between fetch and load. They are compared when they are loaded.
with batch as (
    select url, text_hash from sitedex.page where id = any (%(page_ids)s::bigint[])
), rivals as (
    select id, reason from sitedex.page
    where site_id = %(site_id)s and text_hash = any (array(select text_hash from batch))
        and duplicate_of_id is null and coalesce(stage, 'fetch') = 'fetch'
    union
    select twin.id, twin.reason
    from batch, unnest(array_remove(sitedex.twin_urls(batch.url), batch.url)) as twin_url, lateral (
        select * from sitedex.page where url = twin_url and site_id + 0 = %(site_id)s limit 1
    ) as twin
    where duplicate_of_id is null and coalesce(stage, 'fetch') = 'fetch'
)
select id from rivals
where coalesce(reason, '') <> all (%(definite)s) and (select true from sitedex.document where page_id = rivals.id)

-- name: pages_with_a_like_sketch
select page.id
from sitedex.sketch
join sitedex.page on page.id = sketch.page_id
join sitedex.document on document.page_id = page.id
where hashes[1:4] && (%(hashes)s::bigint[])[1:4] and page.site_id = %(site_id)s
    and coalesce(reason, '') <> all (%(definite)s) and duplicate_of_id is null and coalesce(stage, 'fetch') = 'fetch'
order by hashes[1:4] = (%(hashes)s::bigint[])[1:4] desc, page.url
limit 100

-- name: indexed
select page_id, title, keywords, tags, coalesce(hashes, '{}') as sketch
from sitedex.document left join sitedex.sketch using (page_id)
where page_id = any (%(page_ids)s::bigint[])

-- name: texts
select page_id, content from sitedex.document where page_id = any (%(page_ids)s::bigint[])

-- name: next_folds
-- Only duplicates whose last request succeeded. Without the start URLs, only those that this crawl has requested.
select page.id, original.id as original_id
from sitedex.page
join sitedex.page as original on original.id = page.duplicate_of_id and original.stage is null
where page.site_id = %(site_id)s and page.id > %(after)s and page.duplicate_of_id is not null
    and page.status = 'duplicate' and page.stage is null and page.failing_since is null
    and coalesce(page.redirects[cardinality(page.redirects)], page.url) = page.url
    and (%(knows_start_urls)s or page.checked_in = %(crawl_id)s)
order by page.id limit %(limit)s

-- name: forget_sketches
delete from sitedex.sketch where page_id = any (%(page_ids)s::bigint[])

-- name: store_sketch
insert into sitedex.sketch (page_id, hashes) values (%(page_id)s, %(hashes)s::bigint[])
