-- URLs, and what the crawl keeps about each: its state, its content, its links and its history.

-- Every URL that a site has met, also the rejected ones. Only the queries in store/transitions/ write it.
create table sitedex.page (
    id bigint generated always as identity primary key,
    site_id integer not null references sitedex.site on delete cascade,
    url text collate "C" not null,
    host text collate "C" not null,
    -- A `listing` is a sitemap or a feed. A `check` is requested only to see whether a link works.
    role text not null check (role in ('page', 'listing', 'check')),

    -- How it was found.
    found_via text not null,  -- A `Via` of store/state/frontier.py.
    found_on_id bigint,  -- The page that led to it.
    link_text text,  -- The text of that link.
    link_texts text[] collate "C" not null default '{}',  -- The texts of the links to it, which are indexed with it.
    depth integer not null,
    barren_pages integer not null default 0,  -- In a paged list: how many pages in a row before it had nothing new.
    is_asset boolean not null default false,  -- A page embeds it, as it does an image or a script.
    in_sitemap boolean not null default false,
    sitemap_id bigint,  -- The first sitemap that listed it. It counts only while `in_sitemap` is true.
    -- Null unless it was added. A stranger's URL came by a form or the REST API, and is not trusted.
    added_by text check (added_by in ('operator', 'stranger')),
    tags text[] not null default '{}',

    -- Where it stands in the crawl.
    crawl_id bigint not null,  -- The latest crawl that it was part of.
    stage text check (stage in ('fetch', 'extract', 'clean', 'load')),  -- The work that it waits for, if any.
    priority real not null default 0,  -- The lowest is fetched first.
    due_at timestamptz not null default now(),  -- It is not fetched before then.
    attempts smallint not null default 0,  -- Tries to fetch it since it was queued.
    claims smallint not null default 0,  -- Claims in a row that ended without a result, as when a worker died.
    worker_id bigint,  -- The worker that has claimed it.

    -- The latest result. reasons.py tells which reasons remove its document.
    status text not null,
    reason text,
    detail text,
    http_status smallint,
    content_type text,
    size_bytes bigint,
    viewstate_bytes integer,  -- The size of ASP.NET's hidden form state, for the link report.
    redirects text[],
    redirect_anchor text,  -- Named by a redirect's own #fragment, which replaces a link's. Empty if it needs no anchor.
    checked_at timestamptz,
    checked_in bigint,  -- The crawl that last requested it.
    failing_since timestamptz,
    refused_in bigint,  -- The first of the crawls in a row in which a healthy site withheld its text.
    is_kept_out boolean not null default false,  -- By the transform. Unlike `reason`, it lasts while it is tried again.
    script_failures text[],  -- Of a rendered page. The next crawl compares them, to tell new failures from old ones.

    -- How the next crawl knows that nothing has changed.
    etag text,
    last_modified text,
    listed_version text,  -- What a bucket's listing has said of the object since it was last queued.
    listed_size bigint,
    body_hash text,
    body_reason text,  -- Why that body gave no document. The same body gets the same reason, without being read.
    scan_rules text,  -- Digests of the rules that each step used; see rule_versions.py. Null until the step is done.
    extract_rules text,
    clean_rules text,
    confirmed_in bigint,  -- The latest crawl that cleaned it and got the document that it had. That leaves no event.
    recheck_interval interval not null default '0',  -- How long an adaptive recrawl leaves it alone.

    -- How duplicates are found.
    canonical_url text,
    hreflang_url text,  -- The URL that its hreflang links name for the language of its text.
    text_hash text,
    duplicate_of_id bigint,  -- Its original.
    duplicate_of_hash text,  -- The original's text_hash when the two were compared.

    -- How a mass change is found: many pages that used to differ now have one fingerprint.
    fingerprint text,  -- Of the whole page, as it was last fetched.
    text_fingerprint text,  -- Of its main text, as it was last extracted.
    indexed_fingerprint text,  -- The same two, of the version that is in the index.
    indexed_text_fingerprint text,

    -- How lost text is found; see store/state/text_loss.py.
    lost_bytes integer,  -- What its cleaned text has less than its document. Load claims it only while this is null.
    staged_rules text,  -- The digest of the rules that cleaned that text.
    indexed_rules_version smallint,  -- The version of sitedex's own extraction rules that made its document.

    -- Prevents two rows for one URL in one site.
    unique (url, site_id),
    -- Prevents a claim on a page that waits for no work.
    constraint only_queued_pages_are_leased check (worker_id is null or stage is not null)
) with (fillfactor = 80);  -- Each stage updates the row, so room is left for its next version.
create index on sitedex.page (site_id, id);

-- The queues. Only a topic crawl has priorities below zero, and it reads them across all hosts.
create index page_to_fetch on sitedex.page (site_id, host, priority, id) where stage = 'fetch' and worker_id is null;
create index page_start_to_fetch on sitedex.page (site_id, host) where stage = 'fetch' and found_via = 'start';
create index page_best_first on sitedex.page (site_id, priority, id)
where stage = 'fetch' and worker_id is null and priority < 0;
create index page_in_stage on sitedex.page (site_id, stage, id) where stage <> 'fetch';
create index on sitedex.page (worker_id) where worker_id is not null;

