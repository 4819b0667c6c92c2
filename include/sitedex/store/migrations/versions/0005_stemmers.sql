-- A fingerprint of the server's stemmers at the site's latest run. Null where they are not known: the database may
-- have been restored into another major version before this migration.
alter table sitedex.site add column stemmers text;
