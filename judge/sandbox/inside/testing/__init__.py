"""Runs an instructor's tests with pytest, in a confined process apart from the submission."""
