-- name: pages
select page.id, page.url, title, canonical_url
from sitedex.document join sitedex.page on page.id = page_id
where document.site_id = %(site_id)s
order by document.url

-- name: text
select left(content, %(length)s) from sitedex.document where page_id = %(id)s

-- name: replace_families
with given as (
    select *
    from json_to_recordset(%(members)s) as member (page_id bigint, head_id bigint, place integer, versions text[])
), former as (
    delete from sitedex.family_member where page_id in (
        select page_id from sitedex.family_member where site_id = %(site_id)s except select page_id from given
    )
)
insert into sitedex.family_member (page_id, site_id, head_id, place, versions)
select page_id, %(site_id)s, head_id, place, versions from given
except
select page_id, site_id, head_id, place, versions from sitedex.family_member where site_id = %(site_id)s
on conflict (page_id) do update set (head_id, place, versions) = (excluded.head_id, excluded.place, excluded.versions)
