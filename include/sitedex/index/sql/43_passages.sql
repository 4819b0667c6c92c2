-- The best passages. `find` ranks the documents, and each passage gets a share of its document's score.

drop type if exists sitedex.passage_share cascade;
create type sitedex.passage_share as (page_id bigint, number integer, share double precision);

-- The `wanted` sections that promise most, each with its score as a share of the best in its document.
create or replace function sitedex.section_shares(query sitedex.query, documents sitedex.ranked[], wanted bigint)
returns table (page_id bigint, section integer, share double precision)
language sql stable as $$
    with term as materialized (select slot, needle, weight from unnest(query.scored))
    select page_id, position, share
    from (
        select page_id, position, score, strength / max(strength) over (partition by page_id) as share
        from unnest(documents) as document, lateral (
            select position, word_count, body || '' as body, heading, context
            from sitedex.section where section.page_id = document.page_id and position > 0
            offset 0
        ) as section, lateral (
            select sum(best) from (
                select max(weight * (
                    sitedex.saturated(
                        sitedex.occurrences(needle, body) / sitedex.length_norm(
                            least(word_count, 1000), sitedex.usual_passage_words(), sitedex.length_effect()
                        ) + sitedex.passage_context_mentions() * sign(strpos(context, needle))
                    ) + sitedex.heading_weight() * sign(strpos(heading, needle))
                )) as best
                from term group by slot
            ) as of_slots
        ) as total (strength)
        where strength > 1e-9
    ) as shares
    order by score * share desc, page_id, position
    limit wanted
$$;

-- A passage in lower case; and its words, each between two spaces of its own.
create or replace function sitedex.comparable_forms(markdown text, out folded text, out spaced text)
language plpgsql immutable as $$
begin
    folded := sitedex.fold(sitedex.without_link_targets(markdown));
    spaced := regexp_replace(' ' || folded collate "C" || ' ', '[\u0001-/:-@[-`{-\u00bf\u2000-\u206f]+', '  ', 'g');
end
$$;

-- Passages have no lexemes of their own. Those of one section are compared by the spellings of the query's terms.
create or replace function sitedex.shares_by_words(
    query sitedex.query, documents sitedex.ranked[], site_ids integer[], wanted bigint
) returns sitedex.passage_share[]
language plpgsql stable as $$
begin
    return array(
        with spelling as materialized (
            select distinct slot, weight, word collate "C" as word
            from unnest(query.scored) as term, lateral (
                select word from sitedex.word where term_id = term.id and site_id + 0 = any(site_ids) offset 0
            ) as known
            where tiers <> 0
        ), passage as (
            select page_id, number, section, markdown, shares[array_position(positions, section)] as section_share,
                count(*) over (partition by page_id, section) > 1 as has_rivals
            from (
                select page_id, array_agg(section) as positions, array_agg(share) as shares
                from sitedex.section_shares(query, documents, wanted) group by page_id
            ) as document, sitedex.passages_of(page_id, positions)
        ), measured as (
            select page_id, number, section, section_share, case when has_rivals then (
                select sum(best) from (
                    select max(weight * sitedex.saturated(
                        sitedex.occurrences(' ' || word || ' ', spaced collate "C")
                        + sitedex.inner_mentions() * sitedex.occurrences(word, folded)
                    )) as best
                    from sitedex.comparable_forms(markdown), spelling
                    group by slot
                ) as of_slots
            ) end as strength
            from passage
        )
        select (
            page_id, number, section_share * case
                when max(strength) over in_section > 1e-9 then strength / max(strength) over in_section
                else (number = min(number) over in_section)::integer
            end
        )::sitedex.passage_share
        from measured
        window in_section as (partition by page_id, section)
    );
end
$$;

-- From 1 for a document's nearest passage, to 0 for one that is as far as the farthest of all these documents.
create or replace function sitedex.shares_by_meaning(embedding real[], documents sitedex.ranked[])
returns sitedex.passage_share[]
language plpgsql stable as $$
declare
    shares sitedex.passage_share[];
