-- Lowers the candidates that only list other pages, or stand behind one. docs/ranking.md gives the rules.

drop type if exists sitedex.factors cascade;
create type sitedex.factors as (page_ids bigint[], factors double precision[]);

-- The words of a query that may be versions. "Version 2" is v2.
create or replace function sitedex.named_versions(typed text) returns text[]
language sql immutable parallel safe as $$
    select string_to_array(
        regexp_replace(regexp_replace(lower(typed), 'version +v?', 'v', 'g'), '[^a-z0-9.-]+|\.(?![a-z0-9])', ' ', 'g'),
        ' '
    )
$$;

-- A list keeps the share of its score that its own text has, unless its title has two thirds of the query's words.
create or replace function sitedex.list_factors(query sitedex.query, page_ids bigint[]) returns sitedex.factors
language plpgsql stable as $$
declare
    term_ids bigint[];
    words integer;
begin
    select array_agg(distinct id), count(distinct (word).slot) into term_ids, words
    from unnest(query.terms) where (word).kind = 'word' and not (is_noise or (word).is_excluded);
    return (
        select (array_agg(page_id), array_agg(greatest(own_share, sitedex.repeat_factor())))::sitedex.factors
        from sitedex.list_page
        where page_id = any(page_ids) and case
            when not title_terms && term_ids then true
            when words <= 1 then false
            else 3 * (select count(*) from unnest(term_ids) as id where id = any(title_terms)) < 2 * words
        end
    );
end
$$;

-- Of each family, one candidate leads: the version that the query names, or else the one with the first place. Each of
-- the others keeps only the share of its score by which it exceeds that one.
create or replace function sitedex.family_factors(
    query sitedex.query, filters sitedex.filters, candidates sitedex.candidate[], member_ids bigint[]
) returns sitedex.factors
language plpgsql stable as $$
declare
    named constant text[] := sitedex.named_versions(query.text);
begin
    return (
        select (array_agg(page_id), array_agg(factor))::sitedex.factors from (
            select page_id, case
                when row_number() over family > 1 and not is_named then least(sitedex.follower_factor(), greatest(
                    sitedex.repeat_factor(), 1 - first_value(bound) over family / nullif(bound, 0)
                ))
                -- A filter that leaves the head out may be asking for this version.
                when place = 0 or is_named or not filters.is_by_site_only then 1
                else sitedex.follower_factor()
            end as factor
            from unnest(candidates) as candidate, lateral (
                select head_id, place, versions && named as is_named from sitedex.family_member
                where page_id = candidate.page_id offset 0
            ) as member
            where page_id = any(member_ids)
            window family as (partition by head_id order by is_named desc, place)
        ) as each
    );
end
$$;

-- The candidates, whose ids are `page_ids`, with their factors and lowered bounds, highest first. It reads all of them,
-- and not just those that get scored, so the order does not depend on how many results are wanted.
create or replace function sitedex.lowered(
    query sitedex.query, filters sitedex.filters, candidates sitedex.candidate[], page_ids bigint[]
) returns sitedex.candidate[]
language plpgsql stable as $$
declare
    lists constant sitedex.factors := sitedex.list_factors(query, page_ids);
    member_ids constant bigint[] := array(
        select page_id from sitedex.family_member
        where page_id = any(page_ids)
            and exists (select from sitedex.family_member where site_id = any(filters.site_ids))
    );
    members sitedex.factors;
begin
    if member_ids <> '{}' then
        members := sitedex.family_factors(query, filters, candidates, member_ids);
    elsif lists.page_ids is null then
        return candidates;
    end if;
    return array(
        select (page_id, bound * own.factor, may_have_pairs, own.factor)::sitedex.candidate
        from (
            select page_id, bound, may_have_pairs,
                coalesce(lists.factors[array_position(lists.page_ids, page_id)], 1)
                    * coalesce(members.factors[array_position(members.page_ids, page_id)], 1) as factor
            from unnest(candidates) offset 0
        ) as own
        order by bound * own.factor desc, page_id
    );
end
$$;

-- The same for documents that have their scores.
create or replace function sitedex.lowered_scores(query sitedex.query, filters sitedex.filters, scores sitedex.ranked[])
returns sitedex.ranked[]
language plpgsql stable as $$
begin
    return array(
        select (page_id, bound, passage)::sitedex.ranked
        from unnest(scores) as scored join unnest(sitedex.lowered(
            query, filters, array(select (page_id, score, true, 1)::sitedex.candidate from unnest(scores)),
            array(select page_id from unnest(scores))
        )) as candidate using (page_id)
    );
end
$$;

-- The matches, less those whose URL or text an earlier match has in another site.
create or replace function sitedex.without_repeats(matches sitedex.ranked[]) returns sitedex.ranked[]
language plpgsql stable as $$
begin
    return array(
        select (page_id, score, passage)::sitedex.ranked
        from (
            select match.*, site_id = first_value(site_id) over (partition by url order by ordinality)
                and site_id = first_value(site_id) over (
                    partition by coalesce(text_hash collate "C", url) order by ordinality
                ) as is_first
            from unnest(matches) with ordinality as match,
                lateral (select site_id, url, text_hash from sitedex.page where id = page_id offset 0) as page
        ) as marked
        where is_first
        order by ordinality
    );
end
$$;
