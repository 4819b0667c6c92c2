-- The query that the user meant: without its slips, and without quotes that ask for no phrase.

-- Whether the quotes are part of a pasted text, where they stand around the user's own names. They are, if they hold
-- less than half of the words; or less than two thirds, beside a flag or a label such as "ERROR:".
create or replace function sitedex.has_pasted_quotes(typed text, site_ids integer[]) returns boolean
language plpgsql stable as $$
begin
    return (
        select coalesce(sum(words) filter (where is_quoted) < sum(words) * case
            when bool_or(not is_quoted and body ~ '^-|[:=]$') then 0.66 else 0.5
        end, false)
        from sitedex.clauses(typed, site_ids), lateral (select count(*) from sitedex.words(body)) as counted (words)
        where not is_excluded
    );
end
$$;

-- The query without the quotes of these phrases, counted from 1. A hyphen inside them does not come to exclude a word.
create or replace function sitedex.without_quotes(typed text, phrases bigint[]) returns text
language sql immutable as $$
    -- The quotes of the nth phrase stand before the parts 2n and 2n + 1.
    select ltrim(regexp_replace(string_agg(case
        when place = 1 then part
        when place / 2 <> all(phrases) then '"' || part
        when place % 2 = 1 then ' ' || part
        else regexp_replace(' ' || part, '\s-(?=\w{3})', ' ', 'g')
    end, '' order by place), ' +', ' ', 'g'))
    from string_to_table(typed, '"') with ordinality as parts (part, place)
$$;

-- The query's phrases, counted from 1. Excluded ones take up a number, and are left out.
create or replace function sitedex.phrases(typed text, site_ids integer[]) returns table (number bigint, body text)
language sql stable as $$
    select number, body
    from (
        select row_number() over (order by clause) as number, body, is_excluded
        from sitedex.clauses(typed, site_ids) where is_quoted
    ) as phrase
    where not is_excluded
$$;

-- The query as it is run. Where every word is needed, an e-mail address needs its parts side by side.
create or replace function sitedex.query_as_run(
    typed text, match text, typing boolean, is_pasted boolean, site_ids integer[]
) returns sitedex.query
language plpgsql stable as $$
begin
    if is_pasted then
        typed := sitedex.without_quotes(typed, array(select number from sitedex.phrases(typed, site_ids)));
    elsif typed like '%@%' and lower(match) = 'all' then
        select string_agg(case when place % 2 = 0 then part else regexp_replace(
            part collate "und-x-icu",
            '(^|[\s<(:])(\w[\w.+-]*@[\w-]+(?:\.[\w-]+)+)' || case when typing then '(?=[\s>),])' else '' end,
            '\1"\2"', 'g'
        ) end, '"' order by place)
        into typed from string_to_table(typed, '"') with ordinality as parts (part, place);
    end if;
    return sitedex.parsed_query(typed, match, typing, site_ids);
end
$$;

-- The query that the user meant. One that has text, but no word, finds nothing; a blank one lists every document.
create or replace function sitedex.intended_query(
    given text, match text, typing boolean, correct boolean, site_ids integer[]
) returns sitedex.query
language plpgsql stable as $$
declare
    typed text := sitedex.plain_quotes(coalesce(given, ''));
    is_pasted boolean := false;
    parsed sitedex.query;
    doubtful sitedex.query_term[];
    corrected text;
begin
    if typed like '%"%' then
        -- A phrase that is still open is taken as its words.
        if typing and (length(typed) - length(replace(typed, '"', ''))) % 2 = 1 then
            typed := regexp_replace(typed, '(?<!-)"([^"]*)$', ' \1');
        end if;
        is_pasted := correct and lower(match) is distinct from 'all' and sitedex.has_pasted_quotes(typed, site_ids);
    end if;
    parsed := sitedex.query_as_run(typed, match, typing, is_pasted, site_ids);
    doubtful := parsed.terms;
    if is_pasted then  -- The user's own names are no slips.
        doubtful := array(
            select term from unnest(doubtful) as term
            where (word).word not in (select sitedex.words(body) from sitedex.phrases(typed, site_ids))
        );
    end if;
    corrected := case when correct then sitedex.corrected_text(typed, doubtful, false, site_ids) end;
    if corrected <> typed then
        parsed := sitedex.query_as_run(corrected, match, typing, is_pasted, site_ids);
        parsed.searched_for := corrected;
    end if;
    if parsed.terms = '{}' and trim(typed) <> '' then
        parsed.required := ' and false';
    end if;
    return parsed;
end
$$;

-- The query without the quotes of those phrases that no document has. Under `match => 'all'` they stay.
create or replace function sitedex.loosened_query(parsed sitedex.query, match text, typing boolean, site_ids integer[])
returns sitedex.query
language plpgsql stable as $$
declare
    by_site constant sitedex.filters := sitedex.site_filter(site_ids);
    vain bigint[];
    unquoted text;
begin
    if lower(match) = 'all' or parsed.required = '' then
        return parsed;
    end if;
    vain := array(
        select number from sitedex.phrases(parsed.text, site_ids)
        where sitedex.some_documents(
            sitedex.match_condition(sitedex.parsed_query('"' || body || '"', 'any', false, site_ids), by_site), 1
        ) = '{}'
    );
    if vain <> '{}' then
        unquoted := trim(sitedex.without_quotes(parsed.text, vain));
        parsed := sitedex.intended_query(unquoted, match, typing, true, site_ids);
        parsed.searched_for := coalesce(parsed.searched_for, unquoted);
    end if;
    return parsed;
end
$$;
