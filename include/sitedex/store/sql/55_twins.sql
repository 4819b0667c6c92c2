-- A web address with https or http, and with or without www. The order is the same for each of the four.
-- Any other URL has only itself. These are the URLs that have one `urls.twin_key`, which a test checks.
create or replace function sitedex.twin_urls(url text) returns text[]
language sql immutable parallel safe as $$
    select case when url ~ '^https?://' then array[
        regexp_replace(url, '^https?://(www\.)?', 'https://www.'),
        regexp_replace(url, '^https?://(www\.)?', 'https://'),
        regexp_replace(url, '^https?://(www\.)?', 'http://www.'),
        regexp_replace(url, '^https?://(www\.)?', 'http://')
    ] else array[url] end
$$;
