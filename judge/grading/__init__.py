"""Turns one submission into a result with a score."""
