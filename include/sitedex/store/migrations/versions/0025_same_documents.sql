alter table sitedex.index_entry add load_digest bigint;
alter table sitedex.page add confirmed_in bigint;
