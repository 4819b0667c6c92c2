-- name: has_version_table
-- Reads the catalogue itself, because to_regclass can answer from a cache older than the lock.
select exists (select from pg_tables where schemaname = 'sitedex' and tablename = 'alembic_version')

-- name: version
select version_num from sitedex.alembic_version

-- name: lock
select pg_advisory_xact_lock(hashtext('sitedex.migrate'))

-- name: encoding
select current_setting('server_encoding')
