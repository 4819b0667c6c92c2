-- From text to words and lexemes: the one normalisation, for documents and for queries.
-- ICU's root collation makes letters and case the same under every database locale.

-- Lower case, with compatibility forms such as ligatures spelt out, and invisible characters removed.
create or replace function sitedex.fold(raw text) returns text
language sql immutable parallel safe as $$
    select case when octet_length(raw) = length(raw) then lower(raw collate "C") collate "default" else
        lower(normalize(
            regexp_replace(
                raw collate "C",
                '[\u00ad\u034f\u061c\u0640\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]', '', 'g'
            ),
            nfkc
        ) collate "und-x-icu") collate "default"
    end
$$;

-- It also unifies letters and digits that differ only by keyboard, such as Persian and Arabic kaf and yeh.
create or replace function sitedex.unaccented(word text) returns text
language sql immutable parallel safe as $$
    select case when octet_length(word) = length(word) then word else
        replace(replace(replace(translate(
            normalize(regexp_replace(normalize(word, nfd), '[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]', '', 'g'), nfc),
            'øłđħıςکیى۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩', 'oldhiσكيي01234567890123456789'
        ), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe')
    end
$$;

-- A name without its separators, so that wi-fi matches wifi, and user_name matches userName.
create or replace function sitedex.joined(name text) returns text
language sql immutable parallel safe as $$
    select regexp_replace(name collate "C", '[-_:(]|\.(?![0-9])', '', 'g') collate "default"
$$;

-- In scripts without spaces, each letter and each pair of letters counts as a word: a, ab, b, bc, c.
create or replace function sitedex.spaced(folded text) returns text
language plpgsql immutable parallel safe as $$
declare
    letter constant text collate "C" := '[' || sitedex.unspaced_letters() || ']';
begin
    return (
        select string_agg(case
            when this !~ letter then this
            when next ~ letter then ' ' || this || ' ' || this || next || ' '
            else ' ' || this || ' '
        end, '' order by place)
        from (
            select this, lead(this) over (order by place) as next, place
            from string_to_table(folded, null) with ordinality as characters (this, place)
        ) as neighbours
    );
end
$$;

-- Folding would make 106 of 10⁶, and one word of porridge² or Samovex™. Units and formulas stay whole: m², H₂O.
create or replace function sitedex.with_signs_apart(raw text) returns text
language plpgsql immutable parallel safe as $$
declare
    raised constant text := sitedex.raised_signs();
    small constant text := raised || sitedex.lowered_signs() || '\u00bc-\u00be\u2150-\u215e';  -- With fractions.
    word constant text := '[[:alpha:]\u0300-\u036f\u0900-\u0dff]{3}';
    parted text collate "und-x-icu" := raw;
begin
    if raw collate "C" ~ ('[™℠' || small || ']') then
        parted := regexp_replace(translate(parted, '™℠', '  '), '([0-9])([' || small || '])', '\1 \2', 'g');
        parted := regexp_replace(parted, '(' || word || ')([' || raised || '])', '\1 \2', 'g');
        parted := regexp_replace(parted, '([' || raised || '])(' || word || ')', '\1 \2', 'g');
    end if;
    return parted;
end
$$;

-- The words of a text, in order, each cut to 64 characters.
create or replace function sitedex.words(raw text) returns setof text
language plpgsql immutable parallel safe rows 2 as $$
declare
    folded text;
begin
    if raw collate "C" ~ '^[A-Za-z0-9]+$' then
        return next left(lower(raw collate "C"), 64);
        return;
    end if;
    folded := sitedex.fold(sitedex.with_signs_apart(raw));
    if folded collate "C" ~ ('[' || sitedex.unspaced_letters() || ']') then
        folded := sitedex.spaced(folded);
    end if;
    return query
    select left(matched[1], 64) collate "default"
    from regexp_matches(
        folded collate "und-x-icu", sitedex.word_pattern() || '|[' || sitedex.unspaced_letters() || ']+', 'g'
    ) as matched;
end
$$;

-- The name of PostgreSQL's Snowball dictionary for an ISO 639-1 code, or `simple` where this server has none.
create or replace function sitedex.stemmer(language text) returns text
language sql stable parallel safe as $$
    select coalesce(min(dictname::text), 'simple')
    from pg_catalog.pg_ts_dict
    where dictnamespace = 'pg_catalog'::regnamespace and dictname = ('{
        "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english",
        "es": "spanish", "et": "estonian", "eu": "basque", "fi": "finnish", "fr": "french", "ga": "irish",
        "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
        "lt": "lithuanian", "nb": "norwegian", "ne": "nepali", "nl": "dutch", "nn": "norwegian",
        "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
        "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish"
    }'::jsonb ->> language) || '_stem'
$$;

-- A word's lexeme, and whether it is a stop word. Accents are removed after stemming, because stemmers need them.
-- English is the exception, so that "résumé" matches "resume".
create or replace function sitedex.stem(word text, stemmer text) returns table (lexeme text, is_stop_word boolean)
language sql stable parallel safe rows 1 as $$
    select coalesce(nullif(sitedex.unaccented(coalesce(stems[1], word)), ''), word), stems = '{}'
    from (
        select ts_lexize(
            ('pg_catalog.' || stemmer)::regdictionary,
            case stemmer
                when 'english_stem' then sitedex.unaccented(word)
                when 'arabic_stem' then translate(word, 'کی', 'كي')
                else word
            end
        )
        offset 0
    ) as stemmed (stems)
$$;

-- For the clean stage: [index of the text, word, lexeme, is it a stop word] for each word of these texts, in order.
create or replace function sitedex.analysis(texts json, stemmer text) returns json
language plpgsql stable set plan_cache_mode = force_generic_plan set jit = off as $$
begin
    return (
        select coalesce(json_agg(json_build_array(place - 1, word, lexeme, is_stop_word)), '[]')
        from (
            select place, sitedex.words(piece)
            from json_array_elements_text(texts) with ordinality as pieces (piece, place)
        ) as words (place, word), sitedex.stem(word, stemmer)
    );
end
$$;

-- A regular expression that matches just this text.
create or replace function sitedex.literal_pattern(literal text) returns text
language sql immutable parallel safe as $$
    select regexp_replace(literal, '[][\\^$.|?*+(){}]', '\\\&', 'g')
$$;
