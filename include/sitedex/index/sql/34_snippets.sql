-- Snippets. Until the text is escaped, U+0001 and U+0002 stand for the tags; cleaning leaves neither in a document.

-- A query's phrases as they were typed, and then every spelling that the collections have of its terms, rarest first.
create or replace function sitedex.spellings(typed text, query sitedex.query) returns text[]
language plpgsql stable as $$
begin
    return array(
        select sitedex.fold(body) collate "default" from sitedex.clauses(typed)
        where not is_excluded and query.phrases <> '{}' and (select count(*) from sitedex.words(body)) > 1
    ) || array(
        select word collate "default"
        from unnest(query.terms) as term,
            lateral (select word from sitedex.word where term_id = term.id offset 0) as known
        group by word
        order by max(weight) desc, word
    );
end
$$;

create or replace function sitedex.highlight_pattern(spellings text[]) returns text
language plpgsql immutable as $$
begin
    return (
        select concat_ws(
            '|',
            -- To a regular expression, though not to the index, an underscore is part of a word.
            '(?:\m|_)(?:' || string_agg(pattern, '|') filter (where edges = 'spaces') || ')(?:\M|(?=_))',
            '\m(?:' || string_agg(pattern, '|') filter (where edges = 'symbol') || ')',
            string_agg(pattern, '|') filter (where edges = 'none')
        )
        from unnest(spellings) as spelling, sitedex.literal_pattern(spelling) as pattern, lateral (
            select case
                when spelling collate "C" ~ ('[' || sitedex.unspaced_letters() || ']') then 'none'
                when spelling collate "und-x-icu" ~ '\w$' then 'spaces'
                else 'symbol'
            end
        ) as kind (edges)
    );
end
$$;

-- Of a long text, the part around the first of the anchors that it has; else null. A plain search for them takes a
-- small share of the time that marking the whole text would.
create or replace function sitedex.likely_part(plain text, anchors text[]) returns text
language plpgsql immutable as $$
declare
    reach constant integer := 8000;
    lowered text collate "C";
    anchor text;
    place integer;
begin
    if octet_length(plain) > 2 * reach then
        lowered := lower(plain collate "C");
        foreach anchor in array anchors[:20] loop
            place := strpos(lowered, anchor);
            if place > 0 then
                return substr(plain, greatest(place - reach, 1), 2 * reach);
            end if;
        end loop;
    end if;
    return null;
end
$$;

-- Where the passage begins that holds the most of the query: the longest distinct matches, and then the most.
create or replace function sitedex.best_passage(marked text) returns integer
language plpgsql immutable as $$
begin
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
create or replace function sitedex.snippet(pattern text, variadic texts text[]) returns text
language plpgsql immutable as $$
declare
    plain text;
    marked text;
    start integer;
begin
    texts := array_remove(array_remove(texts, null), '');
    if pattern <> '' then
        foreach plain in array texts loop
            marked := regexp_replace(plain collate "und-x-icu", pattern, E'\x01\\&\x02', 'gi');
            start := sitedex.best_passage(marked);
            exit when start is not null;
        end loop;
    end if;
    marked := case when start is null then sitedex.excerpt(texts[1], 1) else sitedex.excerpt(marked, start) end;
    marked := replace(sitedex.escaped(coalesce(marked, '')), E'\x01_', E'_\x01');
    return replace(replace(marked, E'\x01', '<mark>'), E'\x02', '</mark>');
end
$$;
