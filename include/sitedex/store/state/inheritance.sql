-- name: inheritance
select settings, sites_file from sitedex.inheritance where site_id = %(site_id)s

-- name: record
insert into sitedex.inheritance (site_id, settings, sites_file) values (%(site_id)s, %(settings)s, %(sites_file)s)
on conflict (site_id) do update set settings = excluded.settings, sites_file = excluded.sites_file
