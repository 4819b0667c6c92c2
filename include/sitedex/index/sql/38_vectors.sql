-- Hybrid search: the documents nearest to a query's vector, fused with those that have its words.
-- pgvector may be missing, or lie in any schema, so the queries that use it are built as they run.

drop type if exists sitedex.neighbour cascade;
create type sitedex.neighbour as (page_id bigint, similarity double precision, section integer);

create or replace view sitedex.all_embedding_models as
select site.name as site, settings ->> 'model' as model, dimensions, fingerprint, settings
from sitedex.embedding_model join sitedex.site on site.id = site_id;

call sitedex.create_reader_view('embedding_models');

create or replace function sitedex.pgvector_schema() returns regnamespace
language sql stable as $$
    select extnamespace::regnamespace from pg_extension where extname = 'vector'
$$;

-- The SQL for a stored vector as the model's HNSW index has it.
create or replace function sitedex.indexed_vector(dimensions integer) returns text
language sql stable as $$
    select format('(embedding::%s.vector(%s))', sitedex.pgvector_schema(), dimensions)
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

-- The `wanted` nearest of these documents, or of all the model's for null. It reads each of their vectors.
create or replace function sitedex.nearest_by_scan(
    model sitedex.embedding_model, embedding real[], page_ids bigint[], wanted integer
) returns sitedex.neighbour[]
language plpgsql stable as $$
declare
    among constant text := case when page_ids is null then 'model_id = $3' else 'page_id = any($2)' end;
    nearest sitedex.neighbour[];
begin
    execute format($sql$
        select array(
            select (page_id, -distance, sections[array_position(text_hashes, text_hash)])::sitedex.neighbour
            from (
                select distinct on (page_id) page_id, text_hash, %s as distance from sitedex.passage_vector
                where %s and model_id + 0 = $3
                order by page_id, distance
            ) as best, lateral (
                select * from sitedex.embedded_document as embedded where page_id = best.page_id
                    and digest = (select digest from sitedex.document where page_id = best.page_id)
                offset 0
            ) as embedded (id)
            order by distance, page_id
            limit $4
        )
    $sql$, sitedex.vector_distance('embedding'), among)
    into nearest using embedding, page_ids, model.id, wanted;
    return nearest;
end
$$;

-- Of the documents of the `breadth` nearest passages, the first `wanted` that meet the condition.
create or replace function sitedex.nearest_by_index(
    model sitedex.embedding_model, embedding real[], condition text, breadth integer, wanted integer
) returns sitedex.neighbour[]
language plpgsql stable set enable_sort = off set enable_bitmapscan = off as $$
declare
    distance constant text := sitedex.vector_distance(sitedex.indexed_vector(model.dimensions));
    callers_breadth constant text := current_setting('hnsw.ef_search', true);
    nearest sitedex.neighbour[];
begin
    perform set_config('hnsw.ef_search', breadth::text, true);
    execute format($sql$
        select array(
            select (id, -distance, sections[array_position(text_hashes, text_hash)])::sitedex.neighbour
            from (
                select page_id as id, min(distance) as distance, (array_agg(text_hash))[1] as text_hash
                from (
                    select page_id, text_hash, %s as distance from sitedex.passage_vector where model_id = %s
                    order by distance limit %s
                ) as passage
                group by page_id
                order by distance, page_id
            ) as best, lateral (
                select sections, text_hashes from sitedex.embedded_document
                where page_id = best.id and digest = (
                    select digest from (select * from sitedex.document where page_id = best.id offset 0) as document
                    where %s
                )
                offset 0
            ) as embedded
            order by distance, id
            limit $2
        )
    $sql$, distance, model.id, breadth, coalesce(condition, 'true'))
    into nearest using embedding, wanted;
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
    has_index constant boolean := exists (
        select from pg_index where indexrelid = to_regclass('sitedex.passage_vector_hnsw_' || model.id) and indisvalid
    );
    passing bigint[];
    breadth integer;
    nearest sitedex.neighbour[];
