-- name: has_destdir
select exists (select from pg_settings where name = 'extension_destdir')

-- name: folders
select name, ltrim(setting, '/') as path from pg_config

-- name: alter_system
-- Returns the statement, which takes no parameters itself.
select concat('alter system set ', quote_ident(%(name)s), ' = ', quote_literal(%(value)s))

-- name: reload
select pg_reload_conf()
