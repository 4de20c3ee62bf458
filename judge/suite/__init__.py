"""Asks the reference for answers, and builds, caches and ships a problem's cases."""
