alter type sitedex.passage add attribute searched_for text;

drop function if exists sitedex.searched, sitedex.filters_of_arguments, sitedex.without_vain_quotes;

-- A function cannot gain an argument while a view uses it, and an overload would make calls ambiguous. So the old one
-- steps aside, and its views and grants move to an empty new one. The routines then give that its body.
do $$
declare
    old record;
    redefinitions text[];
    statement text;
    new_function text;
    retired_name text;
begin
    for old in
        select oid, proname, proacl, pronargs, pg_get_function_arguments(oid) as arguments,
            oidvectortypes(proargtypes) as types, pg_get_function_result(oid) as result
        from pg_proc
        where pronamespace = 'sitedex'::regnamespace and proname in ('find', 'passages', 'facets')
            and 'filters' = any(proargnames)
    loop
        redefinitions := array(
            select distinct format(
                'create or replace view %s %s as %s', view.oid::regclass,
                'with (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(view.oid)
            )
            from pg_depend join pg_rewrite on (classid, objid) = ('pg_rewrite'::regclass, pg_rewrite.oid)
            join pg_class as view on view.oid = ev_class
            where (refclassid, refobjid) = ('pg_proc'::regclass, old.oid) and relkind = 'v' and relpersistence <> 't'
        );
        retired_name := old.proname || '_0010';
        execute format('alter function sitedex.%I(%s) rename to %I', old.proname, old.types, retired_name);
        execute format(
            'create function sitedex.%I(%s, correct boolean default true) returns %s language plpgsql as %L',
            old.proname, old.arguments, old.result, 'begin end'
        );

        new_function := format('function sitedex.%I(%s, boolean)', old.proname, old.types);
        for statement in
            select format('revoke all on %s from public', new_function) where old.proacl is not null
            union all
            select format(
                'grant execute on %s to %s', new_function, case grantee when 0 then 'public' else grantee::regrole::text end
            )
            from aclexplode(old.proacl)
        loop
            execute statement;
        end loop;

        foreach statement in array redefinitions loop
            begin
                execute statement;
            exception when insufficient_privilege then
                null;  -- Another role owns the view.
            end;
        end loop;

        begin
            execute format('drop function sitedex.%I(%s)', retired_name, old.types);
        exception when dependent_objects_still_exist then
            -- A materialised view, say, cannot be redefined. It keeps the old function, which now calls the new one.
            execute format(
                'create or replace function sitedex.%I(%s) returns %s language sql stable as %L',
                retired_name, old.arguments, old.result, format(
                    'select * from sitedex.%I(%s)', old.proname,
                    (select string_agg('$' || number, ', ') from generate_series(1, old.pronargs) as number)
                )
            );
        end;
    end loop;
end
$$;
