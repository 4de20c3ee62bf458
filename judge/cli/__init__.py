"""The `judge` command. Each subcommand is a module with a `main(options)` that gives the exit code."""
