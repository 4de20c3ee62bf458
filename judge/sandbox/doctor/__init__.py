"""Tries each of the sandbox's guards for real."""
