-- The pages found for each topic. Their documents are in site "topics".
create or replace view sitedex.topic_results as
select topic, document.url collate "default" as url, document.title, matching_words, matching_links, score
from sitedex.topic_page join sitedex.document using (page_id);
