-- name: spans
select task_id, extract(epoch from max(end_date) - min(start_date))::float8 as seconds
from task_instance where dag_id = %(dag_id)s group by task_id
