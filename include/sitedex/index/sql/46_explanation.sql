-- Why a document stands where it does. Every number comes from the functions that rank, given a part of the query.

-- What each slot of the query gives a document: as a whole, and in the passage `best`. Null where it has no mention.
create or replace function sitedex.slot_gains(query sitedex.query, document_id bigint, best integer)
returns table (slot bigint, in_page double precision, in_passage double precision)
language plpgsql stable as $$
#variable_conflict use_column
declare
    every_passage constant bigint := 2147483647;
begin
    return query
    select slot, max(score) filter (where passage = 0), max(score) filter (where passage = best)
    from (select slot, array_agg(term) as terms from unnest(query.scored) as term group by slot) as of_slots,
        sitedex.passage_scores(terms, '{}', document_id, every_passage)
    group by slot
    union all
    -- A phrase is sought only in passages that have a word, so it gives what it adds to the words.
    select slot, null, (
        select score from sitedex.passage_scores(query.scored, phrases, document_id, every_passage) where passage = best
    ) - coalesce((
        select score from sitedex.passage_scores(query.scored, '{}', document_id, every_passage) where passage = best
    ), 0)
    from (select slot, array_agg(phrase) as phrases from unnest(query.phrases) as phrase group by slot) as of_slots;
end
$$;

-- Each word of the query, and each pair or phrase that gives the document something, in the order of the query.
create or replace function sitedex.named_gains(query sitedex.query, document_id bigint, best integer) returns jsonb
language plpgsql stable as $$
begin
    return (
        with typed as (
            select (word).*, id, lexeme, is_noise from unnest(query.terms) where not (word).is_excluded
        ), scored as (
            select slot, id, weight from unnest(query.scored)
        ), names as (
            -- A word that repeats an earlier one's term is scored in the earlier slot.
            select slot, min(kind) as kind, min(word) as words, bool_and(is_noise) as is_noise
            from typed where not is_in_pair group by slot
            having slot in (select slot from scored) or not bool_or(id in (select id from scored))
            union all
            select distinct one.slot + shift * sitedex.pair_slots(), pair.kind, one.word || ' ' || other.word, false
            from typed as one join typed as other on other.first_place = one.first_place + 1,
                (values (1, 'title_pair'), (2, 'heading_pair'), (3, 'text_pair')) as pair (shift, kind)
            where one.kind = 'word' and other.kind = 'word'
            union all
            select clause + 4 * sitedex.pair_slots(), 'phrase', string_agg(word, ' ' order by slot), false
            from (select distinct clause, slot, word from typed where is_quoted and kind = 'word') as quoted
            group by clause
            union all
            select 0, 'whole_name', query.text, false
        )
        select coalesce(jsonb_agg(gain order by slot = 0, slot), '[]')
        from (
            select slot, kind, words, is_noise, in_page, in_passage,
                (select max(weight) from scored where slot = names.slot and kind = 'word') as weight,
                coalesce(is_in_title, false) as is_in_title, coalesce(is_in_links, false) as is_in_links
            from names left join sitedex.slot_gains(query, document_id, best) using (slot), lateral (
                select bool_or(position(' ' || lexeme || ' ' in title_lexemes) > 0) as is_in_title,
                    bool_or(position(' ' || lexeme || ' ' in link_lexemes) > 0) as is_in_links
                from typed, sitedex.index_entry where slot = names.slot and page_id = document_id
            ) as places
            where kind = 'word' or greatest(in_page, in_passage) > 1e-9
        ) as gain
    );
end
$$;

-- A row for the document, and one for the first result if that is another. The place is null beyond `deepest`.
create or replace function sitedex.explanation(
    typed text, filters jsonb, match text, embedding real[], document_id bigint, deepest integer, correct boolean
) returns table (
    page_id bigint, searched_for text, place bigint, score double precision, is_match boolean, is_pinned boolean,
    passage integer, gains jsonb, boost real, list_factor double precision, family_factor double precision,
    word_score double precision, meaning_weight double precision, similarity double precision
)
language plpgsql stable
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off set work_mem = '32MB'
as $$
#variable_conflict use_column
declare
    checked constant sitedex.filters := sitedex.checked_filters(null, explanation.filters);
    unit_vector constant real[] := sitedex.checked_embedding(embedding, checked.site_ids);
    -- A hybrid search pools more documents for a longer page of results, so a usual length comes first.
    page sitedex.result_page := sitedex.results(typed, checked, false, match, 'relevance', unit_vector, 50, 0, correct);
    query constant sitedex.query := page.query;
    page_ids constant bigint[] := array[document_id, page.matches[1].page_id];
    lists constant sitedex.factors := sitedex.list_factors(query, page_ids);
    candidates sitedex.candidate[];
    neighbours sitedex.neighbour[];
begin
    if cardinality(page.matches) = 50 and document_id not in (select page_id from unnest(page.matches)) then
        page := sitedex.results(typed, checked, false, match, 'relevance', unit_vector, deepest, 0, correct);
    end if;
    if unit_vector is not null then
        neighbours := sitedex.nearest_by_scan(unit_vector, page_ids, 2);
    end if;
    if query.word_count > 0 then
        candidates := (sitedex.candidates_for(query, checked)).best;
        candidates := sitedex.lowered(query, checked, candidates, array(select page_id from unnest(candidates)));
    end if;
    return query
    select page_id, query.searched_for, hit.ordinality, hit.score,
        sitedex.passing(array[page_id], sitedex.match_condition(query, checked)) <> '{}',
        page_id = any(sitedex.pinned_documents(query.text, checked)),
        by_words.passage, sitedex.named_gains(query, page_id, by_words.passage), entry.boost,
        list.factor, coalesce(candidate.factor / list.factor, 1), by_words.score * coalesce(candidate.factor, list.factor),
        case when unit_vector is not null then sitedex.weight_of_meaning(query) end, neighbour.similarity
    from sitedex.index_entry as entry
    left join unnest(page.matches) with ordinality as hit using (page_id)
    left join unnest(candidates) as candidate using (page_id)
    left join unnest(neighbours) as neighbour using (page_id),
        unnest(sitedex.scores(query, sitedex.as_candidates(array[entry.page_id]))) as by_words (id, score, passage),
        lateral (select coalesce(lists.factors[array_position(lists.page_ids, entry.page_id)], 1)) as list (factor)
    where page_id = any(page_ids)
    order by page_id <> document_id;
end
$$;
