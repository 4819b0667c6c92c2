alter table sitedex.page add is_kept_out boolean not null default false;
