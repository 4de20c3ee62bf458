"""Writes a new problem from a solution."""
