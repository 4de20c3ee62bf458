"""Turns a problem and a submission into a Result."""
