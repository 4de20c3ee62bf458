"""Judges many submissions at once, in processes on this machine or on a cluster."""
