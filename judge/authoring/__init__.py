"""Tools for a problem's author: writing a problem, adding cases and proving the tests."""
