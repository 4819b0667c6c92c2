-- Spelling correction from the sites' own vocabulary, which holds no swear word. It needs no extension.
--
-- Frequencies and costs are powers of ten. A word of frequency 3 is one in a million, and one of 6 is one in a
-- thousand. A slip of cost 2 is ten times as rare as one of cost 1.

-- The lowest byte chooses a row of `word_list`, and the next four are the word's fingerprint there.
create or replace function sitedex.listed_key(bare_word text) returns bigint
language sql stable parallel safe as $$
    select ('x' || encode(substr(sha256(convert_to(bare_word, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint
$$;

-- The highest frequency of a word in the sites' languages. It is 0 if no list has the word, and null without a list.
create or replace function sitedex.word_frequency(bare_word text, site_ids integer[]) returns double precision
language plpgsql stable as $$
declare
    key constant bigint := sitedex.listed_key(bare_word);
begin
    return (
        select max(coalesce(frequencies[array_position(fingerprints, (key >> 8)::bit(32)::integer)], 0)) / 100.0
        from sitedex.word_list
        where bucket = (key & 255)::smallint
            and language = any(array(select language from sitedex.site_language where site_id = any(site_ids)))
    );
end
$$;

-- The cost of the likeliest slips that turn one word into the other, or null if it takes more than `slips`.
-- `before` is the letter that comes before both.
create or replace function sitedex.slip_cost(typed text, meant text, slips integer, before text)
returns double precision
language plpgsql immutable parallel safe as $$
declare
    vowels constant text := 'aeiouyаеиоуыэяαεηιουω';
    same integer := 0;
    one text;
    other text;
    cost double precision;
begin
    if typed = meant or slips = 0 or abs(length(typed) - length(meant)) > slips then
        return case when typed = meant then 0 end;
    end if;
    while left(typed, same + 1) = left(meant, same + 1) loop
        same := same + 1;
    end loop;
    before := right(before || left(typed, same), 1);
    typed := substr(typed, same + 1);
    meant := substr(meant, same + 1);
    one := left(typed, 1);
    other := left(meant, 1);
    if length(typed) > 1 and left(typed, 2) = reverse(left(meant, 2)) then
        cost := 1 + sitedex.slip_cost(substr(typed, 3), substr(meant, 3), slips - 1, one);
    end if;
    cost := least(
        cost,
        -- A letter too many, a letter too few, and a wrong one. Doubled letters and vowels are easy to get wrong.
        case when one = before then 1 when one <> '' then 2.2 end
            + sitedex.slip_cost(substr(typed, 2), meant, slips - 1, one),
        case when other = before then 1 when other <> '' then 1.7 end
            + sitedex.slip_cost(typed, substr(meant, 2), slips - 1, other),
        case when strpos(vowels, one) > 0 and strpos(vowels, other) > 0 then 1.2 else 2.2 end
            + sitedex.slip_cost(nullif(substr(typed, 2), typed), nullif(substr(meant, 2), meant), slips - 1, other)
    );
    -- People seldom miss the first letter, and another last letter is often another form of the word.
    return cost + case when before = '' then 0.8 when length(typed) < 2 and length(meant) < 2 then 0.5 else 0 end;
end
$$;

-- The known words within so many slips. Only those with the same beginning or the same end are compared, since one
-- slip cannot change both.
create or replace function sitedex.near_words(typo text, slips integer, site_ids integer[])
returns table (word text, lookup text, cost double precision, documents numeric)
language plpgsql stable as $$
#variable_conflict use_column
declare
    intact constant integer := least(
        (length(typo) - 1) / 2, case when slips > 1 then greatest(3, length(typo) / 3) end
    );
    beginning constant text collate "C" := left(typo, intact);
    ending constant text collate "C" := left(reverse(typo), intact);
    shortest constant integer := length(typo) - slips;
    longest constant integer := length(typo) + slips;
begin
    return query
    select spelt.word collate "default", lookup collate "default", cost, spelt.documents
    from (
        select lookup, sitedex.slip_cost(typo, lookup collate "default", slips, '') as cost
        from (
            -- Letters that one has and the other lacks are a cheap first measure.
            select lookup from (
                select lookup from sitedex.word
                where lookup between beginning and beginning || U&'\+10FFFF'
                    and site_id = any(site_ids) and length(lookup) between shortest and longest
                    and length(translate(typo, lookup, '')) <= slips
                union
                select lookup from sitedex.word
                where reverse(lookup) between ending and ending || U&'\+10FFFF' and lookup !~ '[0-9(]$'
                    and site_id = any(site_ids) and length(lookup) between shortest and longest
                    and length(translate(typo, lookup, '')) <= slips
            ) as alike
            where length(translate(lookup, typo, '')) <= slips and lookup !~ ('^[-_ ]|[(/]|' || sitedex.sigil())
            order by length(translate(typo, lookup, '') || translate(lookup, typo, ''))
                + abs(length(lookup) - length(typo)), lookup
            limit 40
        ) as candidate
        offset 0
    ) as near, lateral (
        -- A noise word may have no term, and is among the commonest.
        select word, sum(case when is_noise then 1000000 else statistics.documents end) as documents
        from sitedex.word as known, sitedex.term_statistics(term_id, array[site_id]) as statistics
        where known.lookup = near.lookup and site_id = any(site_ids)
        group by word
    ) as spelt
    where cost > 0;
end
$$;

-- The known word that was meant, or null if the typed one is more likely right. `frequency` is that of the typed one.
-- A word of the language is a slip only if it is rare, and the known one is commoner by more than the slip costs.
-- For any other word, `budget` is the most that the slips may cost.
create or replace function sitedex.correction(
    spelling text, frequency double precision, budget double precision, site_ids integer[]
) returns text
language plpgsql stable as $$
declare
    typo constant text := sitedex.unaccented(sitedex.joined(spelling));
    meant text;
begin
    if frequency >= 3.2 then
        return null;
    end if;
    for slips in 1 .. case when frequency > 0 or length(typo) < 6 or budget < 2.5 then 1 else 2 end loop
        select word into meant from sitedex.near_words(typo, slips, site_ids)
        where cost <= budget
            and ((frequency > 0) is not true or sitedex.word_frequency(lookup, site_ids) - frequency >= cost + 0.5)
        order by cost - 0.4 * log(1 + documents::float8),
            length(translate(word, spelling, '') || translate(spelling, word, '')), length(word), word collate "C"
        limit 1;
        exit when found;
    end loop;
    return meant;
end
$$;

-- The frequency below which the sites' lists hold no word; null without a list. One bucket is sample enough.
create or replace function sitedex.rarest_listed(site_ids integer[]) returns double precision
language plpgsql stable as $$
begin
    return (
        select max(frequencies[cardinality(frequencies)]) / 100.0 from sitedex.word_list
        where bucket = 0
            and language = any(array(select language from sitedex.site_language where site_id = any(site_ids)))
    );
end
$$;

-- The most that the slips in an unlisted word may cost. The longer it is, the less likely it is near another by chance.
-- In a sentence whose other words are found, a correction gains little, and the word is more often right. So is a name,
-- and a word of a language whose list leaves out many.
create or replace function sitedex.slip_budget(
    letters integer, found_words bigint, is_name boolean, rarest_listed double precision
) returns double precision
language sql immutable parallel safe as $$
    select least(
        1.1 + letters * case when rarest_listed is null then 0.25 else 0.45 end - (is_name and letters < 6)::integer,
        case when found_words > 2 then
            least(0.85 + 0.23 * letters, 2.5)
                - case when is_name then 0.6 else 0.4 * (coalesce(rarest_listed, 3.5) - 2) end
        end
    )
$$;

-- The text with another word in place of one, in any letter case. A pattern for that word would be slow to compile.
create or replace function sitedex.with_word_replaced(typed text, word text, replacement text) returns text
language plpgsql immutable as $$
begin
    return (
        select string_agg(case when lower(part[1]) = word then replacement else part[1] end, '' order by place)
        from regexp_matches(typed collate "und-x-icu", sitedex.word_pattern() || '|.', 'g')
            with ordinality as parts (part, place)
    );
end
$$;

-- The query with the first eight words that no document has corrected, where they are slips. A name that is not a
-- misspelling, such as getUserName or pep8, is cut into its parts. An e-mail address stays as it is.
create or replace function sitedex.corrected_text(
    typed text, terms sitedex.query_term[], also_excluded boolean, site_ids integer[]
) returns text
language plpgsql stable as $$
declare
    corrected text := typed;
    unknown record;
    bare text;
    frequency double precision;
    mended text;
begin
    for unknown in
        with settled as materialized (
            select generate_series((word).first_place, (word).last_place) as place, is_noise from unnest(terms)
            where documents > 0 and ((word).kind <> 'mark' or factor < 1) or is_noise or (word).word like '_%@%'
        )
        select (word).word, btrim(min((word).piece), '-_(') as name,
            array_agg(distinct lexeme collate "default") as lexemes,
            min((word).piece) collate "und-x-icu" ~ case min((word).first_place)
                when 1 then '^[[:upper:]]{2}' else '^[[:upper:]]'
            end as is_name,
            (select count(distinct place) from settled where not is_noise) as found_words
        from unnest(terms)
        where (word).kind = 'word' and (also_excluded or not (word).is_excluded) and length((word).word) >= 3
            and (word).first_place not in (select place from settled)
        group by 1
        order by min((word).slot)
        limit 8
    loop
        bare := sitedex.unaccented(unknown.word);
        frequency := sitedex.word_frequency(bare, site_ids);
        if frequency = 0 then  -- The lists lack many inflected forms.
            select greatest(0, max(sitedex.word_frequency(lexeme, site_ids)) - 1) into frequency
            from unnest(unknown.lexemes) as lexeme where lexeme <> bare;
        end if;
        -- In os.path.jion, the rest of the name tells join from json.
        if sitedex.joined(unknown.name) <> unknown.name and unknown.word !~ '^[0-9.,]+$'
            and coalesce(frequency, 0) < 3.2
        then
            mended := sitedex.correction(sitedex.fold(unknown.name), 0, 2.4, site_ids);
            if mended is not null then
                corrected := replace(corrected, unknown.name, mended);
                continue;
            end if;
        end if;
        mended := case when unknown.word collate "und-x-icu" ~ '^[^[:digit:]+#]+$|^(?!0x).*[[:alpha:]]{6}' then
            sitedex.correction(unknown.word, frequency, sitedex.slip_budget(
                length(bare), unknown.found_words, unknown.is_name, sitedex.rarest_listed(site_ids)
            ), site_ids)
        end;
        if mended is null and unknown.word collate "C" ~ '^[a-z0-9.]+$' then
            select string_agg(part[1], ' ') into mended
            from regexp_matches(
                substr(unknown.name, nullif(strpos(lower(unknown.name), unknown.word), 0), length(unknown.word))
                    collate "C",
                sitedex.part_pattern(), 'g'
            ) as part
            having count(*) > 1 and bool_and(part[1] !~ '^[A-Za-z]$' and exists (
                select from sitedex.word where lookup = lower(part[1]) and site_id = any(site_ids)
            ));
        end if;
        if mended is not null then
            corrected := sitedex.with_word_replaced(corrected, unknown.word, mended);
        end if;
    end loop;
    return corrected;
end
$$;
