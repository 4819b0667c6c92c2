-- name: create_site
insert into sitedex.site (name) values ('site')

-- name: turn_the_feed_off
alter table sitedex.document disable trigger note_added
