-- A document's sections and passages as Markdown. Both are parts of one stored text.

-- That text, from its delta against the document's content. See index/markdown.py.
create or replace function sitedex.whole_markdown(delta text, content text) returns bytea
language plpgsql stable parallel safe as $$
declare
    plain constant bytea := convert_to(content, 'UTF8');
begin
    return coalesce((
        select string_agg(
            convert_to(step[1], 'UTF8') || coalesce(substr(plain, last - step[3]::integer + 1, step[3]::integer), ''),
            '' order by place
        )
        from (
            select place, step, (sum(step[2]::integer + step[3]::integer) over (order by place))::integer as last
            from unnest(string_to_array(delta, chr(1))) with ordinality as steps (written, place),
                string_to_array(written, chr(2)) as step
        ) as steps
    ), plain);
end
$$;

-- Where each passage stands in that text, in bytes.
create or replace function sitedex.passage_spans(passages jsonb, content text)
returns table (number integer, section integer, start integer, length integer, opening text, closing text)
language sql immutable parallel safe rows 10 as $$
    select number::integer, (span -> 0)::integer, (span -> 1)::integer, (span -> 2)::integer, span ->> 3, span ->> 4
    from jsonb_array_elements(passages) with ordinality as spans (span, number)
    union all
    -- Older stored data has no passages. Its plain text is cut about every 1,000 characters.
    select number::integer, 1, (sum(bytes) over (order by number) - bytes)::integer, bytes::integer, null, null
    from (
        select (place + 4) / 5 as number, sum(octet_length(piece[1])) as bytes
        from regexp_matches(content collate "C", '.{1,200}\S{0,50}\s?', 'g') with ordinality as pieces (piece, place)
        where passages is null
        group by 1
    ) as plain
$$;

-- Those with these numbers, or all for null.
create or replace function sitedex.passages_of(document_id bigint, numbers integer[])
returns table (number integer, section integer, markdown text)
language plpgsql stable rows 10 as $$
begin
    return query
    select span.number, span.section,
        concat(opening, convert_from(substr(whole, span.start + 1, span.length), 'UTF8'), closing)
    from (
        select sitedex.whole_markdown(document.markdown, content) as whole, passages, content
        from sitedex.document where page_id = document_id
        offset 0
    ) as document, sitedex.passage_spans(passages, content) as span
    where numbers is null or span.number = any(numbers);
end
$$;

create or replace function sitedex.sections_of(site_name text, document_url text)
returns table ("position" integer, anchor text, section text[], markdown text)
language plpgsql stable security definer rows 10
set search_path = pg_catalog, pg_temp set enable_seqscan = off set jit = off set debug_print_plan = off
as $$
declare
    stored record;
begin
    if site_name <> all(sitedex.granted_sites()) then
        return;
    end if;
    for stored in
        select page_id, sitedex.whole_markdown(document.markdown, content) as whole, passages, content
        from sitedex.document
        where site_id = (select id from sitedex.site where name = site_name) and url = document_url collate "C"
    loop
        return query
        select part.position, part.anchor, part.headings,
            coalesce(convert_from(substr(stored.whole, first + 1, last - first), 'UTF8'), '')
        from sitedex.section as part left join (
            select span.section, min(start) as first, max(start + length) as last
            from sitedex.passage_spans(stored.passages, stored.content) as span group by 1
        ) as extent on extent.section = part.position
        where page_id = stored.page_id
        order by 1;
    end loop;
end
$$;

-- A view calls it with its reader's privileges.
grant execute on function sitedex.sections_of to public;

-- Markdown is read only for the documents that pass the reader's conditions.
create or replace view sitedex.all_sections as
select site.name as site, url collate "default" as url from sitedex.document join sitedex.site on site.id = site_id;

call sitedex.create_reader_view(
    'sections', 'select site, url, part.* from %s as document, sitedex.sections_of(site, url) as part'
);

create or replace function sitedex.without_link_targets(markdown text) returns text
language sql immutable parallel safe as $$
    select regexp_replace(markdown collate "C", '\]\((?:<[^<>\s]+>|[^()\s]+)\)', ']', 'g') collate "default"
$$;
