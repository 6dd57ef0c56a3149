"""File formats, one to a module. Each loads when it is first used."""
