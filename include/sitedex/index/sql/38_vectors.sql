-- Hybrid search: the documents nearest to a query's vector, fused with those that have its words.
-- pgvector may be missing, or lie in any schema, so the queries that use it are built as they run.

drop type if exists sitedex.neighbour cascade;
create type sitedex.neighbour as (page_id bigint, similarity double precision, passage integer);

create or replace view sitedex.all_embedding_models as
select site.name as site, settings ->> 'model' as model, dimensions, fingerprint, settings
from sitedex.embedding_model join sitedex.site on site.id = site_id;

call sitedex.create_reader_view('embedding_models');

create or replace function sitedex.pgvector_schema() returns regnamespace
language sql stable as $$
    select extnamespace::regnamespace from pg_extension where extname = 'vector'
$$;

-- How an HNSW index holds vectors of this length. It takes 2,000 numbers, or from pgvector 0.7 on 4,000 of half the
-- size. Of a longer vector it gets the first 2,000, which are enough to choose the candidates.
create or replace function sitedex.index_form(dimensions integer, out type text, out length integer)
language sql stable as $$
    select case when fits_halves then 'halfvec' else 'vector' end,
        case when fits_halves then dimensions else least(dimensions, 2000) end
    from (
        select dimensions between 2001 and 4000
            and exists (select from pg_type where typname = 'halfvec' and typnamespace = sitedex.pgvector_schema())
    ) as vectors (fits_halves)
$$;

-- The SQL for a stored vector as the model's HNSW index has it.
create or replace function sitedex.indexed_vector(dimensions integer) returns text
language sql stable as $$
    select format(
        '(%s::%s.%s(%s))',
        case when length < dimensions then format('(embedding::real[])[1:%s]', length) else 'embedding' end,
        sitedex.pgvector_schema(), type, length
    )
    from sitedex.index_form(dimensions)
$$;

-- False too for an index whose build was interrupted, or whose form an upgrade of pgvector has outdated.
create or replace function sitedex.has_vector_index(model sitedex.embedding_model) returns boolean
language sql stable as $$
    select exists (
        select from pg_index join pg_opclass on pg_opclass.oid = indclass[0]
        where indexrelid = to_regclass('sitedex.passage_vector_hnsw_' || model.id) and indisvalid
            and opcname = (sitedex.index_form(model.dimensions)).type || '_ip_ops'
    )
$$;

-- The SQL for the distance from a stored vector to the array $1. For vectors of length 1, it is minus the cosine.
create or replace function sitedex.vector_distance(stored text) returns text
language sql stable as $$
    select format('(%s operator(%2$s.<#>) $1::%2$s.vector)', stored, sitedex.pgvector_schema())
$$;

-- The query's vector at length 1, or null if none of the sites has been embedded.
create or replace function sitedex.checked_embedding(given real[], site_ids integer[]) returns real[]
language plpgsql stable as $$
declare
    models record;
    norm double precision;
begin
    if given is null then
        return null;
    end if;
    select count(distinct fingerprint) as kinds, min(dimensions) as dimensions into models
    from sitedex.embedding_model where site_id = any(site_ids);
    if models.kinds = 0 then
        return null;
    elsif models.kinds > 1 then
        raise invalid_parameter_value using message =
            'these sites are embedded with different models: with an embedding, search the sites of one model';
    elsif cardinality(given) <> models.dimensions then
        raise invalid_parameter_value using message = format(
            'the embedding has %s numbers, and the sites'' model gives %s', cardinality(given), models.dimensions
        );
    end if;
    select sqrt(sum(coalesce(number::float8, 'NaN') ^ 2)) into norm from unnest(given) as number;
    if norm = 0 or norm >= 'Infinity' then
        raise invalid_parameter_value using message = 'an embedding is finite numbers, not all of them 0';
    end if;
    return array(select (number / norm)::real from unnest(given) as number);
end
$$;

-- The `wanted` nearest of these documents. It reads each of their vectors.
create or replace function sitedex.nearest_by_scan(embedding real[], page_ids bigint[], wanted integer)
returns sitedex.neighbour[]
language plpgsql stable as $$
declare
    nearest sitedex.neighbour[];
