-- name: bodies
select page_id, body, declared_type, media_type, is_nofollow from sitedex.content
where page_id = any (%(page_ids)s) and body is not null

-- name: store_document
update sitedex.content set
    extracted = %(extracted)s,
    margin_hashes = array(select value::bigint from json_array_elements_text(%(margin_hashes)s)),
    body = case when %(keep_raw)s then body end
where page_id = %(page_id)s

-- name: loaded_documents
-- What today's rules have cleaned and loaded.
select page_id, extracted
from sitedex.content join sitedex.document using (page_id) join sitedex.page on page.id = page_id
where page_id = any (%(page_ids)s) and clean_rules = %(clean_rules)s and body_reason is null and extracted is not null

-- name: mark_extracted
with result as (
    select * from json_to_recordset(%(pages)s)
        as result (id bigint, text_hash text, type text, is_new boolean, fingerprint text)
)
update sitedex.page set
    text_likeness = result.fingerprint,
    text_hash = result.text_hash,
    content_type = result.type,
    extract_rules = %(rules)s,
    clean_rules = case when not is_new then page.clean_rules end,
    status = case when not is_new and page.reason is null then 'indexed' else page.status end,
    indexed_likeness = case when is_new then page.indexed_likeness else page.likeness end,
    indexed_text_likeness = case when is_new then page.indexed_text_likeness else result.fingerprint end,
    reason = nullif(page.reason, page.body_reason),
    body_reason = null
from result where page.id = result.id

-- name: reject
with verdict as (
    select * from json_to_recordset(%(verdicts)s) as verdict (id bigint, reason text)
), dropped as (
    update sitedex.content set body = null from verdict where page_id = verdict.id and not %(keep_raw)s
)
update sitedex.page set
    body_reason = verdict.reason,
    duplicate_of_id = null,
    extract_rules = case when verdict.reason is not null then %(rules)s end
from verdict where page.id = verdict.id
