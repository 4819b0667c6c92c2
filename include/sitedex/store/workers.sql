-- name: enlist
insert into sitedex.worker (run_id, site_id, stage, task_id, map_index, try_number, lease_until)
values (
    %(run_id)s, %(site_id)s, %(stage)s, %(task_id)s, %(map_index)s, %(try_number)s,
    clock_timestamp() + make_interval(secs => %(seconds)s)
)
returning id

-- name: expire_earlier_tries
-- Airflow starts a try only after giving up on the one before, so there is no need to wait for that one's lease.
update sitedex.worker set lease_until = '-infinity'
where run_id = %(run_id)s and task_id = %(task_id)s and map_index = %(map_index)s and lease_until is not null

-- name: renew
update sitedex.worker set lease_until = clock_timestamp() + make_interval(secs => %(seconds)s)
where id = %(id)s and isfinite(lease_until)

-- name: is_alive
-- The time-out frees the site's lock if the worker's machine vanishes, which TCP would take hours to tell.
select lease_until is not null, set_config('idle_in_transaction_session_timeout', '5min', true)
from sitedex.worker where id = %(id)s

-- name: wait_for_the_disk
-- Where commits do not wait for it, this one does, and with it every earlier one is safe from a crash.
select set_config('synchronous_commit', 'local', true) where current_setting('synchronous_commit') = 'off'

-- name: resign
-- Pages that are handed back in good order are under no suspicion.
with ended as (
    update sitedex.worker set lease_until = null where id = %(id)s
), left_hosts as (
    delete from sitedex.host_visitor where worker_id = %(id)s
)
update sitedex.page set worker_id = null, claims = claims - 1 where worker_id = %(id)s

-- name: workers_of_request
select worker.id, worker.site_id
from sitedex.worker join sitedex.run on run.id = worker.run_id
where lease_until is not null
    and dag_id || '/' || dag_run_id = (select used_by from sitedex.request where id = %(request_id)s::uuid)

-- name: free_pages_of_the_dead
-- Also frees what a worker claimed just as it was being declared dead.
with dead as (
    update sitedex.worker set lease_until = null
    where site_id = %(site_id)s and lease_until < clock_timestamp()
    returning id
), left_hosts as (
    delete from sitedex.host_visitor where worker_id in (select id from dead)
)
update sitedex.page set worker_id = null
where worker_id is not null and site_id = %(site_id)s and worker_id not in (
    select id from sitedex.worker where site_id = %(site_id)s and lease_until is not null
    except select id from dead
)
returning id, stage, claims

-- name: claim
-- The first pages of a stage, up to a number and a total size. The stage is asked for as a range, which only its own
-- index has in order: with statistics from the stage's start, the planner would walk the site's finished pages.
with free as (
    select id, size_bytes from sitedex.page
    where site_id = %(site_id)s and stage between %(stage)s and %(stage)s and stage <> 'fetch'
        and worker_id is null and claims < %(claims)s
    order by stage, id limit %(pages)s
    for update skip locked
), batch as (
    select id, coalesce(sum(size_bytes) over (order by id) - size_bytes, 0) as bytes_before from free
)
update sitedex.page set worker_id = %(worker_id)s, claims = claims + 1
from batch where page.id = batch.id and batch.bytes_before < %(bytes)s
returning page.id, url, link_text, tags, depth, found_via, body_hash

-- name: held
select id from sitedex.page where worker_id = %(worker_id)s

-- name: has_pages
select exists (select from sitedex.page where site_id = %(site_id)s and stage = %(stage)s and worker_id is null)
    or exists (select from sitedex.page where site_id = %(site_id)s and stage = %(stage)s and worker_id is not null)

-- name: advance
-- The outcome of an event with a reason is the page's new status.
update sitedex.page set
    worker_id = null,
    claims = 0,
    stage = case when event.reason is null then %(stage)s end,
    status = case when event.reason is null then page.status else event.outcome end,
    reason = coalesce(event.reason, page.reason),
    detail = case when event.reason is null then page.detail else event.detail end
from json_to_recordset(%(events)s) as event (page_id bigint, outcome text, reason text, detail text)
where page.id = event.page_id
