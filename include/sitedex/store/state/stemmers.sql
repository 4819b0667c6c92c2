-- name: sample_stems
select current_setting('server_version_num')::integer / 10000 as major_version,
    string_agg(concat(dictname, ts_lexize(pg_ts_dict.oid, word)), ' ' order by dictname, place) as stems
from pg_ts_dict, unnest(%(words)s::text[]) with ordinality as sample (word, place)
where dictnamespace = 'pg_catalog'::regnamespace and dictname ~ '_stem$'

-- name: record_stemmers
update sitedex.site set stemmers = %(stemmers)s where id = %(site_id)s and stemmers is distinct from %(stemmers)s

-- name: outdated_sites
-- `doctor` also runs this on older stored data, which has no column `stemmers`.
select name from sitedex.site
where exists (
    select from sitedex.page join sitedex.document on page_id = page.id
    where page.site_id = site.id
        and (to_jsonb(site) ->> 'stemmers' is distinct from %(stemmers)s or clean_rules = %(outdated)s)
)
order by name
