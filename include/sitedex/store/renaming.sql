-- name: is_worked_on
select exists (select from sitedex.worker where site_id = %(site_id)s and lease_until > now())

-- name: rename
-- Grants and takedowns hold the name, because they can outlive a site. A run's request is used to repeat its crawl.
with grants as (
    update sitedex.reader set sites = array(select distinct unnest(array_replace(sites, %(old)s::text, %(new)s::text)))
    where %(old)s = any (sites)
), old_takedowns as (
    delete from sitedex.takedown where site = %(old)s returning url, asked_for, created_at
), new_takedowns as (
    insert into sitedex.takedown (site, url, asked_for, created_at) select %(new)s, * from old_takedowns
    on conflict do nothing
), requests as (
    update sitedex.run set request = request || jsonb_build_object('site', %(new)s::text) where site_id = %(site_id)s
)
update sitedex.site set name = %(new)s where id = %(site_id)s
returning is_configured
