-- name: find_tagged
select * from sitedex.find(%(query)s, filters => '{"tag": "rare"}')

-- name: refuse_to_wait
-- So that a wait for a lock is counted as an error.
set lock_timeout = '1ms'

-- name: name_the_last_run
-- A direct crawl has no DAG run, and so no tab.
update sitedex.run set dag_id = 'bench', dag_run_id = id::text where id = (select max(id) from sitedex.run)
returning dag_id, dag_run_id, crawl_id

-- name: set_status
update sitedex.crawl set status = %(status)s, finished_at = case when %(status)s <> 'running' then now() end
where id = %(crawl_id)s
