"""The kernel's guards on files, system calls and privileges."""
