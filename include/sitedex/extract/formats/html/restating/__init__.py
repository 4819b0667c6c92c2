"""Rewrites what platforms say with classes, styles and scripts as the plain HTML that means the same."""
