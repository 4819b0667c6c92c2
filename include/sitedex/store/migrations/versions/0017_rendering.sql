alter table sitedex.page add column script_failures text[];
