-- Empty, until a dump is restored: that refreshes it, and it then holds a change id for the moment of the restore.
create materialized view sitedex.restore as
select greatest(last_id, (extract(epoch from clock_timestamp()) * 1000000)::bigint) + 1 as change_id
from sitedex.change_counter, sitedex.alembic_version where version_num > '0013';

-- What `sitedex db grant` gave. Sites go by name, since they may not have been crawled yet; null is all.
create table sitedex.role_grant (
    id integer generated always as identity primary key,
    role_name name not null,
    -- It follows a role that is renamed, but holds only while sitedex.restore has this id.
    role_id oid not null,
    restore_id bigint,
    sites text[]
);
insert into sitedex.role_grant (role_name, role_id, sites)
select rolname, oid, sites from sitedex.reader join pg_roles on oid = role;
drop table sitedex.reader;

-- The right to select from it marks a role that was let in by `sitedex db grant`, and not by hand.
create table sitedex.grant_mark ();
do $$
declare
    grantee name;
begin
    for grantee in select role_name from sitedex.role_grant loop
        execute format('grant select on sitedex.grant_mark to %I', grantee);
    end loop;
end
$$;

-- A removed site's history goes by NAME/NUMBER, which only the roles that had the site are granted.
update sitedex.role_grant set sites = sites || array(
    select name || '/0' from unnest(sites) as name
    where name not in (select site.name from sitedex.site) and exists (select from sitedex.change where site = name)
)
where sites is not null;
update sitedex.change set site = site || '/0', former_site = coalesce(former_site, site)
where site not in (select name from sitedex.site);
update sitedex.change_horizon set site = site || '/0' where site not in (select name from sitedex.site);

-- The sites that each role was last seen to have, its groups' too, and a change id for when they last changed.
create table sitedex.feed_reader (
    role_name name primary key,
    sites text[],
    changed_id bigint
);
insert into sitedex.feed_reader (role_name, sites)
select rolname, case when not bool_or(sites is null or has_table_privilege(oid, 'sitedex.document', 'select')) then
    array_remove(array_agg(site), null)
end
from pg_roles join sitedex.role_grant on pg_has_role(oid, role_id, 'usage') left join unnest(sites) as site on true
group by rolname;
