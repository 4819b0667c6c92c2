-- The order of the matches.

drop type if exists sitedex.ranked cascade;
create type sitedex.ranked as (page_id bigint, score double precision, passage integer);

-- What a query scores in a document as a whole, which is passage 0, and in its `wanted` best passages.
-- The cost follows the number of mentions. store/schema/3_index.sql tells how they are packed.
create or replace function sitedex.passage_scores(
    terms sitedex.scored_term[], phrases sitedex.scored_phrase[], document_id bigint, wanted bigint
) returns table (passage integer, score double precision)
language sql stable as $$
    select passage, score + case when passage = 0 or phrases = '{}' then 0 else (
        select coalesce(sum(weight), 0) from (
            select max(weight) as weight
            from (
                select substr(entry.wording, 3 * starts[passage] + 1, 3 * (starts[passage + 1] - starts[passage]))
                offset 0
            ) as own (text), unnest(phrases) as phrase
            where bucket is not null and position(phrase.wording in text) > 0
            group by slot
        ) as of_slots
    ) end
    from (
        select impacts || '{}'::bigint[] as impacts, term_scores || '{}'::integer[] as term_scores,
            mentions || '{}'::integer[] as mentions, wording,
            case when phrases <> '{}' then passage_starts || '{}'::integer[] end as starts
        from sitedex.index_entry where page_id = document_id
        offset 0
    ) as entry, lateral (
        select passage, sum(score) / sitedex.steps_per_point() as score
        from (
            select mention >> 8 as passage, max(weight * (mention & 255)) as score
            from (
                select slot, weight, unnest(
                    (term_scores[place] & 255) || mentions[(term_scores[place - 1] >> 8) + 1 : term_scores[place] >> 8]
                ) as mention
                from (
                    select slot, id, weight, width_bucket(id + 31, impacts) as place from unnest(terms) offset 0
                ) as term
                where impacts[place] >= id
                union all
                -- A quoted phrase counts where it first stands, so that the result shows it.
                select slot, weight, number << 8 | sitedex.steps_per_point()::integer
                from unnest(phrases) as phrase,
                    width_bucket((position(phrase.wording in entry.wording) + 2) / 3 - 1, starts) as number
                where bucket is null and number between 1 and cardinality(starts) - 1
            ) as mentioned
            group by 1, slot
        ) as of_slots
        group by passage
        order by passage > 0, 2 desc, passage
        limit wanted + 1
    ) as best
$$;

-- A document scores what its best passage does, plus what the whole page adds, times its boost.
create or replace function sitedex.scores(query sitedex.query, candidates sitedex.candidate[]) returns sitedex.ranked[]
language plpgsql stable as $$
declare
    terms constant sitedex.scored_term[] := query.scored;
    phrases constant sitedex.scored_phrase[] := query.phrases;
    quoted constant sitedex.scored_phrase[] := array(select each from unnest(phrases) as each where bucket is null);
begin
    return array(
        select (
            page_id,
            least(bound, total * factor * (select boost from sitedex.index_entry where page_id = candidate.page_id)),
            best
        )::sitedex.ranked
        from (
            select *, case when may_have_pairs then phrases else quoted end as sought from unnest(candidates) offset 0
        ) as candidate, lateral (
            select coalesce(sum(score) filter (where passage = 0), 0)
                    + coalesce(max(score) filter (where passage > 0), 0),
                -- The best passage, and of equal ones the first.
                coalesce(-(max(array[score, -passage]) filter (where passage > 0))[2], 1)
            from (
                select * from sitedex.passage_scores(terms, sought, page_id, sitedex.pair_passages()::bigint) offset 0
            ) as part
        ) as scored (total, best)
    );
end
$$;

-- Documents about which nothing is known yet.
create or replace function sitedex.as_candidates(page_ids bigint[]) returns sitedex.candidate[]
language sql immutable parallel safe as $$
    select array(select (unnest(page_ids), 'Infinity', true, 1)::sitedex.candidate)
$$;

