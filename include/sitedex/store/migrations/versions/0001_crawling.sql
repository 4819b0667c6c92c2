-- Tables have singular names and are private. The views, with plural names, are the public interface.

-- Whoever changes a site's pages locks its row first, so that writers can neither race nor deadlock.
create table sitedex.site (
    id integer generated always as identity primary key,
    name text not null unique,
    is_configured boolean not null default false  -- Its settings are in a sites file, so the defaults would harm it.
);

create table sitedex.crawl (
    id bigint generated always as identity primary key,
    site_id integer not null references sitedex.site on delete cascade,
    kind text not null,
    status text not null default 'running' check (status in ('running', 'succeeded', 'failed')),
    reason text,
    message text,
    started_at timestamptz not null default now(),
    finished_at timestamptz,
    deletions_allowed boolean not null default false,
    documents_before integer not null default 0,
    admitted integer not null default 0,  -- URLs counted against max_pages.
    requested integer not null default 0,
    loaded integer not null default 0,
    unchanged integer not null default 0,
    skipped integer not null default 0,
    failed integer not null default 0,
    removed integer not null default 0,
    held integer not null default 0,
    documents integer not null default 0,
    constraint only_an_open_crawl_has_no_end check ((status = 'running') = (finished_at is null))
);
create unique index one_open_crawl_for_a_site on sitedex.crawl (site_id) where status = 'running';
create index on sitedex.crawl (site_id, id);

-- What the command line asks of a DAG. A run's conf carries only the id, so it cannot claim the operator's trust.
create table sitedex.request (
    id uuid primary key default gen_random_uuid(),
    body jsonb not null,
    created_at timestamptz not null default now(),
    used_by text  -- The one DAG run that may act on it.
);

-- One pass through the stages. A crawl takes as many as it needs.
create table sitedex.run (
    id bigint generated always as identity primary key,
    site_id integer not null,
    crawl_id bigint not null references sitedex.crawl on delete cascade,
    request jsonb not null,
    dag_id text,
    dag_run_id text,
    constraint a_cleared_task_stays_with_its_crawl unique (dag_id, dag_run_id, site_id)
);
create index on sitedex.run (crawl_id);

-- One try of one task. Its leases hold until lease_until, which it keeps moving; null once it has ended.
create table sitedex.worker (
    id bigint generated always as identity primary key,
    run_id bigint not null references sitedex.run on delete cascade,
    site_id integer not null,
    stage text not null,
    task_id text,
    map_index integer,
    try_number integer,
    lease_until timestamptz
);
create index on sitedex.worker (run_id);
create index on sitedex.worker (site_id) where lease_until is not null;

-- Every URL that a site has met. Those with a stage are its frontier.
create table sitedex.page (
    id bigint generated always as identity primary key,
    site_id integer not null references sitedex.site on delete cascade,
    url text collate "C" not null,
    host text collate "C" not null,
    role text not null check (role in ('page', 'listing', 'check')),

    -- How it was found.
    found_via text not null,
    found_on_id bigint,
    link_text text,
    depth integer not null,
    is_asset boolean not null default false,
    in_sitemap boolean not null default false,
    added_by text check (added_by in ('operator', 'stranger')),
    tags text[] not null default '{}',

    -- Where it stands in the crawl.
    crawl_id bigint not null,
    stage text check (stage in ('fetch', 'extract', 'clean', 'load')),
    priority real not null default 0,  -- Lowest first.
    due_at timestamptz not null default now(),
    attempts smallint not null default 0,
    claims smallint not null default 0,  -- Leases in a row that ended without a result.
    worker_id bigint,

    -- The latest answer. A document outlives it unless the reason is a definite one.
    status text not null,
    reason text,
    detail text,
    http_status smallint,
    content_type text,
    size_bytes bigint,
    viewstate_bytes integer,
    redirects text[],
    checked_at timestamptz,
    checked_in bigint,  -- The crawl that last requested it.
    failing_since timestamptz,

    -- What tells the next crawl that nothing changed. The rules are null until their stage is done.
    etag text,
    last_modified text,
    body_hash text,
    body_reason text,
    survey_rules text,
    extract_rules text,
    clean_rules text,
    recheck_interval interval not null default '0',

    -- What tells that two pages are one.
    canonical_url text,
    text_hash text,
    duplicate_of_id bigint,
    duplicate_of_hash text,  -- The original's text_hash when they were found alike.
    likeness text,
    indexed_likeness text,
    text_likeness text,
    indexed_text_likeness text,

    unique (url, site_id),
    constraint only_queued_pages_are_leased check (worker_id is null or stage is not null)
) with (fillfactor = 80);
create index on sitedex.page (site_id, id);
create index page_to_fetch on sitedex.page (site_id, host, priority, id) where stage = 'fetch' and worker_id is null;
create index page_in_stage on sitedex.page (site_id, stage, id) where stage <> 'fetch';
create index on sitedex.page (worker_id) where worker_id is not null;
create index on sitedex.page (site_id, text_hash) where text_hash is not null;

