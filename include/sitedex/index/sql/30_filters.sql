-- Filters. Each becomes a condition on `sitedex.index_entry`, in SQL whose values are all quoted by format's %L.

-- Private types are made anew with each upgrade, along with the private functions that take them.
drop type if exists sitedex.filters cascade;
create type sitedex.filters as (
    site_ids integer[],
    condition text,
    is_by_site_only boolean,
    reads_rows boolean,  -- Whether the index alone cannot tell what passes.
    near_lat double precision,
    near_lon double precision
);

-- The sites that the caller may read: all of them, or those of these names.
create or replace function sitedex.readable_site_ids(names text[]) returns integer[]
language plpgsql stable as $$
declare
    granted constant text[] := sitedex.granted_sites();
begin
    return array(
        select id from sitedex.site
        where (names is null or name in (select lower(unnest(names)))) and (granted is null or name = any(granted))
    );
end
$$;

-- A label is an index key for a filter's value. It is negative, so the labels stand before a document's terms.
create or replace function sitedex.label(filter text, value text) returns bigint
language sql stable parallel safe as $$
    select sitedex.term_id(filter, sitedex.fold(trim(value))) | (1::bigint << 63)
$$;

create or replace function sitedex.field_values(fields jsonb) returns table (name text, value text)
language sql immutable parallel safe rows 2 as $$
    select key, item #>> '{}' from jsonb_each(fields), jsonb_path_query(value, 'lax $[*]') as item
$$;

create or replace function sitedex.labels(document sitedex.document, site_id integer) returns bigint[]
language sql stable parallel safe as $$
    select array_agg(distinct sitedex.label(filter, value))
    from (
        values ('site', labels.site_id::text), ('stemmer', document.stemmer), ('language', document.language),
            ('content_type', document.content_type), ('file_type', document.file_type)
        union all select 'tag', unnest(document.tags || document.keywords)
        union all select 'field.' || name, value from sitedex.field_values(document.fields)
        union all select 'field', jsonb_object_keys(document.fields)
    ) as label (filter, value)
    where value is not null
$$;

-- Along a great circle of the Earth's mean radius, by the haversine formula.
create or replace function sitedex.distance_km(
    lat1 double precision, lon1 double precision, lat2 double precision, lon2 double precision
) returns double precision
language sql immutable strict parallel safe as $$
    select 2 * 6371.0088 * asin(sqrt(least(
        1, sind((lat2 - lat1) / 2) ^ 2 + cosd(lat1) * cosd(lat2) * sind((lon2 - lon1) / 2) ^ 2
    )))
$$;

create or replace function sitedex.place_condition(near jsonb) returns text
language plpgsql immutable as $$
declare
    lat double precision;
    lon double precision;
    radius_km double precision;
begin
    if jsonb_typeof(near) <> 'object' or near - array['lat', 'lon', 'radius_km'] <> '{}' then
        raise invalid_parameter_value using message = 'near is {"lat": …, "lon": …}, with an optional "radius_km"';
    end if;
    lat := near ->> 'lat';
    lon := near ->> 'lon';
    radius_km := coalesce(near ->> 'radius_km', 'Infinity');
    if lat is null or lon is null then
        raise invalid_parameter_value using message = 'a place needs both near_lat and near_lon';
    elsif abs(lat) > 90 or abs(lon) > 180 then
        raise invalid_parameter_value using message = 'a latitude is from -90 to 90, and a longitude from -180 to 180';
    elsif radius_km < 0 or radius_km = 'NaN' then
        raise invalid_parameter_value using message = 'radius_km is a distance of 0 or more';
    end if;
    -- No degree of latitude is shorter than 111 km.
    return format(
        'latitude between %L and %L and sitedex.distance_km(%L, %L, latitude, longitude) <= %L',
        lat - radius_km / 111, lat + radius_km / 111, lat, lon, radius_km
    );
exception when invalid_text_representation or numeric_value_out_of_range then
    raise invalid_parameter_value using message = 'near takes numbers';
end
$$;

