"""Grades a class: from uploads, through the workers and the database, to reports."""