begin
    if condition is not null then
        passing := sitedex.some_documents(in_site, few + 1);
    end if;
    if has_index and (passing is null or cardinality(passing) > few) then
        foreach breadth in array array[150, 400, 1000] loop
            continue when breadth < wanted;
            nearest := sitedex.nearest_by_index(model, embedding, condition, breadth, wanted);
            if cardinality(nearest) = wanted then
                return nearest;
            end if;
        end loop;
    end if;
    if cardinality(passing) > few then
        passing := sitedex.some_documents(in_site, 2147483647);
    end if;
    return sitedex.nearest_by_scan(model, embedding, passing, wanted);
end
$$;

-- Nearest first. They pass the filters, and have what the query requires and lack what it excludes.
create or replace function sitedex.nearest_documents(
    query sitedex.query, filters sitedex.filters, embedding real[], wanted integer
) returns sitedex.neighbour[]
language plpgsql stable as $$
declare
    condition constant text := case when not filters.is_by_site_only or query.required || query.checks <> '' then
        filters.condition || query.required || query.checks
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
        select 1 - (1 - least(0.125 * count(distinct clause), 0.5))
            * coalesce(avg(is_known::integer) filter (where not is_noise), sign(count(*)))
        from (
            select (word).clause, bool_or(documents > 0) as is_known, bool_or(is_noise) as is_noise
            from unnest(query.terms) where not (word).is_excluded
            group by (word).clause, (word).piece
        ) as typed
    );
end
$$;

-- From 0 at `lowest` to 1 at `highest`.
create or replace function sitedex.scaled(score double precision, lowest double precision, highest double precision)
returns double precision
language sql immutable parallel safe as $$
    select case when highest > lowest then (score - lowest) / (highest - lowest) when score is not null then 1 end
$$;

-- The matches by word and the nearest documents in one order, and those of the latter that are no match by word.
-- The order does not depend on how many unscored matches follow the scored ones, so pages of results never overlap.
create or replace function sitedex.fused(
    query sitedex.query, filters sitedex.filters, embedding real[], by_words sitedex.ranked[], page_size integer,
    out matches sitedex.ranked[], out added bigint[]
)
language plpgsql stable as $$
declare
    weight constant double precision := sitedex.weight_of_meaning(query);
    depth constant integer := least(greatest(page_size, 50), 1000);
    nearest constant sitedex.neighbour[] := sitedex.nearest_documents(query, filters, embedding, depth);
    near_ids constant bigint[] := array(select page_id from unnest(nearest));
    scored constant sitedex.ranked[] := array(select match from unnest(by_words) as match where section is not null);
    -- Where few documents match, the last of them is not known to be poor.
    lowest constant double precision :=
        case when cardinality(scored) < 20 then 0 else scored[cardinality(scored)].score end;
begin
    matches := sitedex.in_order(array(
        select (
            page_id, words * (1 - weight) + meaning * weight,
            case when words * (1 - weight) < meaning * weight then coalesce(near.section, match.section)
                else coalesce(match.section, near.section) end
        )::sitedex.ranked
        from unnest(scored) as match full join unnest(nearest) as near using (page_id), lateral (
            select boost, document.digest = embedded.digest as has_vectors
            from sitedex.document left join sitedex.embedded_document as embedded using (page_id)
            where page_id = coalesce(match.page_id, near.page_id)
            offset 0
        ) as document, coalesce(sitedex.scaled(score, lowest, scored[1].score), 0) as words, coalesce(
            boost * sitedex.scaled(similarity, nearest[cardinality(nearest)].similarity, nearest[1].similarity),
            case when has_vectors then 0 else words end
        ) as meaning
    )) || array(
        select (page_id, 0, null)::sitedex.ranked
        from unnest(by_words) where section is null and page_id <> all(near_ids)
    );
    added := array(select unnest(near_ids) except select page_id from unnest(scored));
    if query.word_count > 0 and added <> '{}' then
        added := array(select unnest(added) except select unnest(sitedex.some_documents(
            format('page_id = any(%L::bigint[]) and %s', added, sitedex.match_condition(query, filters)),
            cardinality(added)
        )));
    end if;
end
$$;
