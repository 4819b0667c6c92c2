-- name: retire_redirect_targets
-- A page that is known only as the target of an added URL's redirect leaves when no added URL redirects to it.
-- If the request for the added URL failed, the page stays.
update sitedex.page set status = 'skipped', reason = 'out_of_scope', detail = null, added_by = null
where site_id = %(site_id)s and crawl_id = %(crawl_id)s and stage is null
    and found_via = 'added' and added_by is not null
    and case
        when (select status not in ('failed', 'queued') from sitedex.page as source where source.id = page.found_on_id)
        then url not in (
            select redirects[cardinality(redirects)] from sitedex.page as source
            where site_id = %(site_id)s and added_by is not null and status = 'redirected' and redirects is not null
        )
    end

-- name: note_refusals
-- Marks the pages with stored text that a healthy site has refused in this crawl. Any other answer clears the mark.
with answered as (
    select id, text_hash is not null and coalesce(
        reason = any (%(refusals)s) or reason = 'http_error' and http_status in (401, 403), false
    ) as is_refused
    from sitedex.page
    where site_id = %(site_id)s and crawl_id = %(crawl_id)s and checked_in = %(crawl_id)s
        and (reason is not null or refused_in is not null)
)
update sitedex.page set refused_in = case when is_refused then %(crawl_id)s end
from answered
where page.id = answered.id
    and case when is_refused then refused_in is null and %(is_healthy)s else refused_in is not null end

-- name: note_kept_out
-- Marks the pages that have no document because of the transform. Returns those whose links may have lent words.
update sitedex.page set is_kept_out = true
where site_id = %(site_id)s and reason in ('left_out', 'transform_failed')
    and (not is_kept_out or checked_in = %(crawl_id)s)
    and (select true from sitedex.document where page_id = page.id) is null
returning id

-- name: remove
-- Deletes what is stored for pages that already have a reason to go.
-- A duplicate keeps its text, in case its original goes, and so does a page that the transform left out, in case the
-- transform changes. A noindex page keeps its links, which are still followed.
with leaving as (
    select id, status, reason from sitedex.page
    where id = any (array(select value::bigint from json_array_elements_text(%(page_ids)s)))
), forgotten as (
    select id from leaving where status <> 'duplicate' and reason <> 'left_out'
), documents as (
    delete from sitedex.document where page_id in (select id from leaving)
), contents as (
    delete from sitedex.content where page_id in (select id from forgotten) returning page_id
), sketches as (
    delete from sitedex.sketch where page_id in (select id from leaving)
), unread as (
    select id from contents join leaving on id = page_id where reason <> 'noindex'
), links as (
    delete from sitedex.link where source_id in (select id from unread)
), anchors as (
    delete from sitedex.anchor_list where page_id in (select id from unread)
)
update sitedex.page set
    extract_rules = null, clean_rules = null, text_hash = null, body_reason = null, duplicate_of_id = null,
    indexed_fingerprint = null, indexed_text_fingerprint = null, refused_in = null
where id in (select page_id from contents)

-- name: take_down
-- Also ends any worker's claim on the pages, so that a running crawl cannot bring them back.
with documents as (
    delete from sitedex.document where page_id = any (%(page_ids)s::bigint[])
), contents as (
    delete from sitedex.content where page_id = any (%(page_ids)s::bigint[])
), sketches as (
    delete from sitedex.sketch where page_id = any (%(page_ids)s::bigint[])
), links as (
    delete from sitedex.link where source_id = any (%(page_ids)s::bigint[])
), anchors as (
    delete from sitedex.anchor_list where page_id = any (%(page_ids)s::bigint[])
)
update sitedex.page set
    status = 'skipped', reason = 'removed', detail = null, stage = null, worker_id = null,
    extract_rules = null, clean_rules = null, text_hash = null, body_reason = null, duplicate_of_id = null,
    indexed_fingerprint = null, indexed_text_fingerprint = null
where id = any (%(page_ids)s::bigint[])

-- name: retire_moved
-- A page's twin has replaced it. A page that already has a reason to go keeps that reason.
with moved as (
    select * from unnest(%(page_ids)s::bigint[], %(twin_urls)s::text[]) as moved (id, twin_url)
), documents as (
    delete from sitedex.document where page_id in (select id from moved)
)
update sitedex.page set status = 'redirected', reason = 'moved', detail = 'to ' || twin_url
from moved where page.id = moved.id and reason <> all (%(definite)s)

-- name: retire_topic_results
-- A page leaves when no topic lists it or a duplicate of it, unless it was added, or the site was crawled as a whole.
update sitedex.page set status = 'skipped', reason = 'superseded', detail = null
where site_id = %(site_id)s and text_hash is not null and added_by is null
    and not exists (select from sitedex.crawl where site_id = %(site_id)s and kind = 'crawl')
    and not exists (select from sitedex.topic_result where page_id = page.id)
    and not exists (
        select from sitedex.page as duplicate join sitedex.topic_result on page_id = duplicate.id
        where duplicate.duplicate_of_id = page.id
    )
returning id, reason, exists (select from sitedex.document where page_id = page.id) as has_document

-- name: delete_pages
-- With their links and lineage, when their site is removed.
with links as (
    delete from sitedex.link where source_id = any (%(page_ids)s::bigint[])
), lineage as (
    delete from sitedex.event where page_id = any (%(page_ids)s::bigint[])
)
delete from sitedex.page where id = any (%(page_ids)s::bigint[])
