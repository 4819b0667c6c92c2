-- Which documents match a query, and the most that each can score.

drop type if exists sitedex.candidate, sitedex.candidates cascade;

create type sitedex.candidate as (
    page_id bigint,
    bound double precision,  -- It scores no more than this.
    may_have_pairs boolean,
    factor double precision  -- For its score, from sitedex.lowered(). The bound includes it.
);

create type sitedex.candidates as (
    best sitedex.candidate[],  -- Highest bound first.
    seen bigint,  -- How many matches the postings led to.
    is_complete boolean  -- Those are all the matches.
);

-- The part of a match's condition that needs no text. With no word to search for, it is just the filters.
create or replace function sitedex.index_condition(query sitedex.query, filters sitedex.filters) returns text
language plpgsql stable as $$
begin
    return filters.condition || query.required || query.excluded || case
        when query.required <> '' or query.word_count = 0 then ''
        else format(' and impacts && %L::bigint[]', array(
            select impact from unnest(query.scored), sitedex.impact_keys(id, tiers) where tier > 0
        ))
    end;
end
$$;

create or replace function sitedex.match_condition(query sitedex.query, filters sitedex.filters) returns text
language sql stable as $$
    select sitedex.index_condition(query, filters) || query.checks
$$;

-- Up to `wanted` of the documents that meet a condition, in no order. Null is no limit.
create or replace function sitedex.some_documents(condition text, wanted bigint) returns bigint[]
language plpgsql stable as $$
declare
    page_ids bigint[];
begin
    execute format('select array(select page_id from sitedex.index_entry where %s limit $1)', condition)
    into page_ids using wanted;
    return page_ids;
end
$$;

-- Those of a few documents that meet a condition. Their rows are read, which is quicker than asking the index.
create or replace function sitedex.passing(page_ids bigint[], condition text) returns bigint[]
language plpgsql stable as $$
begin
    execute format($sql$
        select array(
            select page_id from (select * from sitedex.index_entry where page_id = any($1) offset 0) as entry where %s
        )
    $sql$, condition) into page_ids using page_ids;
    return page_ids;
end
$$;

-- Reads up to `budget` postings, the most valuable first; null is no limit. Only those that pass the filters count.
-- A document's bound is the sum of its postings' gains, and of what the unread postings could add.
create or replace function sitedex.read_postings(
    query sitedex.query, filters sitedex.filters, budget bigint, wanted bigint
) returns sitedex.candidates
language plpgsql stable set enable_sort = off as $$
declare
    probes constant sitedex.probe[] := sitedex.probes(query);
    -- Of a slot's alternatives only the best counts. To add them up is quicker, and gives a looser bound.
    contested constant bigint[] := array(
        select slot from unnest(query.scored) where tiers > 1
        group by slot having count(*) > 1 order by count(*) desc limit 8
    );
    condition text := filters.condition || query.required || query.excluded;
    quoted constant double precision := (
        select coalesce(sum(weight), 0) from unnest(query.phrases) where bucket is null
    );
    read record;
    unread double precision;
begin
    -- Each probe would check a long condition anew, so its documents are listed once instead.
    if length(condition)::bigint * cardinality(probes) > 200000 then
        condition := format('(page_id in (select page_id from sitedex.index_entry where %s)) is true', condition);
    end if;
    execute format($sql$
        with holder as materialized (
            select page_id, ($5 + coalesce(sum(gain) filter (where slot <> all($4)), 0) %4$s) * boost as bound,
                count(bucket) > 0 as may_have_pairs, count(*)::integer as postings, max(number) as last_probe
            from (
                select page_id, boost, slot, gain, bucket, number
                from unnest($1) with ordinality as probe (slot, gain, keys, bucket, number), lateral (
                    select page_id, boost from sitedex.index_entry where bucket is null and impacts && keys and %1$s
                    union all
                    select page_id, boost from sitedex.index_entry
                    where bucket is not null and pairs @> array[bucket] and impacts && keys and %1$s
                    offset 0
                ) as entry
                limit $2
            ) as posting
            group by page_id, boost
        )
        select count(*) as seen, (sum(postings) = $2) is not true as is_complete, max(last_probe) as last_probe,
            array(
                select (page_id, bound, may_have_pairs, 1)::sitedex.candidate
                from (select * from holder order by bound desc, page_id %2$s) as best
                where %3$s
                limit $3
            ) as best
        from holder
    $sql$,
        condition,
        case query.checks when '' then 'limit $3' else 'offset 0' end,
        case query.checks when '' then 'true' else format(
            'exists (select from sitedex.index_entry where page_id = best.page_id %s offset 0)', query.checks
        ) end,
        (
            select string_agg(format('+ coalesce(max(gain) filter (where slot = %s), 0)', slot), '')
            from unnest(contested) as slot
        )
    ) into read using probes, budget, wanted, contested, quoted;
    -- With one word, an unread posting can add nothing to a document that has been seen.
    if read.is_complete or query.word_count = 1 then
        return (read.best, read.seen, read.is_complete)::sitedex.candidates;
    end if;

    select sum(gain) into unread
    from (select max(gain) as gain from unnest(probes[read.last_probe:]) group by slot) as of_slots;
    return (
        array(
            select (page_id, bound + unread * boost, true, 1)::sitedex.candidate
            from unnest(read.best), lateral (
                select boost from sitedex.index_entry as entry where entry.page_id = unnest.page_id offset 0
            ) as entry
            order by bound + unread * boost desc, page_id
        ),
        read.seen, false
    )::sitedex.candidates;
