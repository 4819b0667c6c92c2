alter table sitedex.site
    add landings jsonb not null default '{}',  -- For each start URL that redirects on its host, the URL where it ends.
    add rejected_entries integer not null default 0;  -- Rows made for rejected URLs of sitemaps, feeds and folders.

alter table sitedex.crawl add unstored integer not null default 0;  -- Rejected URLs that were counted and got no row.

-- On a page of a list: how many pages in a row before it led to nothing new.
alter table sitedex.page add barren_pages integer not null default 0;
create index page_start_to_fetch on sitedex.page (site_id, host) where stage = 'fetch' and found_via = 'start';

-- How much deeper than its source the link puts its target. Null if it is not followed to a page.
alter table sitedex.link add depth_step smallint default 1;
