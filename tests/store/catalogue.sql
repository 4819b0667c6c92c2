-- One line for each table, type, column, index and constraint. The order of columns counts only in a type.
with relation as (
    select * from pg_class where relnamespace = 'sitedex'::regnamespace and relkind in ('r', 'p', 'm', 'c')
)
select concat_ws(
    ' ', case relkind when 'c' then 'type' when 'm' then 'materialized view' else 'table' end, relname,
    case relpersistence when 'u' then 'unlogged' end, pg_get_partkeydef(oid), pg_get_viewdef(oid), reloptions,
    (select 'toast ' || toast.reloptions::text from pg_class as toast where toast.oid = relation.reltoastrelid)
)
from relation
union all
select concat_ws(
    ' ', format('column %s.%s', relname, attname), format_type(atttypid, atttypmod),
    case relkind when 'c' then 'position ' || rank() over (partition by attrelid order by attnum) end,
    'collate ' || nullif(attcollation, typcollation)::regcollation, case when attnotnull then 'not null' end,
    'default ' || pg_get_expr(adbin, adrelid), 'identity ' || nullif(attidentity::text, ''),
    'generated ' || nullif(attgenerated::text, ''), 'storage ' || nullif(attstorage, typstorage)::text,
    'compression ' || nullif(attcompression::text, ''), 'statistics ' || nullif(attstattarget, -1),
    -- Only the options that `alter table` can set. A server may add its own, which differ between databases.
    (select string_agg(option, ' ' order by option) from unnest(attoptions) as option where option ^@ 'n_distinct')
)
from relation
join pg_attribute on attrelid = relation.oid and attnum > 0 and not attisdropped
join pg_type on pg_type.oid = atttypid
left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum)
union all
select pg_get_indexdef(indexrelid) from relation join pg_index on indrelid = relation.oid
union all
-- Since PostgreSQL 18, `not null` is a constraint too, whose name does not follow a renamed column.
select format('constraint %s on %s %s', conname, relname, pg_get_constraintdef(pg_constraint.oid))
from relation join pg_constraint on conrelid = relation.oid and contype <> 'n'
