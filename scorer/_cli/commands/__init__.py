"""One module a subcommand. Each names its Typer `app`."""
