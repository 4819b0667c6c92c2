-- name: explanation
select explained.*, document.url, document.title, coalesce((
    select headings from sitedex.passage_place
    join sitedex.section on (section.page_id, position) = (passage_place.page_id, passage_place.section)
    where passage_place.page_id = explained.page_id and number = passage
), '{}') as section
from (
    select page_id from sitedex.document
    where site_id = (select id from sitedex.site where name = %(site)s) and url = %(url)s
) as wanted, sitedex.explanation(
    %(query)s, %(filters)s::jsonb, %(match)s, %(embedding)s::real[], wanted.page_id, %(deepest)s::integer, %(correct)s
) with ordinality as explained
join sitedex.document on document.page_id = explained.page_id
order by ordinality
