-- name: set_path
-- Records a better way to reach a page. If it was only added, its links were not followed, so it must be scanned again.
update sitedex.page set
    found_via = candidate->>'found_via',
    found_on_id = (candidate->>'found_on_id')::bigint,
    link_text = coalesce(page.link_text, candidate->>'link_text'),
    depth = (candidate->>'depth')::integer,
    priority = (candidate->>'depth')::integer,
    barren_pages = (candidate->>'barren_pages')::integer,
    scan_rules = case when page.found_via <> 'added' then page.scan_rules end
from json_to_recordset(%(paths)s) as path (id bigint, candidate json)
where page.id = path.id

-- name: shorten_paths
-- Passes these pages' depths on by one step, along their stored links and their redirects. Returns the changed pages.
-- A chain of next pages is one step. Its pages are numbered as they are reached, so that no path runs in a circle.
with recursive chained (id, depth) as (
    select id, depth from sitedex.page where id = any (%(source_ids)s::bigint[])
    union
    select target_id, depth
    from chained, lateral (select * from sitedex.link where source_id = id and depth_step = 0 offset 0) as link
    where depth < (select depth from sitedex.page where id = target_id and role = 'page')
), sources as (
    select id, depth, row_number() over () as place from chained
), steps as (
    select id, place, 'link' as via, target_id, depth + depth_step as depth
    from sources cross join lateral (select * from sitedex.link where source_id = sources.id offset 0) as link
    union all
    select id, place, 'redirect', target_id, depth
    from sources, lateral (
        select (
            select id from sitedex.page
            where url = moved.redirects[cardinality(moved.redirects)] and site_id + 0 = moved.site_id
        ) from sitedex.page as moved where moved.id = sources.id and status = 'redirected' offset 0
    ) as redirect (target_id)
), shortest as (
    select distinct on (target_id) * from steps
    where depth < (select depth from sitedex.page where id = target_id and role = 'page')
    order by target_id, depth, place
)
update sitedex.page set depth = shortest.depth, priority = shortest.depth, found_on_id = shortest.id, found_via = via
from shortest where page.id = target_id and page.id = any (array(select target_id from shortest))
returning page.id, page.depth, reason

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
update sitedex.page set in_sitemap = true, sitemap_id = listed.value::bigint
from json_each_text(%(sitemap_ids)s) as listed
where id = listed.key::bigint and (not in_sitemap or sitemap_id is null)

-- name: note_listing
-- Saves fetch a request for each object's version. `apply_decisions` forgets it when the page is queued again.
update sitedex.page set listed_version = listed.version, listed_size = listed.size
from json_to_recordset(%(objects)s) as listed (id bigint, version text, size bigint)
where page.id = listed.id and stage = 'fetch'

-- name: raise_priority
-- A topic crawl fetches first the URLs whose links match the topic best.
update sitedex.page set priority = -best.link_score
from (
    select id, max(link_score) as link_score
    from json_to_recordset(%(scored_links)s) as link (id bigint, link_score real)
    group by id
) as best
where page.id = best.id and stage = 'fetch' and priority > -best.link_score
