"""Crawls across hosts for the pages richest in a topic."""
