"""Gives a text to what is more than letters in a line: powers, formulas, pictures and struck-out words."""
