-- name: links_may_have_changed
-- Ignores broken links and redirects that have not changed since the last fetch. Most sites have some.
select exists (
    select from sitedex.run join sitedex.worker on run_id = run.id join sitedex.event on worker_id = worker.id
    where crawl_id = %(crawl_id)s and worker.stage = 'fetch' and (
        outcome = 'fetched'
        or (outcome in ('gone', 'redirected') or reason = 'noindex') and array[outcome, detail] is distinct from (
            select array[outcome, detail] from sitedex.event as earlier
            where earlier.page_id = event.page_id and earlier.id < event.id and earlier.stage = 'fetch'
            order by earlier.id desc limit 1
        )
    )
)
