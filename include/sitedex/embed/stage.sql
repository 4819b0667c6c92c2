-- name: note_failure
update sitedex.run set embedding_failure = %(message)s where id = %(run_id)s

-- name: has_earlier_worker
select exists (
    select from sitedex.worker
    where site_id = %(site_id)s and stage = 'embed' and id < %(id)s and lease_until > clock_timestamp()
)