begin
    execute format($sql$
        select array(
            select (id, -distance, array_position(text_hashes, text_hash))::sitedex.neighbour
            from (
                select distinct on (page_id) page_id as id, text_hash, %s as distance
                from sitedex.passage_vector where page_id = any($2)
                order by page_id, distance
            ) as best, lateral (
                select text_hashes from sitedex.embedded_document
                where page_id = best.id and digest = (select digest from sitedex.document where page_id = best.id)
                offset 0
            ) as embedded
            order by distance, id
            limit $3
        )
    $sql$, sitedex.vector_distance('embedding'))
    into nearest using embedding, page_ids, wanted;
    return nearest;
end
$$;

-- Of the documents of the `breadth` nearest passages, the first `wanted` that meet the condition.
create or replace function sitedex.nearest_by_index(
    model sitedex.embedding_model, embedding real[], condition text, breadth integer, wanted integer
) returns sitedex.neighbour[]
language plpgsql stable set enable_sort = off set enable_bitmapscan = off as $$
declare
    form constant record := sitedex.index_form(model.dimensions);
    index_order constant text := format(
        '%s operator(%2$s.<#>) $3::%2$s.%3$s', sitedex.indexed_vector(model.dimensions), sitedex.pgvector_schema(),
        form.type
    );
    callers_breadth constant text := current_setting('hnsw.ef_search', true);
    nearest sitedex.neighbour[];
begin
    perform set_config('hnsw.ef_search', breadth::text, true);
    execute format($sql$
        select array(
            select (id, -distance, array_position(text_hashes, text_hash))::sitedex.neighbour
            from (
                select page_id as id, min(distance) as distance,
                    (array_agg(text_hash order by distance))[1] as text_hash
                from (
                    select page_id, text_hash, %s as distance from sitedex.passage_vector where model_id = %s
                    order by %s limit %s
                ) as passage
                group by page_id
                order by distance, page_id
            ) as best, lateral (
                select text_hashes from sitedex.embedded_document
                where page_id = best.id and digest = (select digest from sitedex.document where page_id = best.id)
                    and exists (
                        select from (select * from sitedex.index_entry where page_id = best.id offset 0) as entry
                        where %s
                    )
                offset 0
            ) as embedded
            order by distance, id
            limit $2
        )
    $sql$, sitedex.vector_distance('embedding'), model.id, index_order, breadth, coalesce(condition, 'true'))
    into nearest using embedding, wanted, embedding[:form.length];
    perform set_config('hnsw.ef_search', nullif(callers_breadth, ''), true);
    return nearest;
end
$$;

-- The `wanted` nearest documents of one site that meet the condition; null is no condition. HNSW knows nothing of the
-- condition, so where too few of its results pass, the search is widened, and at last every passing document is read.
create or replace function sitedex.nearest_in_site(
    model sitedex.embedding_model, embedding real[], condition text, wanted integer
) returns sitedex.neighbour[]
language plpgsql stable as $$
declare
    few constant integer := 1000;
    in_site constant text := (sitedex.site_filter(array[model.site_id])).condition || ' and ' || condition;
    passing bigint[];
    breadth integer;
    nearest sitedex.neighbour[];
begin
    if condition is not null then
        passing := sitedex.some_documents(in_site, few + 1);
    end if;
    if sitedex.has_vector_index(model) and (passing is null or cardinality(passing) > few) then
        foreach breadth in array array[150, 400, 1000] loop
            continue when breadth < wanted;
            nearest := sitedex.nearest_by_index(model, embedding, condition, breadth, wanted);
            if cardinality(nearest) = wanted then
                return nearest;
            end if;
        end loop;
    end if;
    if condition is null then
        passing := array(select page_id from sitedex.embedded_document where model_id = model.id);
    elsif cardinality(passing) > few then
        passing := sitedex.some_documents(in_site, null);
    end if;
    return sitedex.nearest_by_scan(embedding, passing, wanted);
end
$$;

-- Nearest first. They pass the filters, and have what the query requires and lack what it excludes.
create or replace function sitedex.nearest_documents(
    query sitedex.query, filters sitedex.filters, embedding real[], wanted integer
) returns sitedex.neighbour[]
language plpgsql stable as $$
declare
    condition constant text := case
        when not filters.is_by_site_only or query.required || query.excluded || query.checks <> ''
        then filters.condition || query.required || query.excluded || query.checks
    end;
begin
    return array(
        select neighbour
        from sitedex.embedding_model as model,
            unnest(sitedex.nearest_in_site(model, embedding, condition, wanted)) as neighbour
        where site_id = any(filters.site_ids)
        order by similarity desc, page_id
        limit wanted
    );
