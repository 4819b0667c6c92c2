"""Tells a page's main text from the menus, teasers and notices around it."""
