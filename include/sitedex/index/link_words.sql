-- name: extracted
select extracted from sitedex.content where page_id = %(page_id)s

-- name: store_extracted
update sitedex.content set extracted = %(extracted)s where page_id = %(page_id)s

-- name: strip_documents
-- Drops the lexemes of each document's lost link texts and, where it gets a new title, those of its old title.
-- A link text stays if the texts that remain have all its words. A term stays if a passage has it.
with change as (
    select page_id, title, stemmer, title_lexemes || link_lexemes as old,
        case when title is null then title_lexemes else '' end as title_lexemes, links as link_lexemes
    from json_to_recordset(%(changes)s) as given (page_id bigint, title text)
    join sitedex.index_entry using (page_id), lateral (
        select coalesce(string_agg(link_text, ' , ' order by place), '') as links
        from string_to_table(split_part(link_lexemes, E'\n', 1), ' , ') with ordinality as texts (link_text, place)
        where string_to_array(link_text, ' ') <@ array(
            select unnest(array['', '?'])  -- Spaces and gaps.
            union select lexeme
            from sitedex.page, sitedex.words(array_to_string(link_texts, ' ')) as word, sitedex.stem(word, stemmer)
            where page.id = given.page_id
        )
    ) as remaining
), entries as (
    update sitedex.index_entry as entry set
        (impacts, term_scores) = (
            select array_agg(impact order by place), array_agg(scores order by place)
            from (
                select *, scores >> 8 > lag(scores) over (order by place) >> 8 as is_in_passage
                from unnest(impacts, term_scores) with ordinality as term (impact, scores, place)
            ) as term
            -- A name does not tell which text it came from, so all go that are in no heading.
            where impact < 0 or is_in_passage or impact & 31 > 0 and impact & -32 not in (
                select sitedex.term_id(change.stemmer, lexeme)
                from (
                    select regexp_split_to_table(old, '\s+')
                    except select regexp_split_to_table(change.title_lexemes || change.link_lexemes, '\s+')
                ) as lost (lexeme)
            )
        ),
        wording = substr(wording, 1, 3 * own_length) || (
            select string_agg(sitedex.wording_of(sitedex.term_id(change.stemmer, lexeme[1])), '')
            from regexp_matches(
                concat_ws(' , ', '', split_part(change.title_lexemes, E'\n', 1), change.link_lexemes), '[^ ]+', 'g'
            ) as lexeme
        ),
        title_lexemes = change.title_lexemes, link_lexemes = change.link_lexemes, load_digest = null
    from change where entry.page_id = change.page_id
)
update sitedex.document set
    title = change.title,
    digest = hashtextextended(change.title, digest),
    -- A title's lexemes have the weight A, and are the first line of the clean text.
    search_vector = ts_filter(search_vector, '{b,c,d}'),
    clean_text = case length(ts_filter(search_vector, '{a}'))
        when 0 then clean_text else regexp_replace(clean_text, '^[^\n]*\n?', '')
    end
from change where document.page_id = change.page_id and change.title is not null
