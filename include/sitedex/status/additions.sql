-- name: add_results
select asked.url, coalesce(original.url, page.url) as final_url,
    case when document.page_id is null then page.status else 'indexed' end as status,
    page.reason, page.detail, page.http_status, document.title
from json_array_elements_text(%(urls)s) with ordinality as given (url, position)
join sitedex.site on site.name = %(site)s
join sitedex.page as asked on asked.site_id = site.id and asked.url = given.url
left join sitedex.page as target on asked.status = 'redirected'
    and target.site_id = site.id and target.url = asked.redirects[cardinality(asked.redirects)]
join sitedex.page on page.id = coalesce(target.id, asked.id)
left join sitedex.page as original on original.id = page.duplicate_of_id
left join sitedex.document on document.page_id = page.id
order by position

-- name: sites_to_recheck
-- A site that is crawled every day has rechecked them already.
select name from sitedex.site
where id in (select site_id from sitedex.page where added_by is not null and checked_at < now() - interval '20 hours')
order by name
