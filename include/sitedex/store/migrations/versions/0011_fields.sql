-- Those in the site's settings. A transform may set others.
alter table sitedex.site add column field_names text[] not null default '{}';
