-- Topic crawls and their results.

-- One exploration of a topic. Each has its own results, so one that fails replaces nothing.
create table sitedex.topic_crawl (
    id bigint generated always as identity primary key,
    crawl_id bigint not null references sitedex.crawl on delete cascade,
    topic text not null,
    started_at timestamptz not null default now(),
    stopped_at timestamptz,  -- When another topic took over its crawl.
    is_current boolean not null default false,  -- The topic shows this exploration's results.
    has_searched boolean not null default false,  -- It has asked the search service for start URLs.
    search_failure text,

    -- What it has spent of its limits.
    requests integer not null default 0,
    results integer not null default 0,
    seconds double precision not null default 0
);
create index on sitedex.topic_crawl (crawl_id);
-- Prevents one crawl from exploring two topics at once.
create unique index one_topic_at_a_time on sitedex.topic_crawl (crawl_id) where stopped_at is null;

-- A page that an exploration found to be about its topic.
create table sitedex.topic_result (
    topic_crawl_id bigint not null references sitedex.topic_crawl on delete cascade,
    page_id bigint not null references sitedex.page on delete cascade,
    matching_words integer not null,
    matching_links integer not null,
    score real not null,
    primary key (topic_crawl_id, page_id)
);
create index on sitedex.topic_result (page_id);
