-- name: bodies
select page_id, body, declared_type, media_type, is_nofollow from sitedex.content
where page_id = any (%(page_ids)s) and body is not null

-- name: store_document
-- The same text is not stored a second time.
update sitedex.content set
    extracted = case when extracted = %(extracted)s then extracted else %(extracted)s end,
    margin_hashes = array(select value::bigint from json_array_elements_text(%(margin_hashes)s)),
    body = case when %(keep_raw)s then body end
where page_id = %(page_id)s and (extracted is distinct from %(extracted)s or not %(keep_raw)s)

-- name: loaded_documents
-- What today's rules have cleaned and loaded.
select page_id, extracted
from sitedex.content join sitedex.document using (page_id) join sitedex.page on page.id = page_id
where page_id = any (%(page_ids)s) and clean_rules = %(clean_rules)s and body_reason is null and extracted is not null
