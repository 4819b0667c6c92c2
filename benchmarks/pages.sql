-- name: site
insert into sitedex.site (name) values ('bench')

-- name: crawls
insert into sitedex.crawl (site_id, kind, status, finished_at, loaded)
select 1, 'crawl', 'succeeded', now(), %(urls)s from generate_series(1, 2)

-- name: runs
insert into sitedex.run (site_id, crawl_id, request, dag_id, dag_run_id)
select 1, id, '{}', 'bench', id::text as run_id from sitedex.crawl order by id

-- name: workers
insert into sitedex.worker (run_id, site_id, stage)
select run_id, 1, stage
from (values (1, 'fetch'), (1, 'extract'), (1, 'clean'), (1, 'load'), (2, 'fetch')) as tasks (run_id, stage)

-- name: pages
-- Past the first thousand, one URL in twenty is a broken link.
insert into sitedex.page (
    id, site_id, url, host, role, found_via, found_on_id, depth, crawl_id, status, reason, http_status, content_type,
    size_bytes
)
overriding system value
select id, 1, 'https://example.org/' || id, 'example.org', 'page', 'link', nullif(id / 10, 0), 0, 2,
    case when is_gone then 'gone' else 'indexed' end, case when is_gone then 'not_found' end,
    case when is_gone then 404 else 200 end, 'text/html', mod(id * 37, 90000)
from generate_series(1, %(urls)s) as id, lateral (select id > 1000 and mod(id, 20) = 0 as is_gone) as fate

-- name: links
insert into sitedex.link (source_id, target_id, anchor_text)
select id, 1 + mod(id + step * 7919, %(urls)s), 'More' from sitedex.page, generate_series(1, 5) as step

-- name: events
insert into sitedex.event (page_id, worker_id, stage, outcome, reason)
select page.id, worker.id, worker.stage, case when reason is null then 'loaded' else status end, reason
from sitedex.worker join sitedex.page on reason is null or worker.stage = 'fetch'
order by worker.id, page.id

-- name: copy_documents
with copied as (
    insert into sitedex.document (
        page_id, site_id, url, word_count, stemmer, language, content_type, file_type, keywords, tags, metadata,
        content, clean_text, search_vector, impacts
    )
    select page.id, 1, page.url, word_count, stemmer, language, model.content_type, file_type, keywords, model.tags,
        metadata, content, clean_text, search_vector, impacts
    from sitedex.page join sitedex.document as model on model.page_id = 1 + mod(page.id, %(models)s)
    where page.id > %(models)s and page.reason is null
    returning page_id
)
insert into sitedex.section (page_id, position, start, length, word_count, headings, heading, context, body)
select copied.page_id, position, start, length, word_count, headings, heading, context, body
from copied join sitedex.section as model on model.page_id = 1 + mod(copied.page_id, %(models)s)

-- name: vacuum
vacuum analyze