end
$$;

-- The share of a score that meaning decides. A word or two are mostly a name, which the words find better. But the
-- words count for less where the documents lack some of them.
create or replace function sitedex.weight_of_meaning(query sitedex.query) returns double precision
language plpgsql stable as $$
begin
    return (
        select 1 - (1 - least(sitedex.meaning_per_word() * count(distinct clause), sitedex.most_meaning()))
            * coalesce(avg(is_known::integer) filter (where not is_noise), sign(count(*)))
        from (
            select (word).clause, bool_or(documents > 0) as is_known, bool_or(is_noise) as is_noise
            from unnest(query.terms) where not (word).is_excluded
            group by (word).clause, (word).piece
        ) as typed
    );
end
$$;

-- How many of the best matches by word are scored by meaning too.
create or replace function sitedex.pooled_matches() returns integer
language sql immutable parallel safe return 30;

-- How many standard deviations a value lies above the mean.
create or replace function sitedex.standardised(value float8, mean float8, deviation float8) returns float8
language sql immutable parallel safe as $$
    select case when value is not null then
        least(coalesce((value - mean) / nullif(deviation, 0), 0), sitedex.most_deviations())
    end
$$;

-- Each document's weighted mean of its two standardised scores, scaled so that the best has 1.
create or replace function sitedex.blended(by_words sitedex.ranked[], by_meaning sitedex.neighbour[], weight float8)
returns sitedex.ranked[]
language plpgsql stable as $$
begin
    return array(
        with raw as (
            select page_id, coalesce(score, 0) as score, match.passage as matching_passage,
                near.passage as near_passage,
                (similarity - min(similarity) over ())
                    * (select boost from sitedex.index_entry where page_id = near.page_id) as closeness
            from unnest(by_words) as match full join unnest(by_meaning) as near using (page_id)
        ), standard as (
            select *, sitedex.standardised(score, avg(score) over (), stddev_pop(score) over ()) as words,
                sitedex.standardised(closeness, avg(closeness) over (), stddev_pop(closeness) over ()) as meaning
            from raw
        ), blend as (
            -- A document without vectors goes by its words alone. The last term orders those that reach the cap.
            select page_id, (1 - weight) * words + weight * coalesce(meaning, words)
                    + 1e-6 * (score + coalesce(closeness, 0)) as score,
                case when (1 - weight) * words < weight * meaning and meaning > 0 then near_passage
                    else coalesce(matching_passage, near_passage) end as passage
            from standard
        )
        select (
            page_id, (score - min(score) over () + 0.1) / (max(score) over () - min(score) over () + 0.1), passage
        )::sitedex.ranked
        from blend
    );
end
$$;

-- The best matches by word and the nearest documents, each scored both ways, in one order. The other matches follow,
-- and do not affect that order, so pages never overlap. `added` are the documents that were found by meaning alone.
create or replace function sitedex.hybrid_matches(
    query sitedex.query, filters sitedex.filters, embedding real[], by_words sitedex.ranked[], page_size integer,
    out matches sitedex.ranked[], out added bigint[]
)
language plpgsql stable as $$
declare
    depth constant integer := least(greatest(page_size, 50), 1000);
    nearest constant sitedex.neighbour[] := sitedex.nearest_documents(query, filters, embedding, depth);
    scored constant sitedex.ranked[] := coalesce(by_words[:sitedex.pooled_matches()], '{}');
    only_near constant bigint[] := array(select page_id from unnest(nearest) except select page_id from unnest(scored));
    not_near constant bigint[] := array(select page_id from unnest(scored) except select page_id from unnest(nearest));
    near_matches bigint[] := '{}';
begin
    if query.word_count > 0 and only_near <> '{}' then
        near_matches := sitedex.passing(only_near, sitedex.match_condition(query, filters));
    end if;
    added := array(select unnest(only_near) except select unnest(near_matches));
    matches := sitedex.in_order(sitedex.lowered_scores(query, filters, sitedex.blended(
        scored || sitedex.scores(query, sitedex.as_candidates(near_matches)),
        nearest || sitedex.nearest_by_scan(embedding, not_near, cardinality(not_near)),
        sitedex.weight_of_meaning(query)
    )), only_near || array(select page_id from unnest(scored))) || array(
        select (page_id, 0, null)::sitedex.ranked from unnest(by_words[sitedex.pooled_matches() + 1:])
        where page_id <> all(only_near)
    );
end
$$;
