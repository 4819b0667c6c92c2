-- name: queue_outdated_documents
-- Stored text goes back to the first stage whose rules have changed, as far as what was kept allows.
-- A duplicate goes too, since today's rules may not fold it. A page that a reindex held back gets a new verdict.
update sitedex.page
set stage = case when body is not null and extract_rules <> %(extract_rules)s then 'extract' else 'clean' end,
    status = case when reason = 'mass_change' and extract_rules = %(refused_rules)s then 'queued' else status end,
    reason = case when reason = 'mass_change' and extract_rules = %(refused_rules)s then null else reason end
from sitedex.content
where content.page_id = page.id and page.site_id = %(site_id)s and stage is null and (
    body is not null and extract_rules <> %(extract_rules)s
    or clean_rules is distinct from %(clean_rules)s and status = 'duplicate' and extracted is not null
    or clean_rules is distinct from %(clean_rules)s and exists (select from sitedex.document where page_id = page.id)
        and text_likeness is not distinct from indexed_text_likeness  -- Else its text is a change that was held back.
)
returning page.id

-- name: replace_rule_digests
update sitedex.page set
    extract_rules = replace(extract_rules, %(old_extract)s, %(new_extract)s),
    clean_rules = replace(clean_rules, %(old_clean)s, %(new_clean)s)
where site_id = %(site_id)s and (
    extract_rules = nullif(%(old_extract)s::text, %(new_extract)s) or clean_rules = nullif(%(old_clean)s::text, %(new_clean)s)
)
