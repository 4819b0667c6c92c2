-- name: claim_changes
-- Maintenance never deletes a site's newest change.
insert into sitedex.publication (crawl_id, change_id)
select crawl.id, newest.id
from sitedex.crawl join sitedex.site on site.id = crawl.site_id,
    lateral (select max(id) from sitedex.change where change.site = site.name) as newest (id)
where crawl.id = %(crawl_id)s and newest.id > (
    select coalesce(max(change_id), 0)
    from sitedex.crawl as other join sitedex.publication on publication.crawl_id = other.id
    where other.site_id = site.id and other.id <> crawl.id
)
on conflict (crawl_id) do update set change_id = excluded.change_id
returning change_id