begin
    execute format($sql$
        select array(
            select (page_id, number, coalesce(
                (similarity - min(similarity) over ())
                    / nullif(max(similarity) over (partition by page_id) - min(similarity) over (), 0),
                1
            ) ^ 2)::sitedex.passage_share
            from (
                select page_id as id, text_hashes from sitedex.embedded_document as embedded
                where page_id = any($2)
                    and digest = (select digest from sitedex.document where page_id = embedded.page_id)
            ) as embedded, unnest(text_hashes) with ordinality as passage (hash, number), lateral (
                select page_id, -%s as similarity from sitedex.passage_vector where (page_id, text_hash) = (id, hash)
                offset 0
            ) as stored
        )
    $sql$, sitedex.vector_distance('embedding'))
    into shares using embedding, array(select page_id from unnest(documents));
    return shares;
end
$$;

create or replace function sitedex.best_passages(
    page sitedex.result_page, filters sitedex.filters, embedding real[], wanted integer
) returns setof sitedex.passage
language plpgsql stable as $$
#variable_conflict use_column
declare
    query constant sitedex.query := page.query;
    documents constant sitedex.ranked[] := array(
        select (page_id, coalesce(score, 0), null)::sitedex.ranked from unnest(page.matches)
    );
    weight double precision := 0;
    by_meaning sitedex.passage_share[];
begin
    if embedding is not null then
        weight := sitedex.weight_of_meaning(query);
        by_meaning := sitedex.shares_by_meaning(embedding, documents);
    end if;

    return query
    with share as (
        select page_id, number, sum(share) as share
        from (
            select page_id, number, (1 - weight) * share as share
            from unnest(sitedex.shares_by_words(query, documents, filters.site_ids, 3 * wanted::bigint))
            union all select page_id, number, weight * share from unnest(by_meaning)
        ) as part
        where share > 1e-9
        group by page_id, number
    ), best as (
        -- A document that was found by its title or by links alone gives its first passage.
        select page_id, coalesce(number, 1) as number, place,
            score * coalesce(share / max(share) over (partition by page_id), 1) as score
        from unnest(documents) with ordinality as document (page_id, score, section, place)
        left join share using (page_id)
        order by score desc, place, number
    )
    select (select name from sitedex.site where id = site_id), url collate "default",
        url collate "default" || coalesce('#' || sitedex.as_fragment(anchor), ''),
        title, headings, passage.markdown, score, query.searched_for
    from (
        select page_id, array_agg(number) as numbers, array_agg(score) as scores, min(place) as place
        from (select * from best limit 2 * wanted::bigint) as best group by page_id
    ) as chosen, sitedex.passages_of(page_id, null) as passage, lateral (
        select site_id, url, title, anchor, headings, scores[array_position(numbers, number)] as score
        from sitedex.document join sitedex.section using (page_id)
        where page_id = chosen.page_id and position = passage.section
        offset 0
    ) as document
    where number = any(numbers)
    order by score desc, place, number
    limit wanted;
end
$$;

create or replace function sitedex.passages(
    query text,
    site text default null,
    filters jsonb default '{}',
    embedding real[] default null,
    max_results integer default 10,
    correct boolean default true
) returns setof sitedex.passage
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off set work_mem = '32MB'
set max_parallel_workers_per_gather = 0
as $$
declare
    checked constant sitedex.filters := sitedex.checked_filters(site, filters);
    unit_vector constant real[] := sitedex.checked_embedding(embedding, checked.site_ids);
    wanted constant integer := coalesce(max_results, 10);
    page constant sitedex.result_page := sitedex.results(
        query, checked, false, 'any', 'relevance', unit_vector, wanted, 0, correct is not false
    );
begin
    return query select * from sitedex.best_passages(page, checked, unit_vector, wanted);
end
$$;
