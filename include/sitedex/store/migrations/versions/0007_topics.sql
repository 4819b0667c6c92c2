-- Each exploration of a topic has its own row and its own results, so that one that fails replaces nothing.
alter table sitedex.topic_crawl
    drop constraint topic_crawl_pkey,
    add id bigint generated always as identity primary key,
    add started_at timestamptz not null default now(),
    add stopped_at timestamptz,  -- When another topic took over its crawl.
    add is_current boolean not null default false;  -- Whether its results are the ones that the topic shows.

insert into sitedex.topic_crawl (crawl_id, topic, stopped_at)
select distinct crawl_id, topic, crawl.started_at
from sitedex.topic_page join sitedex.crawl on crawl.id = crawl_id
where (crawl_id, topic) not in (select crawl_id, topic from sitedex.topic_crawl);

update sitedex.topic_crawl set
    started_at = crawl.started_at,
    is_current = (crawl_id, topic) in (select crawl_id, topic from sitedex.topic_page)
from sitedex.crawl where crawl.id = crawl_id;

create index on sitedex.topic_crawl (crawl_id);
create unique index one_topic_at_a_time on sitedex.topic_crawl (crawl_id) where stopped_at is null;

create table sitedex.topic_result (
    topic_crawl_id bigint not null references sitedex.topic_crawl on delete cascade,
    page_id bigint not null references sitedex.page on delete cascade,
    matching_words integer not null,
    matching_links integer not null,
    score real not null,
    primary key (topic_crawl_id, page_id)
);
create index on sitedex.topic_result (page_id);

insert into sitedex.topic_result
select topic_crawl.id, page_id, matching_words, matching_links, score
from sitedex.topic_page join sitedex.topic_crawl using (crawl_id, topic);

-- The view must let go of the old table. It is replaced, not dropped, because users' views may depend on it.
create or replace view sitedex.topic_results as
select topic, document.url collate "default" as url, document.title, matching_words, matching_links, score
from sitedex.topic_result join sitedex.topic_crawl on id = topic_crawl_id join sitedex.document using (page_id);
drop table sitedex.topic_page;

-- A topic crawl's queue, best first across all hosts. Other crawls have no priority below zero.
create index page_best_first on sitedex.page (site_id, priority, id)
where stage = 'fetch' and worker_id is null and priority < 0;
