-- name: newly_loaded
select page_id from sitedex.event
where worker_id = any (array(
    select worker.id from sitedex.crawl join sitedex.run on crawl_id = crawl.id join sitedex.worker on run_id = run.id
    where crawl.site_id = %(site_id)s and worker.stage = 'load' and crawl.id > coalesce((
        select max(id) from sitedex.crawl
        where site_id = %(site_id)s and (status = 'succeeded' or reason = 'checks_failed')
    ), 0)
)) and outcome = 'loaded' and (select file_type = 'html' from sitedex.document where page_id = event.page_id)

-- name: pages_with_links
select page_id as id, url, title, left(content, %(length)s) as content,
    array(select headings[cardinality(headings)] from sitedex.section where page_id = document.page_id) as headings,
    coalesce(target_ids, '{}') as target_ids, coalesce(link_texts, '{}') as link_texts
from sitedex.document, lateral (
    select array_agg(target_id) as target_ids, array_agg(anchor_text) as link_texts
    from sitedex.link where source_id = page_id and target_id <> page_id
) as links
where page_id = any(%(page_ids)s::bigint[])

-- name: titles
-- Of those pages whose text the site has, there or at another URL.
select id, coalesce(title, '') as title
from sitedex.page left join sitedex.document on page_id = id
where id = any(%(page_ids)s::bigint[]) and (page_id is not null or status in ('duplicate', 'redirected'))

-- name: text
select concat_ws(' ', description, left(content, %(length)s)) from sitedex.document
where page_id = (select coalesce(duplicate_of_id, id) from sitedex.page where id = %(id)s)

-- name: forget_lists
delete from sitedex.list_page where page_id = any(%(page_ids)s::bigint[])

-- name: add_lists
insert into sitedex.list_page (page_id, own_share, title_terms)
select page_id, own_share, array(
    select sitedex.term_id(stemmer, lexeme[1]) from regexp_matches(title_lexemes, '\S+', 'g') as lexeme
    where page_id <> all(%(redirects)s::bigint[])
)
from unnest(%(page_ids)s::bigint[], %(own_shares)s::real[]) as list (page_id, own_share)
join sitedex.index_entry using (page_id)
