-- The few pages that the link report lists. An ordinary page never enters this index, so it costs a crawl little.
create index page_of_note on sitedex.page (site_id)
where reason is not null or viewstate_bytes > 0 or content_type not like '%html%' or found_via = 'added'
    or survey_rules = 'read in part';
