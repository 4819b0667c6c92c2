-- name: latest_runs
-- A run of another kind does only its own job, so it does not carry the crawl on.
select request as job, dag_id, dag_run_id,
    exists (select from sitedex.worker where run_id = run.id and lease_until > now()) as is_worked_on
from sitedex.run
where id in (
    select max(run.id) from sitedex.run join sitedex.crawl on crawl.id = crawl_id
    where crawl_id = %(crawl_id)s and coalesce(request->>'kind', 'crawl') = crawl.kind
    group by dag_id
)
order by id desc

-- name: starting_run
select request as job, dag_id, dag_run_id,
    exists (select from sitedex.worker where run_id = run.id and lease_until > now()) as is_worked_on
from sitedex.run
where crawl_id = %(crawl_id)s
order by coalesce(request->>'kind', 'crawl') <> %(kind)s, request ? 'crawl_id', run.id desc
limit 1

-- name: crawls_of_dag_run
select distinct on (name) crawl_id, coalesce(request->>'kind', 'crawl') as kind
from sitedex.run join sitedex.site on site.id = site_id
where dag_id = %(dag_id)s and dag_run_id = %(dag_run_id)s
order by name, crawl_id desc
