alter table sitedex.crawl drop column deletions_allowed;
