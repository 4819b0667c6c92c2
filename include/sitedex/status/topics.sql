-- name: statuses
select topics.*, coalesce(counted.results, 0) as results
from sitedex.topics left join (
    select sitedex.fold(topic) as folded, explored_at, count(*) as results from sitedex.topic_results group by 1, 2
) as counted on folded = sitedex.fold(topic) and counted.explored_at = results_from
where %(topic)s::text is null or sitedex.fold(topic) = sitedex.fold(%(topic)s)
order by topics.explored_at desc

-- name: results
-- Older stored data may have one topic in several spellings of case. This takes the latest one's results.
select url, title, matching_words, matching_links, score
from sitedex.topic_results join sitedex.topics
    on sitedex.fold(topics.topic) = sitedex.fold(topic_results.topic) and results_from = topic_results.explored_at
where sitedex.fold(topics.topic) = sitedex.fold(%(topic)s)
order by score desc, url

-- name: latest_finds
select distinct on (url) url, topic, explored_at from sitedex.topic_results
where url = any (%(urls)s)
order by url, explored_at desc
