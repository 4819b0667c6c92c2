-- name: bodies
select page_id, body, declared_type from sitedex.content where page_id = any (%(page_ids)s) and body is not null

-- name: store_document
update sitedex.content set
    extracted = %(extracted)s,
    margin_hashes = array(select value::bigint from json_array_elements_text(%(margin_hashes)s)),
    body = case when %(keep_raw)s then body end
where page_id = %(page_id)s

-- name: mark_extracted
update sitedex.page set
    text_hash = result.text_hash, content_type = result.content_type, extract_rules = %(rules)s, clean_rules = null,
    reason = nullif(page.reason, page.body_reason), body_reason = null
from json_to_recordset(%(pages)s) as result (id bigint, text_hash text, content_type text)
where page.id = result.id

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
