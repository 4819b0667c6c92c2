-- name: write_events
insert into sitedex.event (worker_id, stage, page_id, outcome, reason, detail, http_status, content_hash)
select %(worker_id)s, %(stage)s, event.*
from json_to_recordset(%(events)s)
    as event (page_id bigint, outcome text, reason text, detail text, http_status smallint, content_hash text)
