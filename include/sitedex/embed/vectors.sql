-- name: has_table
select to_regclass('sitedex.passage_vector') is not null

-- name: create_table
do $$
begin
    if exists (select from pg_tables where (schemaname, tablename) = ('sitedex', 'passage_vector')) then
        return;
    end if;
    create extension if not exists vector schema public;
    execute replace($sql$
        create table sitedex.passage_vector (
            page_id bigint not null references sitedex.document on delete cascade,
            text_hash bigint not null,
            model_id integer not null references sitedex.embedding_model on delete cascade,
            embedding PGVECTOR.vector not null,
            primary key (page_id, text_hash)
        ) with (toast_tuple_target = 8160)
    $sql$, 'PGVECTOR', sitedex.pgvector_schema()::text);
    alter table sitedex.passage_vector alter embedding set storage main, alter embedding set statistics 0;
    create index on sitedex.passage_vector (model_id);
end
$$

-- name: keep_model
-- Settings that do not change the vectors, such as the Connection, may have changed.
update sitedex.embedding_model set settings = %(settings)s
where site_id = %(site_id)s and fingerprint = %(fingerprint)s
returning id, dimensions

-- name: add_model
insert into sitedex.embedding_model (site_id, dimensions, fingerprint, settings)
values (%(site_id)s, %(dimensions)s, %(fingerprint)s, %(settings)s)
returning id, dimensions

-- name: known
select page_id, text_hash from sitedex.passage_vector
where page_id = any(%(page_ids)s::bigint[]) and model_id + 0 = %(model_id)s::integer
    and (select redo from sitedex.embedded_document where page_id = passage_vector.page_id) is distinct from 'all'

-- name: add
-- The document may have been taken down meanwhile.
insert into sitedex.passage_vector (page_id, text_hash, model_id, embedding)
select page_id, %(text_hash)s, %(model_id)s, %(embedding)s from sitedex.document where page_id = %(page_id)s
on conflict (page_id, text_hash) do update set embedding = excluded.embedding

-- name: complete
with embedded as (
    select * from json_to_recordset(%(documents)s)
        as given (page_id bigint, digest bigint, text_hashes bigint[], redo text)
    where exists (select from sitedex.document where page_id = given.page_id offset 0)
), unused as (
    delete from sitedex.passage_vector
    where page_id = any(array(select page_id from embedded))
        and (page_id, text_hash) not in (select page_id, unnest(text_hashes) from embedded)
)
insert into sitedex.embedded_document (page_id, model_id, digest, text_hashes, redo)
select page_id, %(model_id)s::integer, digest, text_hashes, redo from embedded
on conflict (page_id) do update
set digest = excluded.digest, text_hashes = excluded.text_hashes, redo = excluded.redo
returning page_id

-- name: is_being_indexed
select exists (
    select from pg_stat_progress_create_index
    where datname = current_database() and relid = 'sitedex.passage_vector'::regclass
)

-- name: index_statements
-- Drops the indexes of former models, and this model's if it is unusable. Then builds this model's. Each site has its
-- own index, so that other sites' passages never crowd out its results.
select 'drop index concurrently if exists sitedex.' || relname
from pg_index join pg_class on pg_class.oid = indexrelid
left join sitedex.embedding_model as model on relname = 'passage_vector_hnsw_' || model.id
where indrelid = 'sitedex.passage_vector'::regclass and starts_with(relname, 'passage_vector_hnsw_')
    and (model.id is null or model.id = %(model_id)s::integer and not sitedex.has_vector_index(model))
union all
select concat(
    'create index concurrently passage_vector_hnsw_', id, ' on sitedex.passage_vector using hnsw (',
    sitedex.indexed_vector(dimensions), ' ', sitedex.pgvector_schema(), '.', type, '_ip_ops) where model_id = ', id
)
from sitedex.embedding_model as model, sitedex.index_form(dimensions)
where id = %(model_id)s::integer and not sitedex.has_vector_index(model)
    and exists (select from sitedex.passage_vector where model_id = model.id offset %(smallest)s::integer - 1)
