-- name: links_may_have_changed
select exists (
    select from sitedex.worker join sitedex.event on worker_id = worker.id
    where run_id = %(run_id)s and worker.stage = 'fetch' and outcome in ('fetched', 'gone', 'redirected')
)