-- What the stages hand on, compressed. `extracted` stays, unmasked, so that new cleaning rules need no fetch.
create table sitedex.content (
    page_id bigint primary key references sitedex.page on delete cascade,
    declared_type text,
    body bytea,
    extracted bytea,
    margin_hashes bigint[],
    cleaned bytea
);
alter table sitedex.content
    alter body set storage external,
    alter extracted set storage external,
    alter cleaned set storage external;

-- The smallest hashes of a document's word sequences, for sites that fold near duplicates.
create table sitedex.sketch (
    page_id bigint primary key references sitedex.page on delete cascade,
    hashes bigint[] not null
);
create index on sitedex.sketch using gin ((hashes[1:4])) with (fastupdate = off);

-- The two largest tables have no foreign keys: checking them would cost more than writing the rows.
create table sitedex.link (
    source_id bigint not null,
    target_id bigint,
    href text,  -- As written, where it leads to no URL.
    anchor_text text not null,
    constraint a_link_has_a_target_or_a_bad_href check ((target_id is null) <> (href is null))
);
create index on sitedex.link (source_id);
create index on sitedex.link (target_id);

create table sitedex.event (
    id bigint generated always as identity,
    page_id bigint not null,
    worker_id bigint not null,
    occurred_at timestamptz not null default clock_timestamp(),
    http_status smallint,
    stage text not null,
    outcome text not null,
    reason text,
    detail text,
    content_hash text,
    primary key (page_id, id)
);
create index on sitedex.event (worker_id);

-- URLs that stay out of one site, or of all where that is null. It outlives the site, so it holds the name.
create table sitedex.takedown (
    url text collate "C" not null,
    site text,
    asked_for text collate "C" not null,  -- This URL, or the one that it duplicates.
    created_at timestamptz not null default now(),
    unique nulls not distinct (url, site, asked_for)
);

-- Politeness, shared by all workers and sites.
create table sitedex.host (
    name text collate "C" primary key,
    last_request_at timestamptz not null default '-infinity',
    paused_until timestamptz not null default '-infinity'
);

-- A worker that is fetching from a host: its site's limits, and how many requests it may have open there.
create table sitedex.host_visitor (
    host text collate "C" not null,
    worker_id bigint not null references sitedex.worker on delete cascade,
    delay double precision not null,
    concurrency integer not null,
    lanes integer not null default 0,
    primary key (host, worker_id)
);
create index on sitedex.host_visitor (worker_id);

-- What a topic crawl has spent of its budgets.
create table sitedex.topic_crawl (
    crawl_id bigint primary key references sitedex.crawl on delete cascade,
    topic text not null,
    requests integer not null default 0,
    results integer not null default 0,
    seconds double precision not null default 0,
    has_searched boolean not null default false,
    search_failure text
);

create table sitedex.topic_page (
    topic text not null,
    page_id bigint not null references sitedex.page on delete cascade,
    crawl_id bigint not null,
    matching_words integer not null,
    matching_links integer not null,
    score real not null,
    primary key (topic, page_id)
);
create index on sitedex.topic_page (page_id);
