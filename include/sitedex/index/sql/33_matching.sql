-- Which documents match a query, and which of them are worth scoring.

-- The condition that every match meets. With no word to search for, that is all that the filters let through.
create or replace function sitedex.match_condition(query sitedex.query, filters sitedex.filters) returns text
language plpgsql stable as $$
begin
    return filters.condition || case
        when query.required <> '' or query.word_count = 0 then query.required
        else format(' and impacts && %L::bigint[]', array(
            select impact from unnest(query.scored), sitedex.impact_keys(id, tiers)
        ))
    end || query.checks;
end
$$;

-- Up to `wanted` of the documents that meet a condition, in no order.
create or replace function sitedex.some_documents(condition text, wanted bigint) returns bigint[]
language plpgsql stable as $$
declare
    page_ids bigint[];
begin
    execute format('select array(select page_id from sitedex.document where %s limit %s)', condition, wanted)
    into page_ids;
    return page_ids;
end
$$;

-- The `wanted` best matches by what their first `budget` postings add up to; null is no limit. The most valuable
-- tiers are read first, and only the postings of matches count against the budget.
create or replace function sitedex.promising_matches(
    query sitedex.query, filters sitedex.filters, budget bigint, wanted bigint,
    out page_ids bigint[], out seen bigint, out saw_all boolean
)
language plpgsql stable as $$
declare
    impacts bigint[];
    gains double precision[];
    condition text := filters.condition || query.required;
begin
    select array_agg(impact order by weight * tier desc, impact),
        array_agg(weight * tier order by weight * tier desc, impact)
    into impacts, gains
    from unnest(query.scored), sitedex.impact_keys(id, tiers);

    -- The index is asked for the whole condition with each key. Where both are long, what passes is hashed once instead.
    if cardinality(impacts)::bigint * length(condition) > 1000000 then
        condition := format(
            '(page_id in (select unnest(array(select page_id from sitedex.document where %s)))) is true', condition
        );
    end if;

    execute format($sql$
        select coalesce(array_agg(page_id order by estimate desc, page_id), '{}'), coalesce(min(seen), 0),
            min(postings) is distinct from $3
        from (
            select page_id, sum(gain) as estimate, count(*) over () as seen, sum(count(*)) over () as postings
            from (
                select page_id, gain * boost as gain
                from unnest($1, $2) as key (impact, gain), lateral (
                    select page_id, boost from sitedex.document where impacts @> array[impact] and %s offset 0
                ) as holder
                limit $3
            ) as posting
            group by page_id order by estimate desc, page_id limit $4
        ) as best
    $sql$, condition || query.checks)
    into page_ids, seen, saw_all using impacts, gains, budget, wanted;
end
$$;

-- The matches that may be among the best. `total` is null unless every match was read.
create or replace function sitedex.candidates(
    query sitedex.query, filters sitedex.filters, out page_ids bigint[], out total bigint, out at_least bigint
)
language plpgsql stable as $$
declare
    few constant integer := 1000;
    is_one_word constant boolean := (select count(*) from unnest(query.scored) where tiers <> 0) = 1;
    promising record;
begin
    -- If few documents meet the conditions, listing them is quicker than reading postings.
    if query.required <> '' or filters.reads_rows then
        page_ids := sitedex.some_documents(sitedex.match_condition(query, filters), few + 1);
        if cardinality(page_ids) <= few then
            total := cardinality(page_ids);
            return;
        end if;
    end if;
    promising := sitedex.promising_matches(query, filters, greatest(300 * query.word_count, case
        -- The best documents for one word are in its top tiers. For several words they may lie in lower tiers.
        when is_one_word or query.has_phrases then 1500
        when query.required <> '' then 4000
        else 10000
    end), 300);
    at_least := greatest(promising.seen, cardinality(page_ids));
    page_ids := promising.page_ids;
    total := case when promising.saw_all then promising.seen end;
end
$$;

-- For a query that has at least `at_least` matches. It counts them, unless that takes long and they are over 1,000.
create or replace function sitedex.total(
    query sitedex.query, filters sitedex.filters, at_least bigint, out total bigint, out is_exact boolean
)
language plpgsql stable as $$
begin
    if at_least > 1000 and query.has_phrases then
        total := at_least;
        is_exact := false;
    elsif at_least > 1000 and filters.is_by_site_only and query.required || query.checks = '' then
        -- Estimates the total, assuming that the terms are independent.
        select greatest(at_least, max(documents),
            round(size * (1 - exp(sum(ln(greatest(1 - documents / size, 1e-9))))))),
            count(*) = 1
        into total, is_exact
        from unnest(query.scored), sitedex.term_statistics(id, filters.site_ids) as statistics, (
            select sum(documents)::float8 from sitedex.collection where site_id = any(filters.site_ids)
        ) as searched (size)
        where unnest.tiers <> 0
        group by size;
    else
        execute 'select count(*), true from sitedex.document where ' || sitedex.match_condition(query, filters)
        into total, is_exact;
    end if;
end
$$;
