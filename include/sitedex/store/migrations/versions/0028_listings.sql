alter table sitedex.page add listed_version text, add listed_size bigint;
