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

alter table sitedex.word add commonness smallint not null default 0;
update sitedex.word set commonness = least(floor(ln(documents + 0.5) / ln(4)), 10)
from sitedex.term where (term.id, term.site_id) = (word.term_id, word.site_id) and documents >= 4;
create index word_by_commonness on sitedex.word (commonness, lookup, site_id) where commonness > 0;

drop function if exists sitedex.edit_distance, sitedex.correction, sitedex.filters_of_arguments;
