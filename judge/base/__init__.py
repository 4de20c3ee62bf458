"""Errors, files, the cache and Python source: what every other part may use."""
