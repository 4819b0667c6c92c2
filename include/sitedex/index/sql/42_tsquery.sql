-- For users' own queries of `documents.search_vector`: all of the words, as that vector spells them.

-- Words that are typed as one, or in quotes, must stand side by side. Noise words and bare numbers are left out,
-- as they are from a body's vector. Without a language, it serves the documents of every language.
create or replace function sitedex.tsquery(query text, language text default null) returns tsquery
language plpgsql stable security definer set search_path = pg_catalog, pg_temp set jit = off as $$
declare
    site_ids constant integer[] := sitedex.readable_site_ids(null);
    stemmers constant text[] := case
        when language is null then array(select distinct stemmer from sitedex.collection where site_id = any(site_ids))
        else array[sitedex.stemmer(lower(language))]
    end;
begin
    return (
        with words as (
            select stemmer, (word).clause, (word).is_excluded, (word).first_place as place, lexeme,
                (word).first_place - lag((word).first_place) over (
                    partition by stemmer, (word).clause order by (word).first_place
                ) as distance
            from unnest(sitedex.exact_terms(sitedex.query_words(query, false, site_ids), stemmers, site_ids))
            where (word).kind = 'word' and not is_noise
                and not (lexeme ~ '^[0-9.,]+$' and (word).piece !~ '[^\W\d]-\d|\d-[^\W\d]')
        ), clauses as (
            select stemmer, is_excluded,
                '(' || string_agg(concat('<' || distance || '>', quote_literal(lexeme)), '' order by place) || ')'
                    as phrase
            from words group by stemmer, clause, is_excluded
        )
        select concat_ws(
            '&',
            '(' || string_agg('(' || wanted || ')', '|') || ')',
            '!(' || string_agg(unwanted, '|') || ')'
        )::tsquery
        from (
            select string_agg(phrase, '&') filter (where not is_excluded) as wanted,
                string_agg(phrase, '|') filter (where is_excluded) as unwanted
            from clauses group by stemmer
        ) as in_each_language
        having count(*) > 0
    );
end
$$;