-- Duplicates. Thousands of pages may have one text, so the originals have an index of their own.
create index on sitedex.page (site_id, text_hash) where text_hash is not null;
create index page_originals on sitedex.page (site_id, text_hash)
where text_hash is not null and duplicate_of_id is null and coalesce(stage, 'fetch') = 'fetch';
create index page_duplicates on sitedex.page (duplicate_of_id) where duplicate_of_id is not null;
-- Pages that name another page. A whole URL may be too long for an index key.
create index page_names_as_canonical on sitedex.page (site_id, left(canonical_url, 500)) where canonical_url <> url;
create index page_names_by_hreflang on sitedex.page (site_id, left(hreflang_url, 500)) where hreflang_url <> url;

-- For the report stage and the link report, which must not read every page.
create index page_of_a_crawl on sitedex.page (site_id, crawl_id);
-- What each crawl looks at again, whether it has requested it or not.
create index page_to_review on sitedex.page (site_id, id)
where status = 'duplicate' or reason in ('left_out', 'transform_failed') or reason is not null and body_hash is not null
    or clean_rules is null and tags <> '{}' or status = 'redirected' and added_by is not null;
create index page_refused on sitedex.page (site_id) where refused_in is not null;
create index page_of_note on sitedex.page (site_id)
where reason is not null or viewstate_bytes > 0 or content_type not like '%html%' or found_via = 'added'
    or scan_rules = 'read in part';
create index page_by_size on sitedex.page (site_id, size_bytes, content_type)
where role = 'page' and size_bytes is not null and status not in ('gone', 'failed');
create index page_unnamed_in_sitemap on sitedex.page (site_id) where in_sitemap and link_texts = '{}';

-- What each stage hands to the next.
create table sitedex.content (
    page_id bigint primary key references sitedex.page on delete cascade,

    -- From fetch.
    body bytea,  -- Dropped after extract, unless the site has `keep_raw`.
    declared_type text,  -- The Content-Type header.
    media_type text,  -- The type that fetch found in the bytes.
    is_nofollow boolean not null default false,  -- By its X-Robots-Tag or its <meta name="robots">.

    -- From extract.
    extracted bytea,  -- A `Document`, not masked. It stays, so that new cleaning rules need no fetch.
    margin_hashes bigint[],  -- Of its blocks outside the main content, to find those that the site repeats.
    selected_link_texts text[],  -- On a site with selectors: the texts of the links inside its indexed text.

    -- From clean.
    cleaned bytea  -- A `CleanDocument`. Dropped after load.
);
-- sitedex has compressed these already.
alter table sitedex.content
    alter body set storage external,
    alter extracted set storage external,
    alter cleaned set storage external;

-- A summary of a document's text, on a site that folds near duplicates. See load/sketches.py.
create table sitedex.sketch (
    page_id bigint primary key references sitedex.page on delete cascade,
    hashes bigint[] not null,  -- The smallest hashes of its word sequences.
    keys bigint[] not null default '{}'  -- Its near duplicates find it by these.
);
alter table sitedex.sketch alter keys set statistics 0;
create index on sitedex.sketch using gin (keys) with (fastupdate = off);

-- A link from one page to another. It has no foreign keys: checking them would cost more than writing the row.
create table sitedex.link (
    source_id bigint not null,
    target_id bigint,
    href text,  -- The link as it was written, if it leads to no URL.
    anchor_text text not null,
    depth_step smallint default 1,  -- How much deeper it puts its target. Null if it is not followed to a page.
    fragments text,  -- A line for each #fragment that the source names in the target: its name, a tab, the link's text.
    -- Prevents a link with neither a target nor an href, and one with both.
    constraint a_link_has_a_target_or_a_bad_href check ((target_id is null) <> (href is null))
);
create index on sitedex.link (source_id);
create index on sitedex.link (target_id);
create index link_with_fragments on sitedex.link (source_id) where fragments is not null;

-- What a #fragment can name in a web page. It is written and deleted with the page's links.
create table sitedex.anchor_list (
    page_id bigint primary key references sitedex.page on delete cascade,
    anchors text not null  -- One on each line.
);

-- Lineage: what one stage did with one page. Like `link`, it is too large for foreign keys.
create table sitedex.event (
    id bigint generated always as identity,
    page_id bigint not null,
    worker_id bigint not null,
    occurred_at timestamptz not null default clock_timestamp(),
    stage text not null,
    outcome text not null,
    reason text,
    detail text,
    http_status smallint,
    content_hash text,  -- Of the body in fetch, and of the text in extract.
    primary key (page_id, id)
);
create index on sitedex.event (worker_id);
create index event_with_a_reason on sitedex.event (worker_id) where reason is not null;  -- For a crawl's outcomes.

-- A URL that `sitedex remove` keeps out of the index.
create table sitedex.takedown (
    url text collate "C" not null,
    site text,  -- A name, because a takedown outlives its site. Null means every site.
    asked_for text collate "C" not null,  -- The URL in the command: this one, or another with the same text.
    created_at timestamptz not null default now(),
    -- Prevents a repeated command from adding a second row, also where `site` is null.
    unique nulls not distinct (url, site, asked_for)
);
