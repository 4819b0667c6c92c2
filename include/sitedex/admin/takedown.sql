-- name: site_id
select id from sitedex.site where name = %(site)s

-- name: lock_sites
select from sitedex.site where id = coalesce(%(site_id)s, id) order by id for no key update

-- name: forbid
-- A row stands for its URL's twins too.
-- Adds the URL's duplicates, and a page that is known only as its redirect target, because they hold the same text.
insert into sitedex.takedown (url, site, asked_for)
select url, %(site)s::text, url from unnest(%(urls)s::text[]) as url
union
select duplicate.url, %(site)s, given.url
from unnest(%(urls)s::text[]) as given (url)
join sitedex.page as asked on asked.url = any (sitedex.twin_urls(given.url))
join sitedex.site on site.id = asked.site_id and site.name = coalesce(%(site)s, site.name)
join sitedex.page as original on original.site_id = asked.site_id
    and original.url in (asked.url, asked.redirects[cardinality(asked.redirects)])
    and (original.id = asked.id or original.found_on_id = asked.id)
join sitedex.page as duplicate on duplicate.site_id = original.site_id
    and coalesce(original.duplicate_of_id, original.id) in (duplicate.duplicate_of_id, duplicate.id)
on conflict do nothing

-- name: forbidden_pages
select distinct page.id, site.name as site, page.url,
    exists (select from sitedex.document where page_id = page.id) as had_document
from sitedex.takedown
join sitedex.page on page.url = any (sitedex.twin_urls(takedown.url))
join sitedex.site on site.id = page.site_id and site.name = coalesce(takedown.site, site.name)
where asked_for = any (%(urls)s)
order by site, url

-- name: allow
-- Returns the URLs that were kept out, both as they were stored and as they were given.
with given as (
    select url, unnest(sitedex.twin_urls(url)) as twin from unnest(%(urls)s::text[]) as url
), allowed as (
    delete from sitedex.takedown
    where (asked_for in (select twin from given) or url in (select twin from given))
        and (%(site)s::text is null or site = %(site)s)
    returning url
)
select url from allowed
union
select url from given where twin in (select url from allowed)

-- name: removed_from_every_site
select given.url from unnest(%(urls)s::text[]) as given (url)
join sitedex.takedown on takedown.url = any (sitedex.twin_urls(given.url)) and site is null

-- name: drop_statistics
-- Deletes the statistics at once, which is quicker than subtracting each document's terms.
with terms as (
    delete from sitedex.term where site_id = %(site_id)s
), words as (
    delete from sitedex.word where site_id = %(site_id)s
), collections as (
    delete from sitedex.collection where site_id = %(site_id)s
)
select set_config('sitedex.has_dropped_statistics', 'on', true)

-- name: delete_documents
delete from sitedex.document where page_id = any (%(page_ids)s::bigint[])

-- name: delete_site
delete from sitedex.site where id = %(site_id)s