-- Best first. Of the matches `page_ids`, one that others name as canonical comes just before the best of those.
create or replace function sitedex.in_order(scores sitedex.ranked[], page_ids bigint[]) returns sitedex.ranked[]
language plpgsql stable as $$
begin
    return array(
        select (each.page_id, max(each.score), max(each.passage))::sitedex.ranked
        from unnest(scores) as scored, lateral (
            select * from sitedex.page where id = page_id offset 0
        ) as page, lateral (
            select page_id, score, passage, url
            union all
            select canonical.page_id, score * sitedex.canonical_lead(), null, canonical.url
            from sitedex.document as canonical
            where canonical_url collate "C" <> page.url and canonical.page_id + 0 = any(page_ids)
                and (canonical.site_id, canonical.url) = (page.site_id, canonical_url collate "C")
        ) as each
        group by each.page_id, each.url
        order by max(each.score) desc, each.url, each.page_id
    );
end
$$;

-- At least the first `wanted` matches, best first. Candidates are scored until no other can reach those.
-- The order does not depend on `wanted`, so pages of results never overlap.
create or replace function sitedex.best_matches(
    query sitedex.query, filters sitedex.filters, candidates sitedex.candidates, wanted bigint
) returns sitedex.ranked[]
language plpgsql stable as $$
declare
    page_ids constant bigint[] := array(select page_id from unnest(candidates.best));
    ordered constant sitedex.candidate[] := sitedex.lowered(query, filters, candidates.best, page_ids);
    batch sitedex.candidate[] := ordered[:least(wanted, cardinality(page_ids)) + 2];
    scores sitedex.ranked[] := '{}';
    to_beat double precision;
begin
    while batch <> '{}' loop
        scores := scores || sitedex.scores(query, batch);
        to_beat := (select score from unnest(scores) order by score desc offset greatest(wanted - 1, 0) limit 1);
        batch := array(
            select candidate
            from unnest(ordered[cardinality(scores) + 1 : 2 * cardinality(scores)]) as candidate
            where bound >= to_beat
        );
    end loop;
    scores := sitedex.in_order(scores, page_ids);
    if wanted <= cardinality(page_ids) or candidates.is_exact and candidates.total = cardinality(page_ids) then
        return scores;
    end if;
    -- Further results follow in the order of their bounds, with the lowest exact score, and no passage yet.
    return scores || array(
        select (page_id, scores[cardinality(scores)].score, null)::sitedex.ranked
        from unnest((sitedex.read_postings(query, filters, null, wanted + cardinality(page_ids))).best)
        where page_id <> all(page_ids)
    );
end
$$;

-- The first `wanted` matches in another order than that of their scores, and how many there are.
create or replace function sitedex.sorted_matches(
    query sitedex.query, filters sitedex.filters, sort text, wanted bigint,
    out matches sitedex.ranked[], out total bigint
)
language plpgsql stable as $$
begin
    execute format(
        $sql$
            select array_agg((page_id, null, null)::sitedex.ranked order by key, url, page_id), coalesce(min(total), 0)
            from (
                select page_id, %s as key, url, count(*) over () as total from sitedex.index_entry where %s
                order by key, url, page_id limit %s
            ) as sorted
        $sql$,
        case sort
            when 'newest' then '-date_part(''epoch'', published_at)'
            when 'oldest' then 'published_at'
            when 'nearest' then
                format('sitedex.distance_km(%L, %L, latitude, longitude)', filters.near_lat, filters.near_lon)
            else '-boost'
        end,
        sitedex.match_condition(query, filters), wanted
    ) into matches, total;
end
$$;

create or replace function sitedex.pin_key(query text) returns text
language sql immutable as $$
    select string_agg(sitedex.unaccented(word), ' ') from sitedex.words(left(query, 2000)) as word
$$;

-- The documents that their sites pin to this query, and that the filters let through.
create or replace function sitedex.pinned_documents(typed text, filters sitedex.filters) returns bigint[]
language plpgsql stable as $$
declare
    key text;
    page_ids bigint[];
    passing bigint[];
begin
    if not exists (select from sitedex.pin where site_id = any(filters.site_ids)) then
        return '{}';
    end if;
    key := sitedex.pin_key(typed);
    page_ids := array(
        select page_id from sitedex.pin, lateral (
            select page_id from sitedex.document where (site_id, url) = (pin.site_id, pin.url) offset 0
        ) as document
        where query = key and site_id = any(filters.site_ids)
        order by position, site_id
    );
    if page_ids = '{}' then
        return page_ids;
    end if;
    passing := sitedex.passing(page_ids, filters.condition);
    return array(select page_id from unnest(page_ids) as page_id where page_id = any(passing));
end
$$;
