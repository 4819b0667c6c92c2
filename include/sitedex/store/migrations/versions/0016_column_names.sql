alter table sitedex.page rename survey_rules to scan_rules;
alter table sitedex.page rename likeness to fingerprint;
alter table sitedex.page rename indexed_likeness to indexed_fingerprint;
alter table sitedex.page rename text_likeness to text_fingerprint;
alter table sitedex.page rename indexed_text_likeness to indexed_text_fingerprint;

alter table sitedex.host_visitor rename lanes to held_slots;

-- A form that some older databases have. Beside the present one, it would make calls ambiguous.
drop procedure if exists sitedex.create_reader_view(text);
