-- name: set_path
-- Records a better way to reach a page. If it was only added, its links were not followed, so it must be scanned again.
update sitedex.page set
    found_via = candidate->>'found_via',
    found_on_id = (candidate->>'found_on_id')::bigint,
    link_text = coalesce(page.link_text, candidate->>'link_text'),
    depth = (candidate->>'depth')::integer,
    priority = (candidate->>'depth')::integer,
    survey_rules = case when page.found_via <> 'added' then page.survey_rules end
from json_to_recordset(%(paths)s) as path (id bigint, candidate json)
where page.id = path.id

-- name: shorten_paths
-- Lowers depths by one step along the stored links. Only max_depth needs this, so it runs only if that skipped a URL.
update sitedex.page set
    depth = nearest.depth + 1, priority = nearest.depth + 1, found_on_id = nearest.id, found_via = 'link'
from (
    select distinct on (target_id) target_id, source.id, source.depth
    from sitedex.page as source
    join sitedex.link on source_id = source.id
    join sitedex.page as target on target.id = target_id and target.depth > source.depth + 1 and target.role = 'page'
    where source.site_id = %(site_id)s
        and exists (select from sitedex.page where site_id = %(site_id)s and reason = 'max_depth')
    order by target_id, source.depth
) as nearest
where page.id = nearest.target_id

-- name: mark_added
-- New tags reach the document when it is cleaned again. A page that the operator added stays trusted.
update sitedex.page set
    added_by = case when page.added_by = 'operator' then page.added_by else candidate->>'added_by' end,
    found_on_id = case when found_via <> 'added' or candidate->>'found_on_id' is not null then found_on_id end,
    priority = 0,
    tags = page.tags || array(
        select tag from json_array_elements_text(candidate->'tags') as tag where tag <> all (page.tags)
    ),
    clean_rules = case when candidate::jsonb->'tags' <@ to_jsonb(page.tags) then page.clean_rules end
from json_to_recordset(%(pages)s) as added (id bigint, candidate json)
where page.id = added.id

-- name: mark_in_sitemap
update sitedex.page set in_sitemap = true
where id in (select value::bigint from json_array_elements_text(%(ids)s)) and not in_sitemap

-- name: raise_priority
-- A topic crawl fetches first the URLs whose links match the topic best.
update sitedex.page set priority = -best.link_score
from (
    select id, max(link_score) as link_score from json_to_recordset(%(scored_links)s) as link (id bigint, link_score real)
    group by id
) as best
where page.id = best.id and stage = 'fetch' and priority > -best.link_score
