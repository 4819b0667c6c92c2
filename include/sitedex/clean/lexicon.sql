-- name: stemmer
select sitedex.stemmer(%(language)s)

-- name: analyse
select sitedex.analysis(%(pieces)s, %(stemmer)s)::text
