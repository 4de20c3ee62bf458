"""The `judge` command. Each subcommand is a module whose `main(options)` gives the exit code."""
