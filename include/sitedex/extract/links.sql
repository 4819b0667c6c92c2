-- name: set_survey_rules
update sitedex.page set survey_rules = %(rules)s where id = any (%(page_ids)s)
