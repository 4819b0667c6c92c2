-- Cuts a query's text into clauses, and those into words.

drop type if exists sitedex.query_word cascade;

-- Beside its words, a piece such as os.path.join or --force has aliases: its joined form, and its marks.
create type sitedex.query_word as (
    slot bigint,  -- Its number. The terms of one slot are alternatives, of which a document's best one counts.
    kind text,  -- word, joined, mark or synonym
    word text,
    piece text,  -- As it was typed, but cut: each of its words has a copy.
    clause bigint,
    first_place bigint,  -- The words that it stands for. Null for an operator.
    last_place bigint,
    is_quoted boolean,
    is_excluded boolean,
    is_in_pair boolean,  -- A single letter of a script without spaces. It is not scored, since its pairs cover it.
    is_unfinished boolean
);

-- The part of a query that counts, with one kind of quotation mark.
create or replace function sitedex.plain_quotes(query text) returns text
language sql immutable parallel safe as $$
    select translate(left(query, 2000), '“”„«»＂', '""""""')
$$;

-- The hyphens of the flag that "-word" stands for, as the documents write it. Null if it excludes the word.
create or replace function sitedex.flag_hyphens(word text, site_ids integer[]) returns text
language plpgsql stable parallel safe as $$
declare
    name constant text collate "C" := lower(substring(word collate "und-x-icu" from '^[\w.-]*\w'));
begin
    if word collate "und-x-icu" ~ '^([^[:alnum:]]|[A-Za-z][A-Za-z0-9]?(?![[:alnum:]]))' then
        return '-';
    end if;
    return (
        select min(hyphens) from unnest('{-,--}'::text[]) as hyphens
        where exists (select from sitedex.word where lookup = hyphens || name and site_id = any(site_ids) offset 0)
    );
end
$$;

-- A clause is a quoted phrase or a run without spaces. A hyphen before it excludes it, unless that makes a flag.
create or replace function sitedex.clauses(query text, site_ids integer[])
returns table (clause bigint, body text, is_quoted boolean, is_excluded boolean)
language sql stable parallel safe rows 3 as $$
    select clause, concat(hyphens, trim(parts[2], '"')), parts[2] like '"%', parts[1] = '-' and hyphens is null
    from regexp_matches(
        sitedex.plain_quotes(query) collate "und-x-icu", '(-?)("[^"]*"?|[^\s"]+)', 'g'
    ) with ordinality as found (parts, clause), lateral (
        select case when parts[1] = '-' and parts[2] not like '"%' then sitedex.flag_hyphens(parts[2], site_ids) end
        offset 0
    ) as flag (hyphens)
$$;

-- The words of a name or an operator, and then its aliases. They take their clause, and the first free place, from
-- `common`. index/analysis/lexicon.py does the same for documents.
create or replace function sitedex.name_words(name text, common sitedex.query_word) returns sitedex.query_word[]
language plpgsql immutable as $$
declare
    texts constant text[] := array(select sitedex.words(name) limit 4001 - common.first_place);
    joined text[];
    mark text[];
    this sitedex.query_word := common;
    words sitedex.query_word[] := '{}';
begin
    this.piece := left(name, 100);
    for number in 1 .. cardinality(texts) loop
        this.word := texts[number];
        this.first_place := common.first_place + number - 1;
        this.last_place := this.first_place;
        this.is_in_pair := length(this.word) = 1 and this.word collate "C" ~ ('[' || sitedex.unspaced_letters() || ']')
            and (texts[number - 1] like '_' || this.word or texts[number + 1] like this.word || '_') is true;
        words := words || this;
    end loop;

    this.is_in_pair := false;
    this.first_place := case when texts <> '{}' then common.first_place end;
    this.last_place := this.first_place + cardinality(texts) - 1;
    this.kind := 'mark';
    -- At most eight, since each stands for all the words.
    for mark in select regexp_matches(name collate "C", sitedex.mark_pattern(), 'g') limit 8 loop
        this.word := lower(mark[1] collate "und-x-icu");
        words := words || this;
    end loop;
    if cardinality(texts) > 1 then
        joined := array(select sitedex.words(sitedex.joined(name)) limit 2);
        this.kind := 'joined';
        this.word := joined[1];
        words := case when cardinality(joined) = 1 then words || this else words end;
    end if;
    return words;
end
$$;

-- The same for a piece. A chain is a mark as a whole, and so is its first name with the sign before it.
create or replace function sitedex.piece_words(piece text, common sitedex.query_word) returns sitedex.query_word[]
language plpgsql immutable as $$
declare
    name text[];
    this sitedex.query_word;
    chain sitedex.query_word := common;
    words sitedex.query_word[] := '{}';
begin
    if piece collate "C" !~ ('/|' || sitedex.sigil()) or piece collate "C" !~ sitedex.name_pattern() then
        return sitedex.name_words(piece, common);
    end if;
    chain.kind := 'mark';
    chain.piece := left(piece, 100);
    for name in select regexp_matches(piece collate "C", sitedex.name_pattern(), 'g') loop
        foreach this in array sitedex.name_words(name[1], common) loop
            words := words || this;
            common.first_place := greatest(common.first_place, this.last_place + 1);
        end loop;
        chain.last_place := common.first_place - 1;
        if chain.word is null then
            chain.word := rtrim(lower((left(piece, 1) || name[1]) collate "und-x-icu"), '(');
            if not piece ^@ name[1] and length(piece) > length(name[1]) + 1 then
                words := words || chain;
            end if;
        end if;
    end loop;
    chain.word := rtrim(lower(piece collate "und-x-icu"), '(');
    return case when piece = name[1] or length(piece) > 64 then words else words || chain end;
end
$$;

-- At most 4,000 words, which is two for each character. Only ligatures make more: one of them stands for 18 letters.
create or replace function sitedex.query_words(query text, typing boolean, site_ids integer[])
returns sitedex.query_word[]
language plpgsql stable as $$
declare
    cut record;
    place bigint := 1;
    this sitedex.query_word;
    words sitedex.query_word[] := '{}';
    before_last_piece integer;
begin
    for cut in
        select clause, is_quoted, is_excluded,
            (regexp_matches(body collate "C", sitedex.piece_pattern(), 'g'))[1] as piece
        from sitedex.clauses(query, site_ids)
    loop
        exit when place > 4000;
        before_last_piece := cardinality(words);
        this := (
            before_last_piece + 1, 'word', null, null, cut.clause, place, place, cut.is_quoted, cut.is_excluded,
            false, false
        );
        if cut.piece ~ '^[A-Za-z0-9]{1,64}$' then  -- Most pieces.
            this.word := lower(cut.piece);
            this.piece := cut.piece;
            words := words || this;
            place := place + 1;
        else
            foreach this in array sitedex.piece_words(cut.piece collate "default", this) loop
                this.slot := cardinality(words) + 1;
                words := words || this;
                place := greatest(place, this.last_place + 1);
            end loop;
        end if;
    end loop;
    if typing and words <> '{}' then
        if not (cut.is_quoted or cut.is_excluded or cut.piece like '%(')
            and right(left(query, 2000), length(cut.piece)) = cut.piece
        then
            for number in before_last_piece + 1 .. cardinality(words) loop
                words[number].is_unfinished := coalesce(words[number].last_place = place - 1, true);
            end loop;
        end if;
    end if;
    return words;
end
$$;
