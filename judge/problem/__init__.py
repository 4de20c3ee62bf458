"""A problem: finding it, reading its YAML, and the inputs that it allows."""
