-- Sites, their crawls, and the runs and workers that carry a crawl out.
--
-- The files of this folder show today's schema. sitedex never runs them: the migrations make the tables, and a test
-- proves that both give the same result. Only the order of a table's columns differs.
-- Tables have singular names and are private. The public views have plural names, and are in the folders `sql/`, as
-- are the functions, the triggers, and the types that only functions use.

create schema sitedex;

-- The number of the last migration that has run.
create table sitedex.alembic_version (
    version_num varchar(32) constraint alembic_version_pkc primary key
);

-- A website, a folder, or a set of added URLs. A transaction that changes a site's pages locks this row first.
create table sitedex.site (
    id integer generated always as identity primary key,
    name text not null unique,
    is_configured boolean not null default false,  -- A sites file lists it, so it must not run with the defaults.
    stemmers text,  -- A fingerprint of PostgreSQL's stemmers at the site's latest run. Null if they are not known.
    field_names text[] not null default '{}',  -- The custom fields in the site's settings. A transform may set others.
    landings jsonb not null default '{}',  -- For each start URL that redirects on its host, the URL where it ends.
    rejected_entries integer not null default 0  -- Rows made for rejected URLs of sitemaps, feeds and folders.
);

-- The settings that a site took from `defaults`, if no sites file lists the site. A run without them is refused.
create table sitedex.inheritance (
    site_id integer primary key references sitedex.site on delete cascade,
    settings text[] not null,  -- Their names.
    sites_file text  -- The file that they came from. Null if it is not known.
);

-- One visit of a site, from its first request to its verdict.
create table sitedex.crawl (
    id bigint generated always as identity primary key,
    site_id integer not null references sitedex.site on delete cascade,
    kind text not null,  -- A `JobKind` of job.py.
    status text not null default 'running' check (status in ('running', 'succeeded', 'failed')),
    reason text,  -- Why it failed, as a code.
    message text,  -- The same, as a sentence.
    started_at timestamptz not null default now(),
    finished_at timestamptz,
    checks_assets boolean not null default false,  -- The setting `check_assets`, for the link report.
    judged_by text,  -- A digest of the settings by which all known URLs have been judged; see discover/recheck.py.
    login_worker_id bigint,  -- The worker that is logging in now.
    login_failure text,  -- Once this is set, no worker of the crawl tries to log in again.

    -- Counts for the limits.
    documents_before integer not null default 0,  -- The site's documents when the crawl began.
    admitted integer not null default 0,  -- URLs that count against max_pages.
    unstored integer not null default 0,  -- Rejected URLs that got no row in `page`.

    -- Counts for the view `crawls`, as of the end of the latest run. docs/sql.md explains them.
    loaded integer not null default 0,
    unchanged integer not null default 0,
    not_due integer not null default 0,
    skipped integer not null default 0,
    failed integer not null default 0,
    requested integer not null default 0,
    extracted integer not null default 0,
    cleaned integer not null default 0,
    other_requests integer not null default 0,
    removed integer not null default 0,
    held integer not null default 0,
    documents integer not null default 0,

    -- The measure of the site at the crawl's end; see report/measure.py.
    words bigint,
    self_queries integer,  -- How many of its own titles and headings were searched for.
    self_found integer,  -- How many of them found their page.

    -- Prevents a running crawl with an end time, and an ended crawl without one.
    constraint only_an_open_crawl_has_no_end check ((status = 'running') = (finished_at is null))
);
-- Prevents two open crawls of one site. A second run joins the open crawl.
create unique index one_open_crawl_for_a_site on sitedex.crawl (site_id) where status = 'running';
create index on sitedex.crawl (site_id, id);

-- What one of a site's `checks` gave at the end of a crawl.
create table sitedex.check_result (
    crawl_id bigint not null references sitedex.crawl on delete cascade,
    position integer not null,  -- In the site's settings, from 1.
    query text not null,
    expected text not null,  -- The check's `url` and `text`, as a phrase. With the query, it identifies the check.
    passed boolean not null,
    place integer,
    url text,  -- The page that answered, or that should have.
    detail text,  -- Why it missed.
    primary key (crawl_id, position)
);

-- A job that waits for its DAG run. The run's conf holds only the id, so a form cannot claim the operator's trust.
create table sitedex.request (
    id uuid primary key default gen_random_uuid(),
    body jsonb not null,  -- A `Job` of job.py.
    created_at timestamptz not null default now(),
    used_by text  -- The DAG run that has taken it. No other run may.
);

-- One pass through the stages. A crawl takes as many runs as it needs.
create table sitedex.run (
    id bigint generated always as identity primary key,
    site_id integer not null,
    crawl_id bigint not null references sitedex.crawl on delete cascade,
    request jsonb not null,  -- Its `Job`.
    dag_id text,  -- Null under --direct, as is the next.
    dag_run_id text,
    clear_number integer not null default 0,  -- How often the DAG run had been cleared when it last worked on this run.
    links_read_to bigint,  -- Its link texts cover the work of all workers up to this one; see clean/link_texts.sql.
    has_read_all_links boolean not null default false,  -- Not just the links to new pages.
    embedding_failure text,  -- Why the embed stage did not finish.
    -- Prevents a retried task from opening a second run.
    constraint a_retried_task_stays_with_its_crawl unique (dag_id, dag_run_id, site_id, clear_number)
);
create index on sitedex.run (crawl_id);

-- One try of one task. It claims pages, and is the author of their events.
create table sitedex.worker (
    id bigint generated always as identity primary key,
    run_id bigint not null references sitedex.run on delete cascade,
    site_id integer not null,
    stage text not null,
    task_id text,  -- Airflow's. Null under --direct, as are the next two.
    map_index integer,
    try_number integer,
    lease_until timestamptz  -- Its claims hold until then. A live worker keeps renewing it. Null once it has ended.
);
create index on sitedex.worker (run_id);
create index on sitedex.worker (site_id) where lease_until is not null;

-- When a host may next be asked. All workers and all sites share the row.
create table sitedex.host (
    name text collate "C" primary key,
    last_request_at timestamptz not null default '-infinity',
    paused_until timestamptz not null default '-infinity',
    refusals integer not null default 0,  -- How many pauses in a row the host has asked for. They may span runs.
    refusing_since timestamptz  -- When it asked for the first of them.
);

-- A worker that is fetching from a host. The strictest limits among a host's visitors apply to all of them.
create table sitedex.host_visitor (
    host text collate "C" not null,
    worker_id bigint not null references sitedex.worker on delete cascade,
    delay double precision not null,  -- Seconds between two requests.
    concurrency integer not null,  -- The most requests that may be open on the host.
    held_slots integer not null default 0,  -- How many of those this worker may have open.
    primary key (host, worker_id)
);
create index on sitedex.host_visitor (worker_id);
