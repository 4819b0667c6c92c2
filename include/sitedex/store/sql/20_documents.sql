-- The public view of the documents, and who may read which of them.

-- The names of the sites to which the session's role is confined, or null if it may read them all.
create or replace function sitedex.granted_sites() returns text[]
language plpgsql stable parallel safe security definer set search_path = pg_catalog, pg_temp as $$
declare
    -- In here current_user is the function's owner.
    caller constant name := coalesce(nullif(current_setting('role'), 'none'), session_user);
begin
    if has_table_privilege(caller, 'sitedex.document', 'select') then
        return null;
    end if;
    return (
        select case
            -- A role that an administrator has let into the view by hand is not confined.
            when count(*) = 0 and has_table_privilege(caller, 'sitedex.documents', 'select') then null
            when bool_or(reader.sites is null) then null
            else coalesce(array_agg(site) filter (where site is not null), '{}')
        end
        from sitedex.reader left join unnest(reader.sites) as site on true
        where pg_has_role(caller, reader.role::oid, 'usage')
    );
end
$$;

create or replace view sitedex.all_documents as
select
    site.name as site, url collate "default" as url, title, description, keywords, tags, author, published_at,
    language, content_type, file_type, latitude, longitude, metadata, content, clean_text, search_vector, indexed_at
from sitedex.document join sitedex.site on site.id = document.site_id;

-- The barrier keeps a reader's own conditions, and their error messages, away from other sites' rows.
create or replace view sitedex.granted_documents with (security_barrier) as
select * from sitedex.all_documents where site = any((select sitedex.granted_sites())::text[]);

-- A barrier also keeps `@@` from the GIN index, so roles that may read everything go round it.
create or replace view sitedex.documents as
select * from sitedex.all_documents where (select sitedex.granted_sites()) is null
union all
select * from sitedex.granted_documents where (select sitedex.granted_sites()) is not null;
