-- name: site_of_open_crawl
select name from sitedex.site
where id = (select site_id from sitedex.crawl where id = %(crawl_id)s and status = 'running')

-- name: enlist
insert into sitedex.worker (run_id, site_id, stage, task_id, map_index, try_number, lease_until)
values (
    %(run_id)s, %(site_id)s, %(stage)s, %(task_id)s, %(map_index)s, %(try_number)s,
    clock_timestamp() + make_interval(secs => %(seconds)s)
)
returning id, exists (
    select from sitedex.worker where site_id = %(site_id)s and lease_until < now()
) as follows_the_dead

-- name: expire_earlier_tries
-- Airflow starts a try only after giving up on the one before, so there is no need to wait for that one's lease.
update sitedex.worker set lease_until = '-infinity'
where run_id = %(run_id)s and task_id = %(task_id)s and map_index = %(map_index)s and lease_until is not null

-- name: renew
update sitedex.worker set lease_until = clock_timestamp() + make_interval(secs => %(seconds)s)
where id = %(id)s and isfinite(lease_until)

-- name: is_alive
-- The time-out frees the site's lock if the worker's machine vanishes, which TCP would take hours to notice.
select lease_until is not null, set_config('idle_in_transaction_session_timeout', '5min', true)
from sitedex.worker where id = %(id)s

-- name: wait_for_the_disk
-- Makes this commit synchronous, if commits are not. That also puts all earlier commits on disk.
select set_config('synchronous_commit', 'local', true) where current_setting('synchronous_commit') = 'off'

-- name: workers_of_request
select worker.id, worker.site_id
from sitedex.worker join sitedex.run on run.id = worker.run_id
where lease_until is not null
    and dag_id || '/' || dag_run_id = (select used_by from sitedex.request where id = %(request_id)s::uuid)

-- name: held
select id from sitedex.page where worker_id = %(worker_id)s

-- name: sign_changes
-- The setting ends with the transaction.
select set_config('sitedex.crawl_id', %(crawl_id)s::text, true)

-- name: has_pages
-- A page that waits for the brake on lost text does not count.
-- Each `order by` makes the planner use an index, even if its statistics are from a time when most pages were queued.
select coalesce((
    select true from sitedex.page
    where site_id = %(site_id)s and %(stage)s = 'fetch' and stage = 'fetch' and worker_id is null order by host limit 1
), (
    select true from sitedex.page
    where site_id = %(site_id)s and stage between %(stage)s and %(stage)s and stage <> 'fetch'
        and not (stage = 'load' and lost_bytes is not null)
    order by stage, id limit 1
), (
    select true from sitedex.page
    where site_id = %(site_id)s and stage = %(stage)s and worker_id is not null order by worker_id limit 1
), false)
