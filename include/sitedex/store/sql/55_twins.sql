-- A URL's twins: with https or http, and with or without www. All four give the same list. Any other kind of URL has
-- only itself. A test checks that this agrees with `urls.twin_key`.
create or replace function sitedex.twin_urls(url text) returns text[]
language sql immutable parallel safe as $$
    select case when url ~ '^https?://' then array[
        regexp_replace(url, '^https?://(www\.)?', 'https://www.'),
        regexp_replace(url, '^https?://(www\.)?', 'https://'),
        regexp_replace(url, '^https?://(www\.)?', 'http://www.'),
        regexp_replace(url, '^https?://(www\.)?', 'http://')
    ] else array[url] end
$$;
