-- Keeps `collection`, `term` and `word` in step with `index_entry`, in the transaction that changes it.
--
-- A site's documents share most terms, so only one transaction at a time can update the counts. That is delayed until
-- the commit, or until the writer asks for it, so that several workers can write documents at once.

-- A positive hash whose lowest five bits are left free for the impact tier. index/term_ids.py has it too.
create or replace function sitedex.term_id(stemmer text, lexeme text) returns bigint
language sql stable parallel safe as $$
    select ('x' || encode(substr(sha256(convert_to(stemmer || ' ' || lexeme, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint
        & 9223372036854775776
$$;

create or replace function sitedex.note_statistics() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp set jit = off set work_mem = '32MB' as $$
declare
    added constant text := 'select 1 as sign, site_id, stemmer, impacts from added';
    removed constant text := 'select -1 as sign, site_id, stemmer, impacts from removed';
begin
    execute format(
        $query$
        with changed as not materialized (%s),
        postings as (
            -- What a new version of a document shares with its old one cancels out.
            select site_id, stemmer, impact, sum(sign) as documents
            from (select site_id, stemmer, sign, unnest(impacts) as impact from changed) as each
            where impact < 0 or impact & 31 > 0  -- Names are not counted.
            group by impact, site_id, stemmer having sum(sign) <> 0
        ), terms as (
            select site_id, stemmer, impact & -32 as id, sum(documents) as documents,
                bit_or((documents > 0)::integer::bigint << (impact & 31)::integer) as tiers
            from postings group by 3, 1, 2
        )
        insert into sitedex.pending_statistics (
            site_id, stemmer, documents, term_ids, term_documents, term_tiers
        )
        select *
        from (
            select site_id, stemmer, sum(sign) from changed group by 1, 2
        ) as totals
        left join (
            select site_id, stemmer, array_agg(id), array_agg(documents), array_agg(tiers) from terms group by 1, 2
        ) as lists using (site_id, stemmer)
        order by site_id
        $query$,
        case tg_op when 'INSERT' then added when 'DELETE' then removed else added || ' union all ' || removed end
    );
    return null;
end
$$;

-- Its plans are cached while the tables are still small, so the settings force index look-ups.
create or replace function sitedex.apply_statistics() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp set jit = off
set work_mem = '32MB' set enable_seqscan = off as $$
declare
    unused bigint[];
    remaining integer;
begin
    perform pg_advisory_xact_lock(hashtext('sitedex.statistics'), new.site_id);

    with counted as (
        insert into sitedex.term as known (id, site_id, documents, tiers)
        select id, new.site_id, documents, tiers
        from unnest(new.term_ids, new.term_documents, new.term_tiers) as change (id, documents, tiers)
        order by id
        on conflict (id, site_id) do update
        set documents = known.documents + excluded.documents, tiers = known.tiers | excluded.tiers
        returning id, documents
    )
    select array_agg(id) into unused from counted where documents = 0;
    delete from sitedex.term where id = any (unused) and site_id = new.site_id;
    -- Noise words stay even if no document has their term, because queries must recognise them.
    delete from sitedex.word where term_id = any (unused) and site_id = new.site_id and not is_noise;

    insert into sitedex.collection as known (site_id, stemmer, documents)
    values (new.site_id, new.stemmer, new.documents)
    on conflict (site_id, stemmer) do update
    set documents = known.documents + excluded.documents
    returning documents into remaining;
    if remaining = 0 then
        delete from sitedex.collection where (site_id, stemmer) = (new.site_id, new.stemmer);
        delete from sitedex.word where (site_id, stemmer) = (new.site_id, new.stemmer);
    end if;

    delete from sitedex.pending_statistics where id = new.id;
    return null;
end
$$;

create or replace trigger note_inserted after insert on sitedex.index_entry
referencing new table as added execute function sitedex.note_statistics();

create or replace trigger note_updated after update on sitedex.index_entry
referencing old table as removed new table as added execute function sitedex.note_statistics();

create or replace trigger note_deleted after delete on sitedex.index_entry
referencing old table as removed
when (current_setting('sitedex.has_dropped_statistics', true) is distinct from 'on')
execute function sitedex.note_statistics();

drop trigger if exists apply_statistics on sitedex.pending_statistics;
create constraint trigger apply_statistics after insert on sitedex.pending_statistics
initially deferred for each row execute function sitedex.apply_statistics();
