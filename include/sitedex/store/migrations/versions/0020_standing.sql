-- A document that mostly names or quotes other pages. See report/lists.py.
create table sitedex.list_page (
    page_id bigint primary key references sitedex.document on delete cascade,
    own_share real not null,  -- Of its text. The rest comes from the pages that it lists.
    title_terms bigint[] not null  -- A query with these names the list itself.
);
alter table sitedex.list_page alter title_terms set statistics 0;

-- A family is a page with its older versions, its talk page and the like. See report/families.py.
create table sitedex.family_member (
    page_id bigint primary key references sitedex.document on delete cascade,
    site_id integer not null,
    head_id bigint not null,  -- The page that the others stand behind.
    place integer not null,  -- 0 for the head. Newer versions come before older ones.
    versions text[] not null  -- The ways in which a query may name its version.
);
alter table sitedex.family_member alter versions set statistics 0;
create index on sitedex.family_member (site_id);
