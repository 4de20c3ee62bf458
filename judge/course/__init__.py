"""A class: its roster, which attempts count, and grading a whole download."""
