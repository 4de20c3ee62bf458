"""Explains a failure with a small counterexample and a hint."""
