alter table sitedex.content
    add media_type text,
    add is_nofollow boolean not null default false;  -- By its X-Robots-Tag, or its <meta name="robots">.

-- The pauses that a host has asked for in a row. They are kept here because they may span several runs.
alter table sitedex.host
    add refusals integer not null default 0,
    add refusing_since timestamptz;
