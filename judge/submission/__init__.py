"""One student's code: read from a file, a notebook or an upload of several files."""
