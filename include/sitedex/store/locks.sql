-- name: share_documents
select pg_advisory_xact_lock_shared(hashtext('sitedex.documents'), id) from unnest(%(site_ids)s::integer[]) as id

-- name: lock_documents
select pg_advisory_xact_lock(hashtext('sitedex.documents'), %(site_id)s)

-- name: lock_statistics
select pg_advisory_xact_lock(hashtext('sitedex.statistics'), %(site_id)s)
