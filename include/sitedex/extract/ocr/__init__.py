"""Reads scanned pages and pictures of text, for a site with `ocr`. No other site imports this package."""
