-- name: stage_body
insert into sitedex.content (page_id, declared_type, media_type, is_nofollow, body)
values (%(page_id)s, %(declared_type)s, %(media_type)s, %(is_nofollow)s, %(body)s)
on conflict (page_id) do update set
    declared_type = excluded.declared_type,
    media_type = excluded.media_type,
    is_nofollow = excluded.is_nofollow,
    body = excluded.body

-- name: no_longer_checks
select id from sitedex.page where id = any (%(page_ids)s::bigint[]) and role <> 'check'
