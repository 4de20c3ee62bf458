"""Takes a class's work as it arrives: files, folders and the zips of course platforms."""
