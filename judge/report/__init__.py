"""Renders problems and results as text, JSON, JUnit, HTML and CSV."""
