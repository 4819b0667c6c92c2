-- Snippets. Until the text is escaped, U+0001 and U+0002 stand for the tags; cleaning leaves neither in a document.

-- What to mark: the phrases that fit into a snippet, pairs with a noise word, and the terms' spellings, rarest first.
create or replace function sitedex.spellings(query sitedex.query, site_ids integer[]) returns text[]
language plpgsql stable as $$
begin
    return array(
        select sitedex.fold(body) collate "default" from sitedex.clauses(query.text, site_ids)
        where not is_excluded and length(body) <= 240 and (select count(*) from sitedex.words(body)) > 1
    ) || array(
        select distinct pair from (
            select (word).word || ' ' || lead((word).word) over in_order, is_noise or lead(is_noise) over in_order
            from unnest(query.terms) where (word).kind = 'word' and factor = 1 and not (word).is_excluded
            window in_order as (partition by stemmer order by (word).slot)
        ) as pairs (pair, has_noise)
        where has_noise and pair is not null and query.word_count <= 4
    ) || array(
        select word collate "default"
        from unnest(query.scored) as term,
            lateral (select word from sitedex.word where term_id = term.id and site_id + 0 = any(site_ids) offset 0)
                as known
        where tiers > 1 and not exists (
            select from unnest(query.terms) as typed
            where typed.id = term.id and is_noise and (typed.word).is_quoted and query.checks <> ''
        )
        group by word
        order by max(weight) desc, word
        limit 1000  -- The cost of a regular expression grows faster than its length.
    );
end
$$;

-- One pattern for whole words, and a looser one for a text that has them only inside names such as MarmaladeJar.
create or replace function sitedex.highlight_patterns(spellings text[]) returns text[]
language plpgsql immutable as $$
begin
    return (
        select array_remove(array[
            string_agg(concat(start, '(?:', alternatives, ')', finish), '|'), string_agg(long_ones, '|')
        ], null)
        from (
            -- To a regular expression, though not to the index, an underscore is part of a word.
            select case when is_spaced and spelling collate "und-x-icu" ~ '^\w' then '(?:\m|_)' end as start,
                case when is_spaced and spelling collate "und-x-icu" ~ '\w$' then '(?:\M|(?=_))' end as finish,
                string_agg(pattern, '|') as alternatives,
                string_agg(pattern, '|') filter (where length(spelling) > 2) as long_ones
            from unnest(spellings) as spelling, sitedex.literal_pattern(spelling) as pattern,
                lateral (select spelling collate "C" !~ ('[' || sitedex.unspaced_letters() || ']'))
                    as script (is_spaced)
            group by 1, 2
        ) as kinds
    );
end
$$;

-- Where the stretch begins that holds the most of the query: the longest distinct matches, and then the most.
create or replace function sitedex.best_stretch(marked text) returns integer
language plpgsql immutable as $$
begin
    if marked collate "C" not like E'%\x01%\x01%' then  -- Most texts have one match or none.
        return nullif(strpos(marked collate "C", E'\x01'), 0);
    end if;
    return (
        select min(start)
        from (
            select lower(split_part(part, E'\x02', 1)) as match, place,
                sum(length(part) + 1) over (order by place) - length(part) - 1 as start
            from string_to_table(marked collate "C", E'\x01') with ordinality as parts (part, place)
        ) as matches
        where place > 1
        group by start / 160
        order by length(string_agg(distinct match, '')) desc, count(*) desc, 1
        limit 1
    );
end
$$;

-- About 240 characters that begin a little before `start`, cut at spaces where there are any.
create or replace function sitedex.excerpt(marked text, start integer) returns text
language plpgsql immutable as $$
declare
    first constant integer := greatest(start - 60, 1);
    excerpt text collate "C" := substr(marked, first, 241);
    is_cut constant boolean := length(excerpt) = 241;
begin
    if first > 1 then
        excerpt := '…' || regexp_replace(excerpt, '^[^\s\u0001]*\s', '');
    end if;
    if is_cut then
        excerpt := regexp_replace(excerpt, '\s[^\s\u0002]*$', '') || '…';
    end if;
    -- Either cut may have gone through a match.
    excerpt := regexp_replace(excerpt, '^([^\u0001]*)\u0002', '\1');
    excerpt := regexp_replace(excerpt, '\u0001([^\u0002]*)$', '\1');
    return trim(regexp_replace(excerpt, '\s+', ' ', 'g'));
end
$$;

create or replace function sitedex.escaped(plain text) returns text
language sql immutable parallel safe as $$
    select replace(replace(replace(replace(replace(
        plain, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), '"', '&quot;'), '''', '&#39;')
$$;

-- From the first of the texts that has a match, or else from the beginning of the first.
create or replace function sitedex.snippet(patterns text[], variadic texts text[]) returns text
language plpgsql immutable as $$
declare
    pattern text;
    plain text;
    marked text;
    start integer;
begin
    texts := array_remove(array_remove(texts, null), '');
    <<looking>>
    foreach pattern in array patterns loop
        foreach plain in array texts loop
            marked := regexp_replace(plain collate "und-x-icu", pattern, E'\x01\\&\x02', 'gi');
            start := sitedex.best_stretch(marked);
            exit looking when start is not null;
        end loop;
    end loop;
    marked := case when start is null then sitedex.excerpt(texts[1], 1) else sitedex.excerpt(marked, start) end;
    marked := regexp_replace(sitedex.escaped(coalesce(marked, '')), '(?<=[[:alnum:]])\u0001_', E'_\x01', 'g');
    return replace(replace(marked, E'\x01', '<mark>'), E'\x02', '</mark>');
end
$$;

-- An id as it is written after the # of a URL.
create or replace function sitedex.as_fragment(anchor text) returns text
language plpgsql immutable strict as $$
declare
    safe constant text := '^[A-Za-z0-9._~!$&()*+,;=:@/?-]*$';
begin
    if anchor collate "C" ~ safe then
        return anchor;
    end if;
    return (
        select string_agg(case when letter collate "C" ~ safe then letter else
            regexp_replace(upper(encode(convert_to(letter, 'UTF8'), 'hex')), '..', '%\&', 'g')
        end, '')
        from string_to_table(anchor, null) as letter
    );
end
$$;
