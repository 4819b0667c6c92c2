-- name: enable
create extension if not exists vector schema public

-- name: version
select extversion from pg_extension where extname = 'vector'
