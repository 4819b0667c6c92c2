-- name: extracted
select extracted from sitedex.content where page_id = %(page_id)s

-- name: store_extracted
update sitedex.content set extracted = %(extracted)s where page_id = %(page_id)s

-- name: strip_documents
-- Drops the lexemes of each document's lost link texts and, where it gets a new title, those of its old title.
-- Each link text has a line of lexemes. A line stays if the texts that remain have all its words.
-- The section at position 0 holds four fields: title, summary, links and margins. See index/entry.py.
with change as (
    select page_id, title, field[1] as title_lexemes,
        concat_ws(' ', field[3], case when title is not null then field[1] end) as dropped,
        concat_ws(E'\t', case when title is null then field[1] else '' end, field[2], links, field[4]) as kept
    from json_to_recordset(%(changes)s) as given (page_id bigint, title text)
    join sitedex.section using (page_id), string_to_array(body, E'\t') as field,
        lateral (
            select coalesce(string_agg(line, E'\n' order by place), '') as links
            from unnest(string_to_array(field[3], E'\n')) with ordinality as lines (line, place)
            where string_to_array(line, ' ') <@ array(
                select unnest(array['', ','])  -- Gaps.
                union select lexeme
                from sitedex.page join sitedex.document on document.page_id = page.id,
                    sitedex.words(array_to_string(link_texts, ' ')) as word, sitedex.stem(word, document.stemmer)
                where page.id = given.page_id
            )
        ) as remaining
    where position = 0
), sections as (
    update sitedex.section set
        body = case position when 0 then kept else body end,
        context = case when title is null then context else substr(context, length(title_lexemes) + 1) end
    from change where section.page_id = change.page_id and (position = 0 or title is not null)
)
update sitedex.document set
    impacts = array(select impact from unnest(impacts) as impact where impact & -32 <> all (array(
        select sitedex.term_id(stemmer, lexeme)
        from (
            select regexp_split_to_table(dropped, '\s+')
            except select regexp_split_to_table(kept, '\s+')
            except select regexp_split_to_table(heading || ' ' || body, '\s+') from sitedex.section
            where section.page_id = change.page_id and position > 0
        ) as lost (lexeme)
    ))),
    title = coalesce(change.title, document.title),
    digest = case when change.title is null then digest else hashtextextended(change.title, digest) end,
    -- A title's lexemes have the weight A, and are the first line of the clean text.
    search_vector = case when change.title is null then search_vector else ts_filter(search_vector, '{b,c,d}') end,
    clean_text = case
        when change.title is null or length(ts_filter(search_vector, '{a}')) = 0 then clean_text
        else regexp_replace(clean_text, '^[^\n]*\n?', '')
    end
from change where document.page_id = change.page_id
