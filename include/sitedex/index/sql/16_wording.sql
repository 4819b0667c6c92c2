-- Lexemes as `index_entry.wording` and `index_entry.pairs` hold them. index/wording.py explains both.

create or replace function sitedex.wording_of(id bigint) returns bytea
language sql immutable parallel safe as $$
    select substr(int8send(id), 2, 3)
$$;

create or replace function sitedex.pair_bucket(first_id bigint, second_id bigint) returns smallint
language sql immutable parallel safe as $$
    select (((first_id >> 5) # (second_id >> 7)) % 16384)::smallint
$$;
