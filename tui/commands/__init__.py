"""One file a subcommand, loaded when it is called."""
