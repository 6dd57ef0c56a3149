"""Tiled maps. Their parts are built as the dicts of TMJ, which `tmx` also spells as XML."""
