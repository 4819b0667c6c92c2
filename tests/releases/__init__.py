"""Databases that released versions wrote, and the script that makes them."""
