"""Saved e-mail. Each format gives `Letter`s, and letter.py makes sections and members of those."""
