"""The `judge` command. Each subcommand is a module with `add_options` and `main`."""
