"""Writes problems from the files of other graders."""
