-- The first of the crawls in a row in which a healthy site has refused a page that has stored text.
alter table sitedex.page add refused_in bigint;
create index page_refused on sitedex.page (site_id) where refused_in is not null;
