-- name: stage_body
insert into sitedex.content (page_id, declared_type, media_type, is_nofollow, body)
values (%(page_id)s, %(declared_type)s, %(media_type)s, %(is_nofollow)s, %(body)s)
on conflict (page_id) do update set
    declared_type = excluded.declared_type,
    media_type = excluded.media_type,
    is_nofollow = excluded.is_nofollow,
    body = excluded.body

-- name: store_results
-- "fetched" has a new body, which has no verdict yet. "unchanged" gets back the verdict that its body had.
-- Any other outcome leaves the description of the last good body alone, so that it can be recognised again.
update sitedex.page set
    worker_id = null,
    claims = 0,
    attempts = page.attempts + 1,
    checked_in = %(crawl_id)s,
    checked_at = case when outcome = 'retry' then page.checked_at else now() end,
    due_at = now() + make_interval(secs => coalesce(result.retry_delay, 0)),
    stage = case
        when outcome = 'retry' then 'fetch'
        when outcome = 'fetched' then 'extract'
        when outcome = 'unchanged' and page.text_hash is not null
            and page.clean_rules is distinct from %(clean_rules)s then 'clean'
    end,
    status = case
        when outcome in ('retry', 'fetched') then 'queued'
        when outcome <> 'unchanged' then outcome
        when page.body_reason is null then 'indexed'
        when page.duplicate_of_id is not null then 'duplicate'
        else 'skipped'
    end,
    reason = case when outcome = 'unchanged' then page.body_reason else info.reason end,
    detail = event.detail,
    http_status = case when info.http_status = 304 and outcome = 'unchanged' then 200 else info.http_status end,
    redirects = info.redirects,
    failing_since = case
        when outcome in ('retry', 'failed', 'gone') then coalesce(page.failing_since, now())
    end,
    content_type = case when outcome = 'unchanged' then page.content_type else info.content_type end,
    size_bytes = case when outcome = 'unchanged' then page.size_bytes else info.size_bytes end,
    viewstate_bytes = case when outcome = 'unchanged' then page.viewstate_bytes else info.viewstate_bytes end,
    likeness = case when outcome = 'unchanged' then page.indexed_likeness else info.fingerprint end,
    canonical_url = case when outcome = 'fetched' then info.canonical_url else page.canonical_url end,
    etag = case when outcome = 'fetched' or is_same_body then info.etag else page.etag end,
    last_modified = case when outcome = 'fetched' or is_same_body then info.last_modified else page.last_modified end,
    body_hash = case when outcome = 'fetched' then info.body_hash else page.body_hash end,
    survey_rules = case when outcome = 'fetched' then result.scan_rules else page.survey_rules end,
    extract_rules = case when outcome <> 'fetched' then page.extract_rules end,
    -- A page that has not changed for some time is left twice as long; one that has, half as long.
    recheck_interval = case outcome
        when 'unchanged' then least(
            2 * greatest(page.recheck_interval, now() - page.checked_at), make_interval(secs => %(longest_interval)s)
        )
        when 'fetched' then least(page.recheck_interval, now() - page.checked_at) / 2
        else page.recheck_interval
    end
from json_to_recordset(%(results)s)
        as result (id bigint, event json, info json, retry_delay double precision, scan_rules text),
    json_to_record(result.event) as event (outcome text, detail text),
    json_to_record(result.info) as info (
        reason text, http_status smallint, redirects text[], content_type text, size_bytes bigint,
        viewstate_bytes integer, etag text, last_modified text, body_hash text, fingerprint text, canonical_url text
    ),
    lateral (select outcome = 'unchanged' and info.body_hash is not null) as body (is_same_body)
where page.id = result.id
