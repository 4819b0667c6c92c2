create table sitedex.anchor_list (
    page_id bigint primary key references sitedex.page on delete cascade,
    anchors text not null
);
insert into sitedex.anchor_list select page_id, anchors from sitedex.content where anchors is not null;
alter table sitedex.content drop anchors;

alter table sitedex.page add redirect_anchor text;
