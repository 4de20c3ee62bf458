"""Fills grades into a gradebook that was exported from Canvas or Moodle."""
