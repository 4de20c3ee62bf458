"""Renders results for terminals, scripts and CI systems."""
