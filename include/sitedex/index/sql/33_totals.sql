-- How many documents match. A large number is estimated from a sample, so its cost does not grow with the site.

-- The sample of a rate holds one in so many documents. It has an index key, which sorts between labels and terms.
create or replace function sitedex.samples() returns table (rate integer, key bigint)
language sql immutable parallel safe rows 3 as $$
    select rate, -32::bigint * rate from unnest('{512,64,8}'::integer[]) as rate
$$;

create or replace function sitedex.sample_keys(page_id bigint) returns bigint[]
language sql immutable parallel safe as $$
    select array(select key from sitedex.samples() where hashint8(page_id) % rate = 0 order by key)
$$;

-- From the smallest sample that has enough matches. Null if none has, so that the matches are few.
create or replace function sitedex.estimated_total(query sitedex.query, filters sitedex.filters) returns bigint
language plpgsql stable as $$
declare
    -- With fewer, an estimate could be off by a factor of two.
    fewest_hits constant integer := 50;
    -- A lower estimate could stand for 1,000 matches or fewer, whose total is promised to be exact.
    lowest_estimate constant integer := 1500;
    condition constant text := sitedex.match_condition(query, filters);
    sample record;
    hits bigint;
begin
    for sample in
        select * from sitedex.samples()
        where greatest(fewest_hits * rate, lowest_estimate) <= (
            select sum(documents) from unnest(query.scored), sitedex.term_statistics(id, filters.site_ids)
        )
        order by rate desc
    loop
        execute format(
            'select count(*) from sitedex.index_entry where impacts && %L and %s', array[sample.key], condition
        ) into hits;
        if hits >= fewest_hits and hits * sample.rate >= lowest_estimate then
            return hits * sample.rate;
        end if;
        -- So few hits leave a larger sample little chance, and it costs nearly as much as the exact count.
        exit when 2 * (hits + 1) * sample.rate < lowest_estimate;
    end loop;
    return null;
end
$$;

create or replace function sitedex.total(
    query sitedex.query, filters sitedex.filters, at_least bigint, out total bigint, out is_exact boolean
)
language plpgsql stable as $$
begin
    is_exact := true;
    -- The statistics have the total of a single term.
    if filters.is_by_site_only and query.required || query.excluded || query.checks = '' then
        select max(documents), case when sum(documents) = max(documents) then max(documents) end into at_least, total
        from unnest(query.scored), sitedex.term_statistics(id, filters.site_ids);
    end if;
    if total is null then
        total := sitedex.estimated_total(query, filters);
        is_exact := total is null;
    end if;
    if total is null then
        execute 'select count(*) from sitedex.index_entry where ' || sitedex.match_condition(query, filters) into total;
    end if;
    total := greatest(total, at_least);
end
$$;
