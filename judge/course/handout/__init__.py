"""Writes what students need to test at home, and nothing that is secret."""
