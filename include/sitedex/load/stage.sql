-- name: cleaned
select page_id, cleaned from sitedex.content where page_id = any (%(page_ids)s) and cleaned is not null

-- name: settle
-- A page whose last request failed keeps that as its reason: reindexing it says nothing new about the site.
with unstaged as (
    update sitedex.content set cleaned = null where page_id = any (%(page_ids)s)
)
update sitedex.page set
    clean_rules = %(rules)s,
    indexed_likeness = coalesce(likeness, indexed_likeness),
    indexed_text_likeness = text_likeness,
    status = case when reason is null or status = 'duplicate' then 'indexed' else status end,
    reason = case when status <> 'duplicate' then reason end,
    detail = case when status <> 'duplicate' then detail end,
    body_reason = case when duplicate_of_id is null then body_reason end,
    duplicate_of_id = null,
    hreflang_url = loaded.hreflang_url
from json_to_recordset(%(pages)s) as loaded (id bigint, hreflang_url text)
where page.id = loaded.id and page.id = any (%(page_ids)s)
