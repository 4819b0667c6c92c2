-- name: take_turn
-- The turn is free unless a worker that is still alive has it.
update sitedex.crawl set login_worker_id = coalesce(
    (select id from sitedex.worker where id = login_worker_id and lease_until > clock_timestamp()), %(worker_id)s
)
where id = %(crawl_id)s
returning login_failure, login_worker_id = %(worker_id)s as is_mine

-- name: end_turn
update sitedex.crawl set login_worker_id = null where id = %(crawl_id)s and login_worker_id = %(worker_id)s

-- name: record_failure
update sitedex.crawl set login_failure = coalesce(login_failure, %(message)s) where id = %(crawl_id)s
