"""Measures how a submission's time and memory grow with each of a problem's sizes."""
