-- Which database roles may read which sites.

-- What `sitedex db grant` gave to a role.
create table sitedex.role_grant (
    id integer generated always as identity primary key,
    role_name name not null,
    role_id oid not null,  -- It follows a role that is renamed. After a restore it may be another role's.
    restore_id bigint,  -- So `role_id` counts only while this equals the id in `restore`.
    sites text[]  -- Names, since a site may not have been crawled yet. Null means every site.
);

-- It stays empty. The right to select from it marks a role that `sitedex db grant` let in, and not an administrator.
create table sitedex.grant_mark ();

-- The sites that a role could read when sitedex last looked, those of its groups included.
create table sitedex.feed_reader (
    role_name name primary key,
    sites text[],  -- Null means every site.
    changed_id bigint  -- A change id of the moment when they last changed. A reader behind it must start again.
);
