-- name: queue_outdated_documents
-- Stored text goes back to the first stage whose rules have changed, as far as what was kept allows.
update sitedex.page
set stage = case when body is not null and extract_rules <> %(extract_rules)s then 'extract' else 'clean' end
from sitedex.content
where content.page_id = page.id and page.site_id = %(site_id)s and stage is null and (
    body is not null and extract_rules <> %(extract_rules)s
    or clean_rules is distinct from %(clean_rules)s and exists (select from sitedex.document where page_id = page.id)
        and text_likeness is not distinct from indexed_text_likeness  -- Else its text is a change that was held back.
)
returning page.id
