"""Keeps submissions and results in SQLite."""
