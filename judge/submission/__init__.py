"""One student's code, read from a file or a notebook."""
