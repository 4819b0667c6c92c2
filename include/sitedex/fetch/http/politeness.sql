-- name: lock_host
-- Adds the host if it is new, and returns whether it is paused. Refusals are forgotten an hour after their last pause.
insert into sitedex.host (name) values (%(host)s)
on conflict (name) do update set
    refusals = case when host.paused_until > clock_timestamp() - interval '1 hour' then host.refusals else 0 end
returning paused_until > clock_timestamp() as is_paused, refusals,
    coalesce(extract(epoch from clock_timestamp() - refusing_since), 0)::double precision as seconds_refusing

-- name: register
insert into sitedex.host_visitor (host, worker_id, delay, concurrency)
select %(host)s, id, %(delay)s, %(concurrency)s from sitedex.worker where id = %(worker_id)s for key share
on conflict (host, worker_id) do update set delay = excluded.delay

-- name: fair_share
-- This worker's slots and delay. The strictest limits of any worker on the host apply to all of them.
-- Slots that do not divide evenly rotate over time. A slot that another worker still holds is not taken.
with visitors as (
    select worker_id,
        max(delay) over () as delay,
        min(concurrency) over () as concurrency,
        count(*) over () as size,
        sum(held_slots) over () - held_slots as held_by_others,
        row_number() over (order by worker_id) + extract(epoch from clock_timestamp())::bigint / %(rotation)s as place
    from sitedex.host_visitor join sitedex.worker on worker.id = worker_id
    where host = %(host)s and (lease_until > clock_timestamp() or worker_id = %(worker_id)s)
)
select delay, greatest(0, least(
    concurrency / size + (mod(place, size) < mod(concurrency, size))::integer,
    concurrency - held_by_others
))::integer as slots
from visitors where worker_id = %(worker_id)s

-- name: hold_slots
update sitedex.host_visitor set held_slots = %(slots)s
where host = %(host)s and worker_id = %(worker_id)s and held_slots <> %(slots)s

-- name: leave
delete from sitedex.host_visitor where host = %(host)s and worker_id = %(worker_id)s

-- name: start_request
-- If a request may start now, records its start and returns 0. Otherwise returns the seconds to wait.
-- The commit does not wait for the disk, which would put an uneven gap between the grant and the request.
with next as (
    select greatest(last_request_at + make_interval(secs => %(delay)s), paused_until, moment) as start, moment
    from sitedex.host, clock_timestamp() as moment
    where name = %(host)s
    for update of host
), taken as (
    update sitedex.host set last_request_at = clock_timestamp() from next where name = %(host)s and start = moment
)
select extract(epoch from start - moment)::double precision, set_config('synchronous_commit', 'off', true) from next

-- name: pause
update sitedex.host set paused_until = greatest(paused_until, clock_timestamp() + make_interval(secs => %(seconds)s))
where name = %(host)s

-- name: count_refusal
-- Concurrent requests count as one refusal: the count does not rise while the host is paused.
update sitedex.host set
    refusals = refusals + (refusals = 0 or paused_until <= clock_timestamp())::integer,
    refusing_since = case when refusals = 0 then clock_timestamp() else refusing_since end
where name = %(host)s
returning refusals, extract(epoch from clock_timestamp() - refusing_since)::double precision as seconds_refusing

-- name: forget_refusals
update sitedex.host set refusals = 0 where name = %(host)s
