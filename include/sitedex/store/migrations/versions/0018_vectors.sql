-- Which of the document's passages the next embed stage tries again. Searches use its vectors meanwhile.
alter table sitedex.embedded_document add redo text check (redo in ('missing', 'all'));

-- A local model read only the start of a long passage.
update sitedex.embedded_document set redo = 'all'
where model_id in (select id from sitedex.embedding_model where settings ->> 'url' is null);

-- A passage that a service had refused was not tried again.
do $$
begin
    if to_regclass('sitedex.passage_vector') is not null then
        update sitedex.embedded_document set redo = 'missing'
        where redo is null and not text_hashes <@ array(
            select text_hash from sitedex.passage_vector where page_id = embedded_document.page_id
        );
    end if;
end
$$;
