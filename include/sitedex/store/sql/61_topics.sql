-- The pages found for each topic. Their documents are in site "topics". A duplicate is listed as its original.
create or replace view sitedex.topic_results as
select distinct on (topic_crawl.id, document.page_id)
    topic, document.url collate "default" as url, document.title, matching_words, matching_links, score,
    topic_crawl.started_at as explored_at
from sitedex.topic_crawl
join sitedex.topic_result on topic_crawl_id = topic_crawl.id
join sitedex.page on page.id = topic_result.page_id
join sitedex.document on document.page_id = coalesce(page.duplicate_of_id, page.id)
where is_current
order by topic_crawl.id, document.page_id, score desc;

-- Each topic's latest exploration. Where that did not succeed, `results_from` may be the date of an earlier one.
create or replace view sitedex.topics as
select distinct on (sitedex.fold(topic)) topic, crawl_id, topic_crawl.started_at as explored_at,
    case when stopped_at is null then status else 'stopped' end as status,
    case when stopped_at is null then reason end as reason,
    case when stopped_at is null then message end as message,
    max(topic_crawl.started_at) filter (where is_current) over (partition by sitedex.fold(topic)) as results_from
from sitedex.topic_crawl join sitedex.crawl on crawl.id = crawl_id
order by sitedex.fold(topic), crawl_id desc, stopped_at desc nulls first;
