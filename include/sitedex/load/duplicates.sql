-- name: exact_duplicates
-- The batch competes with the documents that have its texts. The order does not depend on which was loaded first.
with batch as (
    select * from sitedex.page where id = any (%(page_ids)s) and text_hash is not null
), rivals as (
    select * from batch
    union all
    select * from sitedex.page
    where site_id = %(site_id)s and text_hash = any (array(select text_hash from batch))
        and duplicate_of_id is null and coalesce(stage, 'fetch') = 'fetch'
        and coalesce(reason, '') <> all (%(definite)s) and (select true from sitedex.document where page_id = page.id)
), ranked as (
    select id, first_value(id) over best as original_id, first_value(url) over best as original_url
    from rivals
    window best as (
        partition by text_hash
        order by reason is not null, added_by is null,
            (text_hash, url) not in (select text_hash, canonical_url from rivals where canonical_url is not null),
            depth, length(url), url
    )
)
select * from ranked where id <> original_id

-- name: mark_duplicates
-- A document that gives way to a better URL goes at once, since its text stays in the index.
-- One of the batch had another text until now, so its removal is for the brake to allow.
with pair as (
    select pair.*, original.text_hash
    from json_to_recordset(%(pairs)s) as pair (id bigint, reason text, original_id bigint)
    join sitedex.page as original on original.id = pair.original_id
), displaced as (
    delete from sitedex.document using pair where page_id = pair.id and pair.id <> all (%(batch)s)
), their_duplicates as (
    update sitedex.page set duplicate_of_id = pair.original_id
    from pair, sitedex.page as loser
    where loser.id = pair.id and page.site_id = loser.site_id and page.text_hash = loser.text_hash
        and page.duplicate_of_id = pair.id and pair.id <> all (%(batch)s)
)
update sitedex.page set
    body_reason = pair.reason,
    duplicate_of_id = pair.original_id,
    duplicate_of_hash = pair.text_hash,
    indexed_likeness = null,
    indexed_text_likeness = null
from pair where page.id = pair.id

-- name: pass_tags_on
-- The report stage has an original with new tags cleaned again.
update sitedex.page set
    tags = page.tags || array(select unnest(lost.tags) except select unnest(page.tags)),
    clean_rules = null
from (
    select duplicate_of_id, array_agg(distinct tag) as tags from sitedex.page, unnest(tags) as tag
    where id = any (%(page_ids)s) group by duplicate_of_id
) as lost
where page.id = lost.duplicate_of_id and not page.tags @> lost.tags

-- name: forget_sketches
delete from sitedex.sketch where page_id = any (%(page_ids)s)

-- name: store_sketch
insert into sitedex.sketch (page_id, hashes) values (%(page_id)s, %(hashes)s::bigint[])

-- name: pages_with_a_like_sketch
-- Texts that are nearly equal share one of their four smallest hashes, all but certainly.
select page.id, page.url, document.title, hashes
from sitedex.sketch
join sitedex.page on page.id = sketch.page_id
left join sitedex.document on document.page_id = page.id
where hashes[1:4] && (%(hashes)s::bigint[])[1:4] and page.site_id = %(site_id)s
    and coalesce(reason, '') <> all (%(definite)s)
    and (page.id = any (%(page_ids)s) or document.page_id is not null and coalesce(stage, 'fetch') = 'fetch')
order by hashes[1:4] = (%(hashes)s::bigint[])[1:4] desc, page.id
limit 100
