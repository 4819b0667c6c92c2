-- name: grant
select sitedex.grant_sites(%(role)s, %(sites)s::text[])

-- name: missing_sites
select unnest(%(sites)s::text[]) except select name from sitedex.site order by 1

-- name: revoke
select sitedex.revoke_sites(%(role)s)

-- name: reads_documents
select has_table_privilege(oid, 'sitedex.documents', 'select') from pg_roles where rolname = %(role)s
