"""The library: the table of tools, the public functions and their results."""
