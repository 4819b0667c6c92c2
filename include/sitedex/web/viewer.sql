-- name: first_dags
select name as site, (
    select dag_id from sitedex.crawl join sitedex.run on crawl_id = crawl.id
    where crawl.site_id = site.id and dag_id is not null
    order by crawl.id, run.id limit 1
) as dag_id
from sitedex.site order by name
