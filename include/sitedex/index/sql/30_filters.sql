-- The filters of `search` and `facets`.

-- Private types are made anew with each upgrade, along with the private functions that take them.
drop type if exists sitedex.filters cascade;
create type sitedex.filters as (
    site_ids integer[],
    content_type text,
    file_type text,
    language text,
    tag text,
    near_lat double precision,
    near_lon double precision,
    radius_km double precision
);

-- The sites that the caller may read: all of them, or the named one.
create or replace function sitedex.readable_site_ids(site_name text) returns integer[]
language plpgsql stable as $$
declare
    granted constant text[] := sitedex.granted_sites();
begin
    return array(
        select id from sitedex.site
        where (site_name is null or name = lower(site_name)) and (granted is null or name = any(granted))
    );
end
$$;

create or replace function sitedex.checked_filters(
    site text, content_type text, file_type text, language text, tag text,
    near_lat double precision, near_lon double precision, radius_km double precision
) returns sitedex.filters
language plpgsql stable as $$
begin
    if (near_lat is null) <> (near_lon is null) or (radius_km is not null and near_lat is null) then
        raise invalid_parameter_value using message = 'a place needs both near_lat and near_lon';
    elsif abs(near_lat) > 90 or abs(near_lon) > 180 then
        raise invalid_parameter_value using message = 'near_lat is from -90 to 90, and near_lon from -180 to 180';
    elsif radius_km < 0 or radius_km = 'NaN' then
        raise invalid_parameter_value using message = 'radius_km is a distance of 0 or more';
    end if;
    return (
        sitedex.readable_site_ids(site), lower(content_type), lower(ltrim(file_type, '.')), lower(language),
        sitedex.fold(trim(tag)), near_lat, near_lon, coalesce(radius_km, 'Infinity')
    );
end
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

create or replace function sitedex.has_label(labels text[], folded text) returns boolean
language plpgsql immutable parallel safe as $$
declare
    label text;
begin
    foreach label in array labels loop
        if sitedex.fold(label) = folded then
            return true;
        end if;
    end loop;
    return false;
end
$$;

-- All but the site filter, which is part of every term's id.
create or replace function sitedex.passes(document sitedex.document, filters sitedex.filters) returns boolean
language sql stable parallel safe as $$
    select (filters.content_type is null or document.content_type = filters.content_type)
        and (filters.file_type is null or document.file_type = filters.file_type)
        and (filters.language is null or document.language = filters.language)
        and (filters.tag is null or sitedex.has_label(document.tags || document.keywords, filters.tag))
        and (filters.near_lat is null or filters.radius_km >= sitedex.distance_km(
            filters.near_lat, filters.near_lon, document.latitude, document.longitude
        ))
$$;
