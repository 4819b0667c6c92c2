-- name: latest_runs
select request as job, dag_id, dag_run_id,
    exists (select from sitedex.worker where run_id = run.id and lease_until > now()) as is_worked_on
from sitedex.run
where id in (select max(id) from sitedex.run where crawl_id = %(crawl_id)s group by dag_id)
order by id desc

-- name: starting_run
select request as job, dag_id, dag_run_id,
    exists (select from sitedex.worker where run_id = run.id and lease_until > now()) as is_worked_on
from sitedex.run
where crawl_id = %(crawl_id)s
order by coalesce(request->>'kind', 'crawl') <> %(kind)s, request ? 'crawl_id', run.id desc
limit 1

-- name: crawls_of_dag_run
select max(crawl_id) from sitedex.run join sitedex.site on site.id = site_id
where dag_id = %(dag_id)s and dag_run_id = %(dag_run_id)s
group by name order by name