end
$$;

-- The matches that may be among the best.
create or replace function sitedex.candidates_for(query sitedex.query, filters sitedex.filters)
returns sitedex.candidates
language plpgsql stable as $$
declare
    few constant integer := 50;
    page_ids bigint[];
    read sitedex.candidates;
begin
    -- If few documents meet the conditions, scoring them all is quicker than reading postings.
    if query.required <> '' or filters.reads_rows then
        page_ids := sitedex.some_documents(sitedex.index_condition(query, filters), few + 1);
        if cardinality(page_ids) <= few then
            page_ids := sitedex.passing(page_ids, 'true' || query.checks);
            return (sitedex.as_candidates(page_ids), cardinality(page_ids), true)::sitedex.candidates;
        end if;
    end if;
    -- The best documents for one word are in its top tiers. For several words they may lie in lower tiers.
    read := sitedex.read_postings(
        query, filters, case query.word_count when 1 then 1200 else greatest(300 * query.word_count, 7000) end,
        -- Phrases are checked until the total is known to be above 1,000, so that none is checked twice.
        case query.checks when '' then sitedex.most_candidates() else 1001 end
    );
    if query.checks <> '' then
        read.is_complete := read.is_complete and cardinality(read.best) <= 1000;
        read.seen := cardinality(read.best);
    end if;
    read.best := read.best[:sitedex.most_candidates()];
    return read;
end
$$;

create or replace function sitedex.most_candidates() returns integer
language sql immutable parallel safe return 150;

-- How many documents match. Above 1,000 it may be an estimate.
create or replace function sitedex.total(
    query sitedex.query, filters sitedex.filters, candidates sitedex.candidates, out total bigint, out is_exact boolean
)
language plpgsql stable as $$
declare
    sample_size constant integer := 200;
    page_ids bigint[];
    at_least bigint;
    at_most bigint;
begin
    is_exact := candidates.is_complete;
    if is_exact then
        total := candidates.seen;
    elsif query.checks <> '' then
        page_ids := sitedex.some_documents(sitedex.index_condition(query, filters), null);
        select round(cardinality(page_ids) * cardinality(sitedex.passing(array_agg(page_id), 'true' || query.checks))
            / count(*)::float8)
        into total
        from generate_series(1, cardinality(page_ids), greatest(cardinality(page_ids) / sample_size, 1)) as place,
            lateral (select page_ids[place]) as sample (page_id)
        having count(*) > 0;
        total := greatest(total, candidates.seen);
        if total > 1000 then
            return;
        end if;
    elsif filters.is_by_site_only and query.required || query.excluded = '' then
        -- Assumes that the terms are independent. It is used only if the limits keep it within a factor of two.
        select round(size * (1 - exp(sum(ln(greatest(1 - documents / size, 1e-9)))))),
            greatest(candidates.seen, max(documents)), least(size, sum(documents))
        into total, at_least, at_most
        from unnest(query.scored), sitedex.term_statistics(id, filters.site_ids), (
            select sum(documents)::float8 from sitedex.collection where site_id = any(filters.site_ids)
        ) as searched (size)
        where documents > 0
        group by size;
        if at_least = at_most or at_least > 1000 and at_most <= 4 * at_least then
            total := least(greatest(total, at_least, (at_most + 1) / 2), 2 * at_least, at_most);
            is_exact := at_least = at_most;
            return;
        end if;
    end if;
    if not is_exact then
        execute 'select count(*), true from sitedex.index_entry where ' || sitedex.match_condition(query, filters)
        into total, is_exact;
    end if;
end
$$;
