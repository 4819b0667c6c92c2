-- name: find
select * from sitedex.find(%(query)s, %(site)s)
