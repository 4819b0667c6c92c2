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

-- name: pages_with_keys
-- The pages outside the batch that have any of these keys. Each key is one look-up: && is slow with thousands of them.
with found as (
    select page_id, array_agg(key) as keys
    from (select value::bigint from json_array_elements_text(%(keys)s)) as wanted (key),
        unnest(array(select page_id from sitedex.sketch where keys @> array[key])) as page_id
    group by page_id
)
select id, keys,
    coalesce(reason, '') <> all (%(definite)s) and duplicate_of_id is null and coalesce(stage, 'fetch') = 'fetch'
        as is_original
from found, lateral (select * from sitedex.page where id = found.page_id limit 1) as page
where id <> all (%(page_ids)s::bigint[])

-- name: indexed
select page_id, title, keywords, tags, fields, coalesce(hashes, '{}') as sketch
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

-- name: store_sketches
insert into sitedex.sketch (page_id, hashes, keys)
select * from json_to_recordset(%(sketches)s) as sketch (page_id bigint, hashes bigint[], keys bigint[])
