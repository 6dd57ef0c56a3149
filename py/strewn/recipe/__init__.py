"""Recipes: what each tool takes, checked once, and their spelling as links."""
