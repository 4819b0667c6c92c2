-- The best passages. `find` ranks the documents, and each passage gets a share of its document's score.

drop type if exists sitedex.passage_share cascade;
create type sitedex.passage_share as (page_id bigint, number integer, share double precision);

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

-- Each passage gets what the whole page scores, as the best one does. So where a question has the title's words, the
-- first passages count although they use other words.
create or replace function sitedex.scores_with_page(query sitedex.query, document_id bigint, wanted integer)
returns table (passage integer, score double precision)
language sql stable as $$
    with own as (
        select * from sitedex.passage_scores(
            query.scored, query.phrases, document_id, wanted + sitedex.pair_passages()::bigint
        )
    )
    select passage, max(score) + coalesce((select score from own where passage = 0), 0)
    from (
        select * from own where passage > 0
        union all
        select number, 0 from sitedex.passage_place
        where page_id = document_id and number <= 3 and exists (
            select from (select title_lexemes from sitedex.index_entry where page_id = document_id offset 0) as entry,
                unnest(query.terms)
            where not is_noise and position(' ' || lexeme || ' ' in title_lexemes) > 0
        )
    ) as each
    group by passage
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
            select page_id, passage, (1 - weight) * score / nullif(max(score) over (partition by page_id), 0)
            from (select page_id from unnest(documents)) as document, sitedex.scores_with_page(query, page_id, wanted)
            union all select page_id, number, weight * share from unnest(by_meaning)
        ) as part (page_id, number, share)
        where share > 1e-9
        group by page_id, number
    ), scored as (
        -- A document that was found by its title or by links alone gives its first passage.
        select page_id, coalesce(number, 1) as number, place,
            score * coalesce(share / max(share) over (partition by page_id), 1) as score
        from unnest(documents) with ordinality as document (page_id, score, passage, place)
        left join share using (page_id)
        order by score desc, place, number
        limit 3 * wanted::bigint + 10
    ), best as (
        -- A passage that is only a heading gives its score to the next one with text.
        select page_id, shown.number, max(score) as score, place
        from scored, lateral (
            select number from sitedex.passage_place
            where page_id = scored.page_id and number >= scored.number and not is_only_heading
            order by number limit 1
        ) as shown
        group by page_id, shown.number, place
        order by score desc, place, shown.number
        limit wanted
    )
    select (select name from sitedex.site where id = site_id), url collate "default",
        url collate "default" || coalesce('#' || sitedex.as_fragment(anchor), ''),
        title, headings, passage.markdown, score, query.searched_for
    from (
        select page_id, array_agg(number) as numbers, array_agg(score) as scores, place
        from best group by page_id, place
    ) as chosen, sitedex.passages_of(page_id, numbers) as passage, lateral (
        select site_id, url, title, anchor, headings, scores[array_position(numbers, number)] as score
        from sitedex.document join sitedex.section using (page_id)
        where page_id = chosen.page_id and position = passage.section
        offset 0
    ) as document
    order by score desc, place, number;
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
set max_parallel_workers_per_gather = 0 set enable_memoize = off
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
