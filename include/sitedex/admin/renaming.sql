-- name: is_worked_on
select exists (select from sitedex.worker where site_id = %(site_id)s and lease_until > now())

-- name: rename
-- Takedowns hold the name, because they can outlive a site. A run's request is used to repeat its crawl.
with old_takedowns as (
    delete from sitedex.takedown where site = %(old)s returning url, asked_for, created_at
), new_takedowns as (
    insert into sitedex.takedown (site, url, asked_for, created_at) select %(new)s, * from old_takedowns
    on conflict do nothing
), requests as (
    update sitedex.run set request = request || jsonb_build_object('site', %(new)s::text) where site_id = %(site_id)s
)
update sitedex.site set name = %(new)s where id = %(site_id)s
returning is_configured
