-- name: mark_duplicates
-- Exact duplicates of a folded page now point to its original. `requeue_for_comparison` handles its near duplicates.
with pair as (
    select pair.*, original.text_hash
    from json_to_recordset(%(pairs)s) as pair (id bigint, reason text, original_id bigint, goes_now boolean)
    join sitedex.page as original on original.id = pair.original_id
), displaced as (
    delete from sitedex.document using pair where page_id = pair.id and goes_now
), sketches as (
    delete from sitedex.sketch using pair where page_id = pair.id
), their_duplicates as (
    update sitedex.page set duplicate_of_id = pair.original_id
    from pair
    where page.duplicate_of_id = pair.id and page.text_hash = pair.text_hash and pair.id <> all (%(batch)s)
)
update sitedex.page set
    body_reason = pair.reason,
    duplicate_of_id = pair.original_id,
    duplicate_of_hash = pair.text_hash,
    indexed_fingerprint = null,
    indexed_text_fingerprint = null
from pair where page.id = pair.id

-- name: pass_tags_on
-- Gives a page's tags to the twin that replaces it. `requeue_for_comparison` then has the twin cleaned again.
update sitedex.page set
    tags = page.tags || array(select unnest(lost.tags) except select unnest(page.tags) order by 1),
    clean_rules = null
from (
    select heir_id, array_agg(distinct tag) as tags
    from unnest(%(page_ids)s::bigint[], %(heir_ids)s::bigint[]) as pair (id, heir_id)
    join sitedex.page using (id), unnest(tags) as tag
    group by heir_id
) as lost
where page.id = lost.heir_id and not page.tags @> lost.tags

-- name: compare_again
-- Marks these duplicates for `requeue_for_comparison`.
update sitedex.page set duplicate_of_hash = null where id = any (%(page_ids)s::bigint[])

-- name: compare_duplicates_of_again
-- Marks the duplicates of these originals for `requeue_for_comparison`.
update sitedex.page set duplicate_of_hash = null where duplicate_of_id = any (%(page_ids)s::bigint[])

-- name: requeue_for_comparison
-- Cleans again, from the stored text, a duplicate whose original has gone or changed, and an original with new tags.
update sitedex.page set stage = 'clean', status = 'queued', reason = null, detail = null, clean_rules = null
where site_id = %(site_id)s and stage is null and (
    status = 'duplicate' and not exists (
        select from sitedex.page as original join sitedex.document on page_id = original.id
        where original.id = page.duplicate_of_id and original.text_hash = page.duplicate_of_hash
            and coalesce(original.reason, '') <> all (%(definite)s)
    )
    or status = 'indexed' and clean_rules is null and tags <> '{}'
)
returning id, case when duplicate_of_id is null then 'it has new tags' else 'its original has changed' end as why
