-- name: advance
-- Hands pages to the next stage. A page whose event has a reason stops, with the event's outcome as its status.
update sitedex.page set
    worker_id = null,
    claims = 0,
    stage = case when event.reason is null then %(stage)s end,
    status = case when event.reason is null then page.status else event.outcome end,
    reason = coalesce(event.reason, page.reason),
    detail = case when event.reason is null then page.detail else event.detail end
from json_to_recordset(%(events)s) as event (page_id bigint, outcome text, reason text, detail text)
where page.id = event.page_id

-- name: record_fetch
-- "fetched" sends a new body to extract. "unchanged" restores the status and reason that the same body got before.
-- Any other outcome keeps the hash and validators of the last good body, so that it can be recognised later.
update sitedex.page set
    worker_id = null,
    claims = 0,
    attempts = page.attempts + 1,
    crawl_id = %(crawl_id)s,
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
    redirect_anchor = info.redirect_anchor,
    failing_since = case
        when outcome in ('retry', 'failed', 'gone') then coalesce(page.failing_since, now())
    end,
    -- A 304 after a failure does not send these again, so they keep the values of the last body read.
    (content_type, size_bytes, viewstate_bytes) = (
        select case when is_kept then page.content_type else info.content_type end,
            case when is_kept then page.size_bytes else info.size_bytes end,
            case when is_kept then page.viewstate_bytes else info.viewstate_bytes end
        from (
            select page.body_hash is not null and (outcome not in ('fetched', 'skipped') or info.size_bytes is null)
        ) as last_body (is_kept)
    ),
    fingerprint = case when outcome = 'unchanged' then page.indexed_fingerprint else info.fingerprint end,
    canonical_url = case when outcome = 'fetched' then info.canonical_url else page.canonical_url end,
    etag = case when outcome = 'fetched' or is_same_body then info.etag else page.etag end,
    last_modified = case when outcome = 'fetched' or is_same_body then info.last_modified else page.last_modified end,
    script_failures = case
        when outcome = 'fetched' or is_same_body then info.script_failures else page.script_failures
    end,
    body_hash = case when outcome = 'fetched' then info.body_hash else page.body_hash end,
    scan_rules = case when outcome = 'fetched' then result.scan_rules else page.scan_rules end,
    extract_rules = case when outcome <> 'fetched' then page.extract_rules end,
    -- The interval doubles for an unchanged page, and halves for a changed one.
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
        viewstate_bytes integer, etag text, last_modified text, body_hash text, fingerprint text, canonical_url text,
        script_failures text[], redirect_anchor text
    ),
    lateral (select outcome = 'unchanged' and info.body_hash is not null) as body (is_same_body)
where page.id = result.id

-- name: record_extraction
-- `is_new` is false where the text is the same as in the indexed document, which then needs no cleaning or loading.
with result as (
    select * from json_to_recordset(%(pages)s)
        as result (id bigint, text_hash text, type text, rules text, is_new boolean, fingerprint text)
)
update sitedex.page set
    text_fingerprint = result.fingerprint,
    text_hash = result.text_hash,
    content_type = result.type,
    extract_rules = result.rules,
    clean_rules = case when not is_new then page.clean_rules end,
    status = case when not is_new and page.reason is null then 'indexed' else page.status end,
    indexed_fingerprint = case when is_new then page.indexed_fingerprint else page.fingerprint end,
    indexed_text_fingerprint = case when is_new then page.indexed_text_fingerprint else result.fingerprint end,
    indexed_rules_version = case when is_new then page.indexed_rules_version else %(rules_version)s end,
    reason = nullif(page.reason, page.body_reason),
    body_reason = null
from result where page.id = result.id

-- name: record_unreadable
-- A body that gave no document. With a reason, it is not read again until it or the rules change.
with rejection as (
    select * from json_to_recordset(%(rejections)s) as rejection (id bigint, reason text)
), dropped as (
    update sitedex.content set body = null from rejection where page_id = rejection.id and not %(keep_raw)s
)
update sitedex.page set
    body_reason = rejection.reason,
    duplicate_of_id = null,
    extract_rules = case when rejection.reason is not null then %(rules)s end
from rejection where page.id = rejection.id

