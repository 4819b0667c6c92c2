-- "create schema if not exists" needs a right on the database even where an administrator has made the schema.
do $$
begin
    if not exists (select from pg_namespace where nspname = 'sitedex') then
        create schema sitedex;
    end if;
end
$$;
