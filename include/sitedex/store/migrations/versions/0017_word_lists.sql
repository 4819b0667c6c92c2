create table sitedex.word_list (
    language text collate "C" not null,
    bucket smallint not null,
    fingerprints integer[] not null,
    frequencies smallint[] not null,
    primary key (language, bucket)
);
alter table sitedex.word_list alter fingerprints set storage main, alter frequencies set storage main;

create table sitedex.site_language (
    site_id integer not null references sitedex.site on delete cascade,
    language text collate "C" not null,
    primary key (site_id, language)
);

drop function if exists sitedex.edit_distance, sitedex.correction, sitedex.filters_of_arguments;