-- name: record_uncleaned
-- A transform failed on these pages or left them out, or they would lose their text. The next crawl cleans them again.
update sitedex.page set clean_rules = null, body_reason = null, duplicate_of_id = null
where id = any (%(page_ids)s::bigint[])

-- name: mark_losses
-- A document that other extraction rules of sitedex's own have made is no measure for the new text.
with cleaned as (
    select id, (select octet_length(content) from sitedex.document where page_id = id) - size as lost
    from unnest(%(page_ids)s::bigint[], %(sizes)s::integer[]) as given (id, size)
)
update sitedex.page set
    lost_bytes = case when lost > 0 and indexed_rules_version = %(rules_version)s then lost end,
    staged_rules = %(rules)s
from cleaned
where page.id = cleaned.id and page.id = any (%(page_ids)s::bigint[]) and (lost > 0 or lost_bytes is not null)

-- name: accept_losses
update sitedex.page set lost_bytes = null, staged_rules = null
where id = any (array(select value::bigint from json_array_elements_text(%(page_ids)s)))

-- name: confirm_documents
-- Settles the pages whose documents were made from the same input, as `record_load` and `advance` would.
-- A load does not compare its pages with those that wait for clean. So once one has begun, these must be loaded too.
with same as (
    select id from unnest(%(page_ids)s::bigint[], %(digests)s::bigint[]) as given (id, digest)
    where digest = (select load_digest from sitedex.index_entry where page_id = id)
        and (select duplicate_of_id is null from sitedex.page where page.id = given.id)
        and not exists (
            select from sitedex.run join sitedex.worker on run_id = run.id
            where crawl_id = %(crawl_id)s and stage = 'load'
        )
), unstaged as (
    update sitedex.content set cleaned = null where page_id = any (array(select id from same)) and cleaned is not null
)
update sitedex.page set
    stage = null, worker_id = null, claims = 0, lost_bytes = null, is_kept_out = false,
    confirmed_in = %(crawl_id)s,
    clean_rules = %(rules)s,
    indexed_fingerprint = coalesce(fingerprint, indexed_fingerprint),
    indexed_text_fingerprint = text_fingerprint,
    indexed_rules_version = case
        when extract_rules = any (%(extract_rules)s) then %(rules_version)s else indexed_rules_version
    end,
    status = case when reason is null then 'indexed' else status end
where id = any (array(select id from same))
returning id

-- name: record_load
-- If the page's last request failed, it keeps that reason: a reindex says nothing new about the site.
with unstaged as (
    update sitedex.content set cleaned = null where page_id = any (%(page_ids)s)
)
update sitedex.page set
    clean_rules = %(rules)s,
    indexed_fingerprint = coalesce(fingerprint, indexed_fingerprint),
    indexed_text_fingerprint = text_fingerprint,
    indexed_rules_version = case
        when extract_rules = any (%(extract_rules)s) then %(rules_version)s else indexed_rules_version
    end,
    status = case when reason is null or status = 'duplicate' then 'indexed' else status end,
    reason = case when status <> 'duplicate' then reason end,
    detail = case when status <> 'duplicate' then detail end,
    body_reason = case when duplicate_of_id is null then body_reason end,
    duplicate_of_id = null,
    is_kept_out = false,
    hreflang_url = loaded.hreflang_url
from json_to_recordset(%(pages)s) as loaded (id bigint, hreflang_url text)
where page.id = loaded.id and page.id = any (%(page_ids)s)

-- name: hold_back
-- Stops pages that look like a mass change. Their documents stay, and their new bodies are dropped.
-- A reindexed page keeps its body, so that a reindex with better settings can read it again.
with held as (
    select id, extract_rules, id = any (%(reindexed_ids)s::bigint[]) as is_reindexed
    from sitedex.page where id = any (%(page_ids)s::bigint[])
), dropped as (
    update sitedex.content set body = null from held
    where page_id = held.id and held.extract_rules is null and not is_reindexed
)
update sitedex.page set
    stage = null, worker_id = null, claims = 0, status = 'failed', reason = 'mass_change', detail = null,
    extract_rules = case when is_reindexed then %(refused_rules)s end
from held where page.id = held.id
