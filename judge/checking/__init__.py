"""Runs cases, and checks each observation against what its case expects."""
