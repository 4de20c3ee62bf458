"""Looks for anything that would let a wrong solution pass, or a right one fail."""
