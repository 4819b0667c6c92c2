-- name: lock_site_by_name
-- Makes the site if it is new.
insert into sitedex.site (name, is_configured) values (%(name)s, %(is_configured)s)
on conflict (name) do update set is_configured = site.is_configured or excluded.is_configured
returning id, is_configured

-- name: has_site
select exists (select from sitedex.site where name = %(name)s)

-- name: lock_site
select from sitedex.site where id = %(id)s for no key update

-- name: run_of_dag_run
select id from sitedex.run
where dag_id = %(dag_id)s and dag_run_id = %(dag_run_id)s and site_id = coalesce(%(site_id)s, site_id)
order by id desc limit 1

-- name: latest_run
-- The request comes from the first run, because a run that continues another lacks the requested URLs.
select run.id, run.clear_number, crawl.status, (
    select request from sitedex.run as earlier
    where crawl_id = run.crawl_id and dag_id = run.dag_id and id <= run.id
    order by request ? 'crawl_id', id desc limit 1
) as first_request
from sitedex.run join sitedex.crawl on crawl.id = run.crawl_id
where dag_id = %(dag_id)s and dag_run_id = %(dag_run_id)s and run.site_id = %(site_id)s
order by run.id desc limit 1

-- name: note_clear_number
update sitedex.run set clear_number = %(clear_number)s where id = %(id)s and clear_number < %(clear_number)s

-- name: open_or_join_crawl
-- If the run's kind covers more than that of the open crawl, the crawl takes the run's kind.
insert into sitedex.crawl as crawl (site_id, kind, documents_before)
select %(site_id)s, %(kind)s, coalesce(sum(documents), 0)
from sitedex.collection where site_id = %(site_id)s
on conflict (site_id) where status = 'running' do update set
    kind = case
        when excluded.kind in ('crawl', 'topic') or crawl.kind = 'reindex' then excluded.kind else crawl.kind
    end
returning id

-- name: add_run
insert into sitedex.run (site_id, crawl_id, request, dag_id, dag_run_id, clear_number)
values (%(site_id)s, %(crawl_id)s, %(request)s::jsonb, %(dag_id)s, %(dag_run_id)s, %(clear_number)s)
returning id

-- name: run
select run.crawl_id, run.site_id, run.request, crawl.kind
from sitedex.run join sitedex.crawl on crawl.id = run.crawl_id
where run.id = %(id)s

-- name: crawl_is_open
select status = 'running' from sitedex.crawl where id = %(id)s

-- name: store_job
insert into sitedex.request (body) values (%(body)s::jsonb) returning id

-- name: take_job
update sitedex.request set used_by = %(used_by)s
where id::text = %(id)s and coalesce(used_by, %(used_by)s) = %(used_by)s
returning body
