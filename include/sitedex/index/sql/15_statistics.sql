-- Keeps `collection`, `term` and `word` in step with `document`, in the transaction that changes it.

create or replace function sitedex.count_documents() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp set jit = off set work_mem = '32MB' as $$
begin
    perform from sitedex.site where id in (select site_id from added) order by id for no key update;

    insert into sitedex.collection as known
    select site_id, stemmer, count(*), sum(length::numeric) from added group by site_id, stemmer
    on conflict (site_id, stemmer) do update
    set documents = known.documents + excluded.documents, total_length = known.total_length + excluded.total_length;

    insert into sitedex.term as known
    select impact & -32, count(*), bit_or(1::bigint << (impact & 31)::integer)
    from (select unnest(impacts) from added) as postings (impact)
    group by 1
    order by 1
    on conflict (id) do update
    set documents = known.documents + excluded.documents, tiers = known.tiers | excluded.tiers;
    return null;
end
$$;

-- Its plans outlive the time when the tables were small, so they are held to index look-ups.
create or replace function sitedex.discount_documents() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp set jit = off set work_mem = '32MB'
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off as $$
declare
    unused bigint[];
    emptied record;
begin
    if not exists (select from removed) then
        return null;
    end if;
    perform from sitedex.site where id in (select site_id from removed) order by id for no key update;

    with lowered as (
        update sitedex.term set documents = term.documents - lost.documents
        from (
            select impact & -32, count(*) from (select unnest(impacts) from removed) as postings (impact) group by 1
        ) as lost (id, documents)
        where term.id = lost.id
        returning term.id, term.documents
    )
    select array_agg(id) into unused from lowered where documents = 0;
    delete from sitedex.term where id = any(unused);
    -- Noise words are in few documents' terms or none, and queries must still know them.
    delete from sitedex.word where term_id = any(unused) and not is_noise;

    update sitedex.collection
    set documents = collection.documents - lost.documents, total_length = collection.total_length - lost.length
    from (
        select site_id, stemmer, count(*) as documents, sum(length::numeric) as length from removed group by 1, 2
    ) as lost
    where (collection.site_id, collection.stemmer) = (lost.site_id, lost.stemmer);
    for emptied in delete from sitedex.collection where documents = 0 returning site_id, stemmer loop
        delete from sitedex.word where (site_id, stemmer) = (emptied.site_id, emptied.stemmer);
    end loop;
    return null;
end
$$;

-- Triggers fire in the order of their names, so an update adds before it takes away, and loses no word.
create or replace trigger count_inserted after insert on sitedex.document
referencing new table as added execute function sitedex.count_documents();

create or replace trigger count_updated after update on sitedex.document
referencing new table as added execute function sitedex.count_documents();

create or replace trigger discount_updated after update on sitedex.document
referencing old table as removed execute function sitedex.discount_documents();

create or replace trigger discount_deleted after delete on sitedex.document
referencing old table as removed execute function sitedex.discount_documents();
