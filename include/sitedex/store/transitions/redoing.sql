-- name: requeue_outdated
-- A reindex sends each page to the first stage whose rules have changed, if that stage's input was kept.
-- Duplicates go too, since the new rules may not fold them. So do pages that an earlier reindex held back, and
-- those that the transform failed on or left out. A text that the brake held back goes only if these rules made it.
with outdated as (
    select id, body is not null and extract_rules <> all (%(extract_rules)s) as is_read_again,
        coalesce(
            reason = 'mass_change' and extract_rules = %(refused_rules)s
                or reason in ('left_out', 'transform_failed', 'text_loss'),
            false
        ) as is_retried
    from sitedex.page, lateral (select * from sitedex.content where page_id = id limit 1) as content
    where site_id = %(site_id)s and id > %(after)s and (stage is null or stage = 'load' and lost_bytes is not null) and (
        body is not null and extract_rules <> all (%(extract_rules)s)
        or reason in ('left_out', 'transform_failed') and extracted is not null
        or reason = 'text_loss' and extract_rules = any (%(extract_rules)s) and extracted is not null
        or clean_rules is distinct from %(clean_rules)s and status = 'duplicate' and extracted is not null
        or clean_rules is distinct from %(clean_rules)s and (select true from sitedex.document where page_id = page.id)
            and text_fingerprint is not distinct from indexed_text_fingerprint  -- Else its text is a held-back change.
    )
    order by id limit %(limit)s
)
update sitedex.page set
    stage = case when is_read_again then 'extract' else 'clean' end,
    status = case when is_retried then 'queued' else status end,
    reason = case when not is_retried then reason end
from outdated where page.id = outdated.id
returning page.id, not (is_read_again or is_retried) and status <> 'duplicate' as is_only_cleaned

-- name: restage_outdated
-- These pages have waited for the brake on lost text, and the cleaning rules have changed meanwhile.
update sitedex.page set stage = 'clean'
where site_id = %(site_id)s and stage between 'load' and 'load' and stage <> 'fetch'
    and lost_bytes is not null and staged_rules <> %(rules)s

-- name: set_scan_rules
-- With any value but the current digest, the next crawl reads the page's links again.
update sitedex.page set scan_rules = %(rules)s where id = any (%(page_ids)s)

-- name: refuse_rules
-- A reindex found no text in these pages. The next one must read them again, even with the same settings.
update sitedex.page set extract_rules = %(refused_rules)s
where id in (select value::bigint from json_array_elements_text(%(page_ids)s))

-- name: outdate_stems
-- A page that waits for load has the old stems too, so it goes back to clean.
update sitedex.page set
    clean_rules = case when clean_rules is not null then %(outdated)s end,
    stage = case stage when 'load' then 'clean' else stage end,
    worker_id = case when stage <> 'load' then worker_id end,
    claims = case stage when 'load' then 0 else claims end
where site_id = %(site_id)s and (clean_rules is not null or stage = 'load')

-- name: rewind_stalled
-- Drops what an abandoned crawl has staged. Each page goes back one stage, which makes it again if the crawl resumes.
with sent_back as (
    update sitedex.page set
        stage = case stage when 'extract' then 'fetch' else 'clean' end,
        status = case stage when 'extract' then 'queued' else status end,
        worker_id = null, claims = 0, attempts = 0
    where id = any (%(page_ids)s::bigint[])
        and (stage = 'load' or stage = 'extract' and extract_rules is null and checked_in = %(crawl_id)s)
        and not exists (select from sitedex.worker where id = page.worker_id and lease_until > now())
    returning id, stage
)
update sitedex.content set cleaned = null, body = case when stage = 'clean' then body end
from sent_back where page_id = sent_back.id

-- name: set_link_texts
-- Has each document cleaned again. A page in clean or load is released, since its worker may have read the old texts.
-- Returns the pages that were settled and are now queued.
with changed as (
    select given.id, texts, is_requeued
    from json_to_recordset(%(pages)s) as given (id bigint, texts text[]), lateral (
        select stage is null and text_fingerprint is not distinct from indexed_text_fingerprint and reason is null
            and exists (select from sitedex.document where page_id = page.id)
        from sitedex.page where id = given.id limit 1
    ) as page (is_requeued)
), updated as (
    update sitedex.page set
        link_texts = texts,
        clean_rules = null,
        stage = case when is_requeued or stage = 'load' then 'clean' else stage end,
        worker_id = case when stage in ('fetch', 'extract') then worker_id end,
        claims = claims - (worker_id is not null and stage in ('clean', 'load'))::integer
    from changed where page.id = changed.id and page.id = any (array(select id from changed))
)
select id from changed where is_requeued

-- name: drop_link_texts
-- These pages are leaving. Their targets lose each text that no other page gives them, and must be cleaned again.
-- A target that a worker holds is released, since that worker may have read the texts already.
with leaving as (
    select value::bigint as id from json_array_elements_text(%(source_ids)s)
), lost as (
    select distinct target_id, anchor_text
    from leaving, lateral (select * from sitedex.link where source_id = leaving.id offset 0) as link
    where anchor_text <> '' and target_id is not null
), named as (
    -- A link also names the page to which its target redirects, and the original of either.
    select page_id, array_agg(distinct anchor_text collate "C") as texts
    from lost
    join sitedex.page as target on target.id = target_id
    left join sitedex.page as landing on target.status = 'redirected'
        and landing.site_id = target.site_id and landing.url = target.redirects[cardinality(target.redirects)],
        unnest(array[target.id, target.duplicate_of_id, landing.id, landing.duplicate_of_id]) as page_id
    where page_id not in (select id from leaving) and (
        select true from sitedex.live_links as other
        where other.target_id = lost.target_id and other.anchor_text = lost.anchor_text
            and other.source_id not in (select id from leaving) and other.lends_words
        limit 1
    ) is null
    group by page_id
), changed as (
    select id, texts, link_texts && texts as lost_texts,
        case when link_text collate "C" = any (texts) and reason is distinct from 'login_link' then link_text end
            as lost_name
    from named join sitedex.page on id = page_id
)
update sitedex.page set
    link_texts = array(select text from unnest(link_texts) as text where text <> all (texts)),
    link_text = case when lost_name is null then link_text else (
        select min(anchor_text) from sitedex.link
        where target_id = page.id and anchor_text <> '' and anchor_text collate "C" <> all (texts)
            and (select reason is null and not is_kept_out from sitedex.page as source where source.id = source_id)
    ) end,
    clean_rules = case when not lost_texts then clean_rules end,
    stage = case stage when 'load' then 'clean' else stage end,
    worker_id = case stage when 'fetch' then worker_id end
from changed where page.id = changed.id and (lost_texts or lost_name is not null)
returning page.id, url, lost_texts, lost_name

-- name: read_again
-- The next crawl downloads and reads these pages, changed or not.
update sitedex.page set extract_rules = null, clean_rules = null where id = any (%(page_ids)s::bigint[])
