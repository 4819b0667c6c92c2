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
    total bigint,  -- Of all matches. If it is not exact, sitedex.read_postings() gives a lower limit.
    is_exact boolean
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

-- The same bounds for a list of all the matches, from their rows.
create or replace function sitedex.listed_candidates(query sitedex.query, page_ids bigint[]) returns sitedex.candidates
language plpgsql stable as $$
declare
    terms constant sitedex.scored_term[] := query.scored;
    phrases constant sitedex.scored_phrase[] := query.phrases;
begin
    return (array(
        with term as materialized (select * from unnest(terms)), phrase as materialized (select * from unnest(phrases))
        select (page_id, sum(gain) * boost, bool_or(is_pair), 1)::sitedex.candidate
        from (
            select page_id, boost, max(gain) as gain, bool_or(is_pair) as is_pair
            from (
                select page_id, boost, pairs, impacts || '{}'::bigint[] as impacts
                from sitedex.index_entry where page_id = any(page_ids) offset 0
            ) as entry, lateral (
                values (0, 0::float8, false)  -- A match may have no scored term.
                union all
                select slot, weight * coalesce(most, tier / sitedex.tiers_per_point()), false
                from (select *, impacts[width_bucket(id + 31, impacts)] as key from term offset 0) as nearest,
                    lateral (select key & 31) as own (tier)
                where key >= id
                union all
                select slot, weight, bucket is not null from phrase where bucket is null or bucket = any(pairs)
            ) as part (slot, gain, is_pair)
            group by page_id, boost, slot
        ) as of_slots
        group by page_id, boost
        order by sum(gain) * boost desc, page_id
        limit sitedex.most_candidates()
    ), cardinality(page_ids), true)::sitedex.candidates;
end
$$;

-- The matches that may be among the best, and the total.
create or replace function sitedex.candidates_for(query sitedex.query, filters sitedex.filters)
returns sitedex.candidates
language plpgsql stable as $$
declare
    -- The index joins required words in full, whatever the limit. So one call should list as many as need no estimate.
    few constant integer := case query.required when '' then 50 else 1000 end;
    page_ids bigint[];
    estimate bigint;
    read sitedex.candidates;
begin
    -- Each probe would ask the index for the conditions again. If few documents meet them, listing those is quicker.
    if query.required <> '' or filters.reads_rows then
        page_ids := sitedex.some_documents(sitedex.index_condition(query, filters), few + 1);
        if cardinality(page_ids) <= few then
            return sitedex.listed_candidates(query, sitedex.passing(page_ids, 'true' || query.checks));
        end if;
    end if;
    if query.required <> '' then
        estimate := sitedex.estimated_total(query, filters);
        if estimate is null then
            return sitedex.listed_candidates(
                query, sitedex.some_documents(sitedex.match_condition(query, filters), null)
            );
        end if;
    end if;
    -- The best documents for one word are in its top tiers. For several words they may lie in lower tiers.
    read := sitedex.read_postings(
        query, filters, case query.word_count when 1 then 1200 else greatest(300 * query.word_count, 5500) end,
        sitedex.most_candidates()
    );
    -- Documents are checked only until there are enough candidates.
    if query.checks <> '' then
        read.total := cardinality(read.best);
        read.is_exact := read.is_exact and read.total < sitedex.most_candidates();
    end if;
    if estimate is not null and not read.is_exact then
        read.total := greatest(read.total, estimate);
    elsif not read.is_exact then
        select * into read.total, read.is_exact from sitedex.total(query, filters, read.total);
    end if;
    return read;
end
$$;

create or replace function sitedex.most_candidates() returns integer
language sql immutable parallel safe return 150;
