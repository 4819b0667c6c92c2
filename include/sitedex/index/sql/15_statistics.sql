-- Keeps `collection`, `term` and `word` in step with `document`, in the transaction that changes it.

-- A positive hash whose lowest five bits are left free for the impact tier. index/impacts.py has it too.
create or replace function sitedex.term_id(stemmer text, lexeme text) returns bigint
language sql stable parallel safe as $$
    select ('x' || encode(substr(sha256(convert_to(stemmer || ' ' || lexeme, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint
        & 9223372036854775776
$$;

create or replace function sitedex.p(name text) returns float8 language sql stable as $$
 select coalesce(nullif(current_setting('tune.' || name, true), ''), '{"part":0.15,"exact":0,"noise":0.75,"joined":1,"mark":0.8,"pair":0.35,"noisepair":1.5,"long":4,"head":30,"heading":0.6,"hlen":30,"title":0.4,"tlen":60,"link":0.6,"page":0.5,"context":0.5,"b":0.4,"pb":0.75}'::jsonb ->> name)::float8
$$;

create or replace function sitedex.count_documents() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp set jit = off set work_mem = '32MB' as $$
begin
    perform from sitedex.site where id in (select site_id from added) order by id for no key update;

    insert into sitedex.collection as known (site_id, stemmer, documents, sections, words)
    select site_id, stemmer, count(*), sum(section_count), sum(round(word_count)::bigint) from added group by site_id, stemmer
    on conflict (site_id, stemmer) do update
    set documents = known.documents + excluded.documents, sections = known.sections + excluded.sections,
        words = known.words + excluded.words;

    insert into sitedex.term as known (id, site_id, documents, tiers)
    select impact & -32, site_id, count(*), bit_or(1::bigint << (impact & 31)::integer)
    from (select site_id, unnest(impacts) from added) as postings (site_id, impact)
    group by 1, 2
    order by 1, 2
    on conflict (id, site_id) do update
    set documents = known.documents + excluded.documents, tiers = known.tiers | excluded.tiers;
    return null;
end
$$;

-- Its plans outlive the time when the tables were small, so they are held to index look-ups.
create or replace function sitedex.discount_documents() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp set jit = off set work_mem = '32MB'
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off as $$
declare
    unused sitedex.term[];
    emptied record;
begin
    if not exists (select from removed) then
        return null;
    end if;
    perform from sitedex.site where id in (select site_id from removed) order by id for no key update;

    with lowered as (
        update sitedex.term set documents = term.documents - lost.documents
        from (
            select impact & -32, site_id, count(*)
            from (select site_id, unnest(impacts) from removed) as postings (site_id, impact)
            group by 1, 2
        ) as lost (id, site_id, documents)
        where (term.id, term.site_id) = (lost.id, lost.site_id)
        returning term, term.documents
    )
    select array_agg(term) into unused from lowered where documents = 0;
    delete from sitedex.term using unnest(unused) as gone where (term.id, term.site_id) = (gone.id, gone.site_id);
    -- A noise word may be in no document's terms, and queries must still know it.
    delete from sitedex.word using unnest(unused) as gone
    where (term_id, word.site_id) = (gone.id, gone.site_id) and not is_noise;

    update sitedex.collection
    set documents = collection.documents - lost.documents, sections = collection.sections - lost.sections,
        words = collection.words - lost.words
    from (
        select site_id, stemmer, count(*) as documents, sum(section_count) as sections, sum(round(word_count)::bigint) as words
        from removed group by 1, 2
    ) as lost
    where (collection.site_id, collection.stemmer) = (lost.site_id, lost.stemmer);
    for emptied in delete from sitedex.collection where documents = 0 returning site_id, stemmer loop
        delete from sitedex.word where (site_id, stemmer) = (emptied.site_id, emptied.stemmer);
    end loop;
    return null;
end
$$;

create or replace trigger count_inserted after insert on sitedex.document
referencing new table as added execute function sitedex.count_documents();

create or replace trigger count_updated after update on sitedex.document
referencing new table as added execute function sitedex.count_documents();

create or replace trigger discount_updated after update on sitedex.document
referencing old table as removed execute function sitedex.discount_documents();

create or replace trigger discount_deleted after delete on sitedex.document
referencing old table as removed execute function sitedex.discount_documents();