-- A date without a time stands for its whole day, and a time without a zone is in UTC.
create or replace function sitedex.date_condition(filter text, moment text) returns text
language plpgsql stable set timezone = 'UTC' as $$
begin
    if moment is null or moment !~ '^\s*\d{4}\D' then
        raise invalid_datetime_format;  -- 01/02/2024 means different days to different people.
    elsif filter = 'published_from' then
        return format('published_at >= %L', to_json(moment::timestamptz) #>> '{}');
    elsif moment like '%:%' then
        return format('published_at <= %L', to_json(moment::timestamptz) #>> '{}');
    end if;
    return format('published_at < %L', to_json((moment::date + 1)::timestamptz) #>> '{}');
exception when data_exception then
    raise invalid_parameter_value using message = filter || ' is a date such as 2024-03-05, with an optional time';
end
$$;

create or replace function sitedex.is_a_field(name text, site_ids integer[]) returns boolean
language sql stable as $$
    select exists (select from sitedex.term where id = sitedex.label('field', name) and site_id = any(site_ids))
        or exists (select from sitedex.site where id = any(site_ids) and is_a_field.name = any(field_names))
$$;

-- A server that shows only some sites names them in this setting, so that no error tells of another site's fields.
create or replace function sitedex.shown_site_ids() returns integer[]
language sql stable as $$
    select sitedex.readable_site_ids(nullif(current_setting('sitedex.shown_sites', true), '')::text[])
$$;

-- Rows are always checked for their site. The index is asked too where that saves reading most of them.
create or replace function sitedex.site_filter(site_ids integer[]) returns sitedex.filters
language plpgsql stable as $$
declare
    condition text := format('site_id + 0 = any(%L::integer[])', site_ids);
begin
    if (
        select sum(documents) filter (where site_id = any(site_ids)) * 2 > sum(documents) from sitedex.collection
    ) is not true then
        condition := condition || format(
            ' and impacts && %L::bigint[]', array(select sitedex.label('site', unnest(site_ids)::text))
        );
    end if;
    return (site_ids, condition, true, false, null, null)::sitedex.filters;
end
$$;

create or replace function sitedex.filter_texts(value jsonb) returns text[]
language plpgsql immutable parallel safe as $$
begin
    return array(select jsonb_path_query(value, 'lax $[*]') #>> '{}');
end
$$;

create or replace function sitedex.filter_condition(name text, value jsonb) returns text
language plpgsql stable as $$
declare
    texts text[] := sitedex.filter_texts(value);
begin
    if name = 'near' then
        return sitedex.place_condition(value);
    elsif name = 'not' and jsonb_typeof(value) = 'object' then
        return (
            select format('page_id not in (select page_id from sitedex.index_entry where %s)', coalesce(
                string_agg('(' || sitedex.filter_condition(own.key, own.value) || ')', ' or '), 'false'
            ))
            from jsonb_each(filter_condition.value) as own where own.value <> 'null'
        );
    elsif name not in ('site', 'not') and value = jsonb_build_object('all', value -> 'all')
        and not value @? 'strict $.all.**{2}' then
        return (
            select coalesce(string_agg(sitedex.filter_condition(name, one), ' and '), 'true')
            from jsonb_path_query(value, 'lax $.all[*]') as one
        );
    elsif value @? 'lax $[*] ? (@.type() == "object")' and name <> 'not' then
        raise invalid_parameter_value using message = format(
            'filter "%s" takes a value, or a list of values', left(name, 100)
        );
    end if;
    case name
        when 'site' then
            return format('site_id + 0 = any(%L::integer[])', sitedex.readable_site_ids(texts));
        when 'published_from', 'published_to' then
            return (
                select coalesce(string_agg(sitedex.date_condition(name, moment), ' or '), 'false')
                from unnest(texts) as moment
            );
        when 'url_prefix' then
            return format('url ^@ any(%L::text[])', texts);
        when 'content_type', 'language', 'tag' then
            null;
        when 'file_type' then
            texts := array(select ltrim(unnest(texts), '.'));
        else
            if not sitedex.is_a_field(name, sitedex.shown_site_ids()) then
                raise invalid_parameter_value using message = case name
                    when 'not' then 'filter "not" takes filters of its own, such as {"not": {"file_type": "pdf"}}'
                    else format(
                        'unknown filter "%s": it is none of site, content_type, file_type, language, tag, url_prefix, '
                        'published_from, published_to, near and not, and no site has such a field', left(name, 100)
                    )
                end;
            end if;
            name := 'field.' || name;
    end case;
    return format('impacts && %L::bigint[]', array(select sitedex.label(name, unnest(texts))));
end
$$;

create or replace function sitedex.check_size_of_filters(given jsonb) returns void
language plpgsql immutable as $$
begin
    if octet_length(given::text) > 200000 then
        raise invalid_parameter_value using message = 'filters may have 200,000 bytes at most';
    elsif given @? 'strict $.**{9}' then
        raise invalid_parameter_value using message = 'filters may have 8 levels at most';
    elsif (
        select count(*) > 1000 or max(length(value #>> '{}')) > 2000
        from jsonb_path_query(given, 'strict $.** ? (@.type() != "object" && @.type() != "array")') as value
    ) then
        raise invalid_parameter_value using
            message = 'filters may have 1,000 values at most, each of up to 2,000 characters';
    end if;
end
$$;

create or replace function sitedex.checked_filters(site text, given jsonb) returns sitedex.filters
language plpgsql stable as $$
declare
    filters sitedex.filters := (sitedex.readable_site_ids(nullif(array[site], '{null}')), '', true, false, null, null);
    filter record;
    condition text;
begin
    if coalesce(given, '{}') = '{}' then
        return sitedex.site_filter(filters.site_ids);
    elsif jsonb_typeof(given) <> 'object' then
        raise invalid_parameter_value using message = 'filters is a JSON object, such as {"file_type": "pdf"}';
    end if;
    perform sitedex.check_size_of_filters(given);
    for filter in select key as name, value from jsonb_each(given) where value <> 'null' loop
        condition := sitedex.filter_condition(filter.name, filter.value);
        if filter.name = 'site' then
            filters.site_ids := array(
                select unnest(filters.site_ids)
                intersect select unnest(sitedex.readable_site_ids(sitedex.filter_texts(filter.value)))
            );
            continue;
        elsif filter.name = 'near' then
            filters.near_lat := filter.value ->> 'lat';
            filters.near_lon := filter.value ->> 'lon';
        end if;
        filters.is_by_site_only := false;
        filters.reads_rows := filters.reads_rows or not condition ^@ 'impacts';
        filters.condition := filters.condition || format(' and (%s)', condition);
    end loop;
    filters.condition := (sitedex.site_filter(filters.site_ids)).condition || filters.condition;
    return filters;
end
$$;
