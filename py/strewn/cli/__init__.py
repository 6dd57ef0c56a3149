"""The `strewn` command."""
