-- name: stemmer
select sitedex.stemmer(%(language)s)

-- name: analyse
select sitedex.analysis(%(runs)s, %(stemmer)s)::text
