-- name: has_urls_too_deep
select exists (select from sitedex.page where site_id = %(site_id)s and reason = 'max_depth')

-- name: sources
-- The pages that may offer another page a shorter path than the one it has.
select depth, array_agg(id) as ids from (
    select source.depth, source.id
    from sitedex.page as source
    join sitedex.link on source_id = source.id
    join sitedex.page as target on target.id = target_id and target.role = 'page' and target.site_id = %(site_id)s
    where source.site_id = %(site_id)s and target.depth > source.depth + depth_step
    union
    select depth, id from sitedex.page
    where site_id = %(site_id)s and status = 'redirected' and role = 'page' and found_via <> 'added'
) as sources
group by depth

-- name: prefer_indexes
-- Only for this transaction. The planner would otherwise scan a small table at every step of a long chain of links.
select set_config('enable_seqscan', 'off', true)
