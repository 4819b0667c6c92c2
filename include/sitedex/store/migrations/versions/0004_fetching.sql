-- Approval of deletions belongs to a run's request.
alter table sitedex.crawl drop column deletions_allowed;

alter table sitedex.content
    add media_type text,
    add is_nofollow boolean not null default false;  -- By its X-Robots-Tag, or its <meta name="robots">.

-- The pauses that a host has asked for in a row. They are kept here because they may span several runs.
alter table sitedex.host
    add refusals integer not null default 0,
    add refusing_since timestamptz;

alter table sitedex.crawl add unstored integer not null default 0;  -- Rejected URLs that were counted and got no row.

-- On a page of a list: how many pages in a row before it led to nothing new.
alter table sitedex.page add barren_pages integer not null default 0;
create index page_start_to_fetch on sitedex.page (site_id, host) where stage = 'fetch' and found_via = 'start';

-- How much deeper than its source the link puts its target. Null if it is not followed to a page.
alter table sitedex.link add depth_step smallint default 1;

-- A rendered page keeps the failures of its scripts, to tell old ones from new ones.
alter table sitedex.page add column script_failures text[];

alter table sitedex.crawl
    add login_worker_id bigint,  -- The worker that is logging in now.
    add login_failure text;  -- Once it is set, no worker of this crawl tries again.
