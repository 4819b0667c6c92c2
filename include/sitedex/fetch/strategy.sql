-- name: requeue_unfollowed
-- A page that fails now has a reason of its own afterwards, so it is not queued a second time.
update sitedex.page set stage = 'fetch', status = 'queued', due_at = now(), attempts = 0
where site_id = %(site_id)s and checked_in = %(crawl_id)s and stage is null and role = 'page' and found_via <> 'added'
    and survey_rules is null and body_hash is not null and reason is not distinct from body_reason
returning id
