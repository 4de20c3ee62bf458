"""A judge for Python functions."""
